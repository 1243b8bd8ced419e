"""What is on each slide of a lesson, from the marks on its cells (see docs/authoring.md)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import filterfalse, pairwise
from typing import Literal

import numpy as np
from nbformat import NotebookNode

from course_lib.classroom.folds import unfolded
from course_lib.classroom.lessons import Lesson, heading_of, is_stand_in
from course_lib.exercises.checker import find_exercise
from course_lib.exercises.values import ChoiceExercise
from course_lib.language import tr, width_of

Kind = Literal["text", "ask", "point", "code", "output"]

REDRAWN = "slide_pictures"  # in a cell's metadata: its figures, as pictures.py drew them again

_FORMULA_OR_TABLE = ("$$", "| ")
_LIST_ITEM = re.compile(r"^(?:-|\d+\.) ", re.MULTILINE)


@dataclass(frozen=True)
class Part:
    """Markdown, or for an `output` HTML. Parts with the same `step` appear together."""

    kind: Kind
    content: str
    step: int


@dataclass
class Slide:
    title: str
    section: str
    parts: list[Part] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _step: int = 0

    def add(self, kind: Kind, content: str) -> None:
        if content:
            self.parts.append(Part(kind, content, self._step))

    def pause(self) -> None:
        """What is added next waits for a key press, unless the slide is still empty."""
        self._step = self.parts[-1].step + 1 if self.parts else 0


def slides_of(lesson: Lesson) -> list[Slide]:
    """The title, a slide for each marked cell, and the summary."""
    slides = [Slide(lesson.title, tr("The question"))]
    slides[0].add("text", lesson.question)
    unspoken: list[str] = []  # the paragraphs since the last marked cell
    predictions: list[str] = []  # and the questions among them
    section, cells = slides[0].section, lesson.notebook.cells
    for above, cell in pairwise([cells[0], *cells]):
        marks = cell.metadata
        paragraphs = unfolded(cell).split("\n\n") if cell.cell_type == "markdown" else []
        if marks.get("role") == "summary":
            slides[-1].notes += unspoken[: _first_heading(unspoken, 0, len(unspoken))]
            title, unspoken = heading_of(cell), []
            slides.append(Slide(title, title, notes=lesson.prose.split("\n\n")[-1:]))
            _add_stepwise(slides[-1], paragraphs[1])
            break
        if marks.get("role") == "prediction":
            predictions.append(paragraphs[0])
        elif "slide" in marks or "step" in marks:
            # A marked cell's slide ends where a new topic begins.
            shown, spoken = paragraphs[: _first_heading(paragraphs, 1, len(paragraphs))], 0
            if "slide" in marks:
                section = _last_section([*unspoken, *shown], section)
                # The first paragraph after a cell says what to notice in it.
                spoken = _first_heading(unspoken, 0, len(unspoken) if shown else 1)
                slides[-1].notes += unspoken[:spoken]
                slides.append(Slide(marks.slide, section))
            _fill(slides[-1], cell, above, predictions, shown)
            slides[-1].notes += unspoken[spoken:] + shown
            unspoken, predictions, paragraphs = [], [], paragraphs[len(shown) :]
        unspoken += paragraphs
    slides[-1].notes += unspoken
    aside = set(_exercises_not_shown(cells))
    for slide in slides:
        slide.notes = [paragraph for paragraph in slide.notes if paragraph not in aside]
    for slide, following in pairwise(slides):
        slide.notes = slide.notes or following.notes[:1]
    return slides


def _exercises_not_shown(cells: list[NotebookNode]) -> Iterator[str]:
    """The paragraphs of each exercise that has no slide, and of its folded answer."""
    is_aside = False
    for cell, below in pairwise(cells):
        marks = cell.metadata
        if "exercise" in marks:
            is_aside = not {"slide", "step"} & below.metadata.keys()
        elif marks.get("role") == "prediction" or {"slide", "step"} & marks.keys():
            is_aside = False
        is_part = "exercise" in marks or marks.get("role") == "answer"
        if is_aside and is_part and cell.cell_type == "markdown":
            yield from unfolded(cell).split("\n\n")


def _fill(
    slide: Slide, cell: NotebookNode, above: NotebookNode, predictions: list[str], shown: list[str]
) -> None:
    show = cell.metadata.get("show")
    slide.pause()
    slide.add("text", cell.metadata.get("lead", ""))
    for question in predictions:
        slide.add("ask", question)
        if show != "early":
            slide.pause()
    if "exercise" in above.metadata:
        _add_exercise(slide, above)
    elif shown:
        for index, paragraph in enumerate(filter(_is_for_showing, shown)):
            if index:
                slide.pause()
            _add_stepwise(slide, paragraph)
    else:
        if show in ("code", "both"):
            slide.add("code", cell.source)
        redrawn = iter(cell.metadata.get(REDRAWN, []))
        for html in map(_html_of, filterfalse(is_stand_in, cell.outputs)):
            html = next(redrawn, html) if html.startswith("<img ") else html
            if show != "code" and (show != "figure" or "<img " in html):
                slide.add("output", html)
    slide.pause()
    slide.add("point", cell.metadata.get("point", ""))


def _add_exercise(slide: Slide, question: NotebookNode) -> None:
    """The question without its heading, and then its answer from the exercise's own data."""
    exercise = find_exercise(question.metadata.exercise)
    slide.add("ask", question.source.partition("\n")[2].strip())
    slide.pause()
    if isinstance(exercise, ChoiceExercise):
        answer = exercise.solution
    else:
        numbers = [f"{n:.4g}" if n == round(n) else f"{n:.3g}" for n in np.ravel(exercise.solution)]
        answer = numbers[0] if len(numbers) == 1 else f"({', '.join(numbers)})"
    slide.add("point", f"**{tr('Answer')}: {answer}.** {exercise.takeaway}")


def _add_stepwise(slide: Slide, paragraph: str) -> None:
    """A list appears an item at a time."""
    items = paragraph.splitlines() if _LIST_ITEM.match(paragraph) else [paragraph]
    for index, item in enumerate(items):
        if index:
            slide.pause()
        slide.add("text", item)


def _is_for_showing(paragraph: str) -> bool:
    return paragraph.startswith(_FORMULA_OR_TABLE) or bool(_LIST_ITEM.match(paragraph))


def _html_of(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "text/latex" in data:
        return f'<div class="math">\\[{escape(data["text/latex"].strip("$"))}\\]</div>'
    if "text/html" in data:
        return str(data["text/html"])
    printed = (output.get("text") or data["text/plain"]).rstrip()
    letters = max(map(width_of, printed.splitlines()))
    return f'<pre style="--letters: {letters}">{escape(printed)}</pre>'


def _first_heading(paragraphs: list[str], start: int, otherwise: int) -> int:
    headings = (i for i, text in enumerate(paragraphs) if i >= start and text.startswith("##"))
    return next(headings, otherwise)


def _last_section(paragraphs: list[str], current: str) -> str:
    return [current, *(text[3:] for text in paragraphs if text.startswith("## "))][-1]
