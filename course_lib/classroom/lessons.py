"""The built lessons, as the learner's copy, the site and the tally find them."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_lib.classroom.folds import unfolded
from course_lib.classroom.translation.edition import translate
from course_lib.language import ENGLISH, current_language, file_suffix, tr_later
from course_lib.locations import NOTEBOOKS

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
LINK = r"\]\((\d\d_\w+)\.ipynb(#[\w-]+|)\)"  # to a lesson, and perhaps to its section
FIRST_OF_PART_TWO = "12"
PARTS = {1: tr_later("Part one: the course"), 2: tr_later("Part two: going further")}


@dataclass(frozen=True)
class Lesson:
    """One notebook, under its file's name without the suffix."""

    name: str
    notebook: NotebookNode

    @property
    def number(self) -> str:
        return self.name[:2]

    @property
    def file(self) -> str:
        """The name of a learner's copy, in the current language."""
        return f"{self.name}{file_suffix()}.ipynb"

    @property
    def part(self) -> int:
        return 1 if self.number < FIRST_OF_PART_TWO else 2

    @property
    def needs(self) -> list[str]:
        """The numbers of the lessons that the last paragraph of its opening links to."""
        paragraph = self.notebook.cells[0].source.rpartition("\n\n")[2]
        return sorted(set(re.findall(r"\]\((\d\d)_", paragraph)))

    @property
    def prose(self) -> str:
        return "\n\n".join(unfolded(c) for c in self.notebook.cells if c.cell_type == "markdown")

    @property
    def title(self) -> str:
        return heading_of(self.notebook.cells[0])

    @property
    def question(self) -> str:
        return str(re.findall(r"\*\*(.+?)\*\*", self.prose)[0])

    @property
    def exercises(self) -> list[tuple[str, str]]:
        """Each exercise's heading and name, in the order that they are asked."""
        asked = (cell for cell in self.notebook.cells if "exercise" in cell.metadata)
        return [(heading_of(cell), cell.metadata.exercise) for cell in asked]

    def cells_with(self, role: str) -> list[NotebookNode]:
        return [cell for cell in self.notebook.cells if cell.metadata.get("role") == role]

    def unrun(self) -> str:
        """The text of a learner's copy, whose links lead to their other copies."""
        copy = self.without_outputs()
        for cell in copy.cells:
            if cell.cell_type == "markdown" and current_language() != ENGLISH:
                cell.source = re.sub(LINK, _to_a_translated_copy, cell.source)
        return f"{nbformat.writes(copy)}\n"

    def without_outputs(self) -> NotebookNode:
        """An output would spoil a prediction."""
        copy: NotebookNode = nbformat.from_dict(self.notebook)
        for cell in copy.cells:
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
        return copy


def _to_a_translated_copy(link: re.Match[str]) -> str:
    """A section is named by its cell, because JupyterLab finds no heading that is not ASCII."""
    name, anchor = link.groups()
    if anchor:
        heading = f"# {anchor[1:].replace('-', ' ')}\n"
        cells = read_notebook(NOTEBOOKS / f"{name}.ipynb").cells
        anchor = next(f"#cell-id={cell.id}" for cell in cells if heading in cell.source)
    return f"]({name}{file_suffix()}.ipynb{anchor})"


def heading_of(cell: NotebookNode) -> str:
    return str(cell.source).partition("\n")[0].lstrip("# ")


def is_stand_in(output: NotebookNode) -> bool:
    """Whether it is the still that follows a widget."""
    return '<div class="fd-asleep">' in output.get("data", {}).get("text/html", "")


def lesson_files() -> list[Path]:
    return sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))


def all_lessons() -> list[Lesson]:
    """In the current language."""
    lessons = [Lesson(path.stem, read_notebook(path)) for path in lesson_files()]
    for lesson in lessons if current_language() != ENGLISH else ():
        translate(lesson.notebook, lesson.number)
    return lessons


def in_part(part: int, lessons: list[Lesson]) -> list[Lesson]:
    return [lesson for lesson in lessons if lesson.part == part]


@cache
def exercises_in_order() -> dict[str, str]:
    """Each exercise's name, as the course asks them, with its lesson's number."""
    return {name: lesson.number for lesson in all_lessons() for _, name in lesson.exercises}


def read_notebook(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    return notebook
