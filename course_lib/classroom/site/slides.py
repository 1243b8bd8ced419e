"""What is on each slide of a lesson, from the marks on its cells (see docs/authoring.md)."""

import re
from dataclasses import dataclass, field
from html import escape
from itertools import pairwise, takewhile
from typing import Literal

import numpy as np
from nbformat import NotebookNode

from course_lib.classroom.lessons import CHECK_CALL, Lesson
from course_lib.exercises.checker import all_exercises
from course_lib.exercises.values import ChoiceExercise

Kind = Literal["text", "ask", "point", "code", "output"]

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
    slides = [Slide(lesson.title, "The question")]
    slides[0].add("text", lesson.question)
    unspoken: list[str] = []  # the paragraphs since the last marked cell
    section = slides[0].section
    for cell in lesson.notebook.cells:
        marks = cell.metadata
        paragraphs = cell.source.split("\n\n") if cell.cell_type == "markdown" else []
        # A marked cell's slide ends where a new topic or a prediction begins.
        topic = paragraphs[: _first_heading(paragraphs, 1, len(paragraphs))]
        shown = list(takewhile(lambda text: not prediction_in(text), topic))
        if "slide" in marks or "step" in marks:
            if "slide" in marks:
                section = _last_section([*unspoken, *shown], section)
                # The first paragraph after a cell says what to notice in it.
                spoken = _first_heading(unspoken, 0, len(unspoken) if shown else 1)
                slides[-1].notes += unspoken[:spoken]
                slides.append(Slide(marks.slide, section))
            else:
                spoken = 0
            _fill(slides[-1], cell, unspoken, shown)
            slides[-1].notes += unspoken[spoken:] + shown
            unspoken, paragraphs = [], paragraphs[len(shown) :]
        unspoken += paragraphs
    end = unspoken.index("## Summary")
    slides[-1].notes += unspoken[:end]
    slides.append(Slide("Summary", "Summary", notes=unspoken[-1:]))
    _add_stepwise(slides[-1], unspoken[end + 1])
    for slide, following in pairwise(slides):
        slide.notes = slide.notes or following.notes[:1]
    return slides


def prediction_in(paragraph: str) -> str:
    """The question that a paragraph puts, without its advice on the controls."""
    asked = re.search(r"(?:^|(?<=\. ))\*\*Predict\b(?:.*\?|.*?\.(?= |$))", paragraph)
    return asked[0] if asked else ""


def _fill(slide: Slide, cell: NotebookNode, before: list[str], shown: list[str]) -> None:
    show = cell.metadata.get("show")
    slide.pause()
    slide.add("text", cell.metadata.get("lead", ""))
    for question in filter(None, map(prediction_in, before)):
        slide.add("ask", question)
        if show != "early":
            slide.pause()
    if check := re.search(CHECK_CALL, cell.source):
        _add_exercise(slide, check[1], before)
    elif shown:
        for index, paragraph in enumerate(filter(_is_for_showing, shown)):
            if index:
                slide.pause()
            _add_stepwise(slide, paragraph)
    else:
        if show in ("code", "both"):
            slide.add("code", cell.source)
        for html in map(_html_of, cell.outputs):
            if show != "code" and (show != "figure" or "<img " in html):
                slide.add("output", html)
    slide.pause()
    slide.add("point", cell.metadata.get("point", ""))


def _add_exercise(slide: Slide, name: str, before: list[str]) -> None:
    """The question, and then its answer from the exercise's own data."""
    (exercise,) = (exercise for _, exercise in all_exercises() if exercise.name == name)
    start = max(i for i, text in enumerate(before) if text.startswith("### Exercise"))
    slide.add("ask", "\n\n".join(before[start + 1 :]))
    slide.pause()
    if isinstance(exercise, ChoiceExercise):
        answer = exercise.solution
    else:
        numbers = [f"{n:.4g}" if n == round(n) else f"{n:.3g}" for n in np.ravel(exercise.solution)]
        answer = numbers[0] if len(numbers) == 1 else f"({', '.join(numbers)})"
    slide.add("point", f"**Answer: {answer}.** {exercise.takeaway}")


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
    return f'<pre style="--letters: {max(map(len, printed.splitlines()))}">{escape(printed)}</pre>'


def _first_heading(paragraphs: list[str], start: int, otherwise: int) -> int:
    headings = (i for i, text in enumerate(paragraphs) if i >= start and text.startswith("##"))
    return next(headings, otherwise)


def _last_section(paragraphs: list[str], current: str) -> str:
    return [current, *(text[3:] for text in paragraphs if text.startswith("## "))][-1]
