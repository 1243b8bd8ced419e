"""The `course` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from course_lib.classroom.learner_copy import Outcome, copy_lessons

LARGEST_MESSAGE = 2**30  # well over the limit for a file, so that the panel can say what that is

_NOTICES = {
    Outcome.OUTDATED: "has a newer edition. Yours is untouched.",
    Outcome.UNRECOGNISED: "is damaged, or is not a copy of this lesson. It is untouched.",
}


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    split = words.index("--") if "--" in words else len(words)
    parser = _parser()
    options = parser.parse_args(words[:split])
    folder = options.folder.expanduser()
    try:
        outcomes = copy_lessons(folder)
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        parser.exit(1, f"Cannot put the lessons in {folder}: {reason}. Name another folder.\n")
    _report(folder, outcomes)
    if options.launch:
        _launch(folder, min(outcomes), words[split + 1 :])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="course", description="Fewer Dimensions, a course on dimensionality reduction."
    )
    start = parser.add_subparsers(dest="command", required=True).add_parser(
        "start",
        help="copy the lessons to a folder of your own, and open JupyterLab there",
        description="Copy the lessons to DIR and open JupyterLab. No file of yours is overwritten.",
        epilog="Arguments after -- go to JupyterLab, as in: course start -- --port 9999",
    )
    start.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        default="my-course",
        help="default: my-course",
    )
    start.add_argument("--no-launch", dest="launch", action="store_false", help="only copy")
    return parser


def _report(folder: Path, outcomes: dict[str, Outcome]) -> None:
    copied = list(outcomes.values()).count(Outcome.COPIED)
    print(f"Lessons in {folder}: {copied} copied, {len(outcomes) - copied} already there.")
    notices = [f"  {name} {_NOTICES[kind]}" for name, kind in outcomes.items() if kind in _NOTICES]
    if notices:
        print(*notices, "For a fresh copy, rename yours and run this command again.", sep="\n")


def _launch(folder: Path, lesson: str, extra: list[str]) -> None:
    from jupyterlab.labapp import LabApp  # slow to import, and --no-launch has no use for it

    # An upload to the workbench is one message, and the server's own limit for those is 10 MB.
    largest = {"websocket_max_message_size": LARGEST_MESSAGE}
    settings = [
        f"--LabApp.default_url=/lab/tree/{lesson}",
        f"--ServerApp.tornado_settings={largest}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in extra:
        print("You are root, so JupyterLab and the lessons will run as root.")
        settings.append("--allow-root")
    LabApp.launch_instance([str(folder.resolve()), *settings, *extra])
