"""What a lesson's page needs from a full Python: the lesson's names, and its drills' pictures."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from symtable import symtable
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from nbformat.v4 import new_code_cell

from course_lib.classroom.lessons import Lesson
from course_lib.classroom.site.checking.names import Kept, keep
from course_lib.exercises.drills import all_drills
from course_lib.exercises.practice import practice
from course_lib.exercises.room import MAGIC
from course_lib.language import file_suffix

ROUNDS_WITH_PICTURES = 4  # of a lesson's drills. After these, those with a picture are passed over
_names: dict[str, Kept] = {}
_shared: dict[Any, Any] = {}  # a value that has not changed since the last exercise is stored once


@contextmanager
def keeping(lesson: Lesson, folder: Path) -> Iterator[None]:
    """Run the lesson inside this. For that time, it has cells that call the two functions below."""
    call = f"__import__('importlib').import_module('{__name__}')."
    cells, made = [], set[str]()
    for cell in lesson.notebook.cells:
        if cell.source.startswith(MAGIC):
            source = f"{call}keep_names({cell.source.split()[1]!r}, globals(), {sorted(made)})"
            cells.append(new_code_cell(source, metadata={"keeping": True}))
        elif cell.cell_type == "code":
            symbols = symtable(cell.source, "cell", "exec").get_symbols()
            made |= {each.get_name() for each in symbols if each.is_local()} - {"problem"}
        cells.append(cell)
    last = new_code_cell(f"{call}save({lesson.number!r}, {str(folder)!r})", metadata={"keeping": 1})
    lesson.notebook.cells = [*cells, last]
    yield
    lesson.notebook.cells = [c for c in lesson.notebook.cells if "keeping" not in c.metadata]


def keep_names(exercise: str, names: dict[str, Any], wanted: list[str]) -> None:
    kept = keep(names, wanted)
    _names[exercise] = {name: _shared.setdefault(each, each) for name, each in kept.items()}


def save(lesson: str, folder: str) -> None:
    from course_lib.figures.output import as_html, take_figure

    pictures = {}
    for seed in range(1, ROUNDS_WITH_PICTURES * len(list(all_drills(lesson))) + 1):
        if (exercise := practice(lesson, seed).exercise).picture:
            alt = exercise.picture()
            pictures[seed] = exercise.question, exercise.solution, as_html(take_figure(), alt)
    with ZipFile(Path(folder, f"{lesson}{file_suffix()}.zip"), "w", ZIP_DEFLATED) as archive:
        archive.writestr(
            f"{lesson}.pickle", pickle.dumps({"names": _names, "pictures": pictures}, 4)
        )
