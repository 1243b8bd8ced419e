"""A learner's own copy of the lessons. Nothing here writes to a file that already exists."""

import os
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from nbformat import NotebookNode

from course_lib.classroom.editions import edition_of
from course_lib.classroom.lessons import Lesson, all_lessons, read_notebook
from course_lib.exercises.verdict import METADATA_KEY


class Outcome(Enum):
    """What became of one lesson."""

    COPIED = auto()
    CURRENT = auto()
    OUTDATED = auto()
    UNRECOGNISED = auto()


def copy_lessons(folder: Path) -> dict[str, Outcome]:
    """Add the lessons that the folder lacks, and report on each by its file's name."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {lesson.file: lesson for lesson in all_lessons()}
    return {name: _offer(lesson, folder / name) for name, lesson in files.items()}


def last_worked_on(folder: Path, lessons: list[Lesson]) -> tuple[Lesson, int] | None:
    """The lesson saved last, of those in which a cell has been run, and its right answers."""
    found = []
    for lesson in lessons:
        with suppress(Exception):  # a damaged file has been reported already
            theirs = read_notebook(path := folder / lesson.file)
            if any(cell.get("execution_count") for cell in theirs.cells):
                found.append((path.stat().st_mtime, lesson, _count_right(lesson, theirs)))
    return max(found, key=lambda each: each[0])[1:] if found else None


def _count_right(lesson: Lesson, theirs: NotebookNode) -> int:
    outputs = (output for cell in theirs.cells for output in cell.get("outputs", []))
    records = (output.get("metadata", {}).get(METADATA_KEY, {}) for output in outputs)
    right = {record["name"] for record in records if record.get("status") == "right"}
    return sum(name in right for _, name in lesson.exercises)


def _offer(lesson: Lesson, target: Path) -> Outcome:
    if os.path.lexists(target):
        return _compare(lesson.notebook, target)
    draft = target.with_name(f".{target.name}.{os.getpid()}")  # a lesson arrives whole, or never
    try:
        draft.write_text(lesson.unrun(), encoding="utf-8")
        draft.rename(target)
    finally:
        draft.unlink(missing_ok=True)
    return Outcome.COPIED


def _compare(lesson: NotebookNode, theirs: Path) -> Outcome:
    try:
        edition = edition_of(read_notebook(theirs))
    except Exception:  # nbformat raises errors of many kinds on a damaged file
        return Outcome.UNRECOGNISED
    if edition is None:
        return Outcome.UNRECOGNISED
    return Outcome.CURRENT if edition == edition_of(lesson) else Outcome.OUTDATED
