"""Run All in JupyterLab, and the import that comes first: `python -m benchmarks.lessons`.

`--beside COMMIT` runs that commit's part one and today's by turns, and compares their times.
"""

import argparse
import os
import subprocess
import sys
import time
from contextlib import ExitStack, chdir
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch
from zipfile import ZipFile

from course_lib.classroom.lessons import FIRST_OF_PART_TWO, lesson_files
from course_lib.locations import ROOT
from tests.browser.lab import Lab, running_lab, served

MOST_SECONDS = {"import": 0.3, "lesson": 10, "09": 20, "10": 20, "16": 20, "18": 20, "course": 120}
MOST_MEGABYTES = 500

_CLOCK = """
import resource as _resource, time as _time
_ticks = []
for _event in ("pre_run_cell", "post_run_cell"):
    get_ipython().events.register(_event, lambda _: _ticks.append(_time.perf_counter()))
"""
_SLOWEST = "max(end - start for start, end in zip(_ticks[::2], _ticks[1::2]))"
_PEAK = "_resource.getrusage(_resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6"


def run_all(lab: Lab, name: str, root: Path = ROOT) -> tuple[float, float, float]:
    """Seconds in all and for the slowest cell, and the peak megabytes, in a fresh kernel."""
    tab = lab.open(name)
    tab.python(_CLOCK)
    started = time.perf_counter()
    tab.run_all()
    figures = time.perf_counter() - started, tab.python("", _SLOWEST), tab.python("", _PEAK)
    library = Path(tab.python("import course_lib", "course_lib.__file__"))
    tab.close()
    if not library.is_relative_to(root):
        raise RuntimeError(f"{name} ran with {library}, and not with the library in {root}.")
    return figures


def import_seconds() -> float:
    code = "from time import perf_counter as now; t = now(); import course_lib; print(now() - t)"
    return median(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(9))


def alone(names: list[str], repeats: int) -> int:
    total, missed = 0.0, False
    print("| lesson | Run All, s | slowest cell, s | kernel's peak, MB |\n|---|--:|--:|--:|")
    with TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
        for name in names:
            runs = [run_all(lab, name) for _ in range(repeats)]
            seconds, slowest, peak = map(median, zip(*runs, strict=True))
            number = name[:2]
            total += seconds * (number < FIRST_OF_PART_TWO)
            missed |= seconds > MOST_SECONDS.get(number, MOST_SECONDS["lesson"])
            missed |= peak > MOST_MEGABYTES
            print(f"| {number} | {seconds:.1f} | {slowest:.1f} | {peak:.0f} |", flush=True)
    importing = import_seconds()
    if total:
        print(f"| part one | {total:.0f} | | |")
    print(f"\n`import course_lib`: {importing:.2f} s")
    return int(missed or total > MOST_SECONDS["course"] or importing > MOST_SECONDS["import"])


def beside(commit: str, names: list[str], repeats: int) -> int:
    """Each side has its own server and library. They share one browser, and the other packages."""
    archive = subprocess.run(
        ["git", "archive", "--format=zip", "--end-of-options", commit],
        cwd=ROOT,
        stdout=subprocess.PIPE,
    )
    if archive.returncode:
        return archive.returncode
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory())).resolve()
        ZipFile(BytesIO(archive.stdout)).extractall(earlier := scratch / "commit")
        if absent := [name for name in names if not (earlier / "notebooks" / name).exists()]:
            sys.exit(f"{commit} has no {absent[0]}.")
        today = stack.enter_context(running_lab(scratch / "today"))
        with chdir(earlier), patch.dict(os.environ, PYTHONPATH=str(earlier)):
            then = stack.enter_context(served(scratch / "then", today.browser))
        sides = {earlier: then, ROOT: today}
        print(f"| lesson | {commit}, s | today, s | ratio |\n|---|--:|--:|--:|")
        rows = []
        for name in names:
            runs: dict[Path, list[float]] = {root: [] for root in sides}
            for turn in range(repeats):
                for root in list(sides)[:: (-1) ** turn]:  # each goes first in its turn
                    runs[root].append(run_all(sides[root], name, root)[0])
            rows.append([median(seconds) for seconds in runs.values()])
            _print_pair(name[:2], *rows[-1])
    _print_pair("in all", *map(sum, zip(*rows, strict=True)))
    return 0


def _print_pair(label: str, then: float, today: float) -> None:
    print(f"| {label} | {then:.1f} | {today:.1f} | {today / then:.2f} |", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="only these, such as 03 10")
    parser.add_argument("--beside", metavar="COMMIT", help="compare with this commit")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each lesson (default: 3)")
    options = parser.parse_args()
    names = {lesson.name[:2]: lesson.name for lesson in lesson_files()}
    if unknown := set(options.lessons) - set(names):
        parser.error(f"there is no lesson {min(unknown)}")
    if options.repeats < 1:
        parser.error("--repeats must be 1 or more")
    usual = [number for number in names if number < FIRST_OF_PART_TWO or not options.beside]
    chosen = [names[number] for number in options.lessons or usual]
    if options.beside:
        return beside(options.beside, chosen, options.repeats)
    return alone(chosen, options.repeats)


if __name__ == "__main__":
    sys.exit(main())
