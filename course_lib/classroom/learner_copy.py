"""A learner's own copy of the lessons. Nothing here writes to a file that already exists."""

from enum import Enum, auto
from pathlib import Path

from nbformat import NotebookNode

from course_lib.classroom.editions import edition_of
from course_lib.classroom.lessons import Lesson, all_lessons, read_notebook


class Outcome(Enum):
    """What became of one lesson."""

    COPIED = auto()
    CURRENT = auto()
    OUTDATED = auto()
    UNRECOGNISED = auto()


def copy_lessons(folder: Path) -> dict[str, Outcome]:
    """Add the lessons that the folder lacks, and report on each by its file's name."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {f"{lesson.name}.ipynb": lesson for lesson in all_lessons()}
    return {name: _offer(lesson, folder / name) for name, lesson in files.items()}


def _offer(lesson: Lesson, target: Path) -> Outcome:
    text = lesson.unrun()
    try:
        with target.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        return _compare(lesson.notebook, target)
    return Outcome.COPIED


def _compare(lesson: NotebookNode, theirs: Path) -> Outcome:
    try:
        edition = edition_of(read_notebook(theirs))
    except Exception:  # nbformat raises errors of many kinds on a damaged file
        return Outcome.UNRECOGNISED
    if edition is None:
        return Outcome.UNRECOGNISED
    return Outcome.CURRENT if edition == edition_of(lesson) else Outcome.OUTDATED
