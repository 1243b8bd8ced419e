"""A learner's own copy of the lessons. Nothing here writes to a file that already exists."""

from enum import Enum, auto
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_lib.classroom.editions import edition_of
from course_lib.locations import NOTEBOOKS


class Outcome(Enum):
    """What became of one lesson."""

    COPIED = auto()
    CURRENT = auto()
    OUTDATED = auto()
    UNRECOGNISED = auto()


def copy_lessons(folder: Path) -> dict[str, Outcome]:
    """Add the lessons that the folder lacks, and report on each by its file's name."""
    folder.mkdir(parents=True, exist_ok=True)
    lessons = sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))
    return {lesson.name: _offer(_read(lesson), folder / lesson.name) for lesson in lessons}


def _offer(lesson: NotebookNode, target: Path) -> Outcome:
    for cell in lesson.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None  # an output would spoil a prediction
    text = nbformat.writes(lesson) + "\n"
    try:
        with target.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        return _compare(lesson, target)
    return Outcome.COPIED


def _compare(lesson: NotebookNode, theirs: Path) -> Outcome:
    try:
        edition = edition_of(_read(theirs))
    except Exception:  # nbformat raises errors of many kinds on a damaged file
        return Outcome.UNRECOGNISED
    if edition is None:
        return Outcome.UNRECOGNISED
    return Outcome.CURRENT if edition == edition_of(lesson) else Outcome.OUTDATED


def _read(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    return notebook
