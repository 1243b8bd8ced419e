"""A lecturer's page for one lesson: its timing, its questions and the mistakes to expect."""

from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np

from course_lib.classroom.lessons import Lesson
from course_lib.classroom.site.slides import Slide, slides_of
from course_lib.exercises.checker import find_exercise
from course_lib.language import tr

MEETING_MINUTES = 75


def notes_page(lesson: Lesson) -> str:
    numbered = list(enumerate(slides_of(lesson), start=1))
    page = [
        tr("# Teaching {lesson}", lesson=lesson.title),
        f"*{lesson.question}*",
        f"[{tr('Lesson')}](../notebooks/{lesson.name}.ipynb) · "
        f'<a href="../slides/{lesson.name}.html">{tr("Slides")}</a> · '
        + tr("[The lecturer's guide](../docs/teaching.md)"),
        tr("## Timing"),
        tr(
            "These are estimates, and have not been tried with a class. They share out "
            "{minutes} minutes by the slides' steps, with extra for each widget and question.",
            minutes=MEETING_MINUTES,
        ),
        "\n".join([tr("| Minutes | Slides | Section |"), "|:--|:--|:--|", *_timing(numbered)]),
        tr("## Questions to put to the room"),
        tr(
            "Take a show of hands, or a minute in pairs, before the next key press shows the "
            "answer."
        ),
        *_questions(numbered),
        tr("## Mistakes to expect"),
        tr(
            "Each is one that the checker knows, under the name that `course tally` prints, with "
            "what the student is told."
        ),
        *_mistakes(lesson),
    ]
    return "\n\n".join(page) + "\n"


def _effort(slide: Slide) -> float:
    """Roughly minutes, before they are scaled to the meeting."""
    questions = sum(part.kind == "ask" for part in slide.parts)
    widgets = sum("fd-live" in part.content for part in slide.parts)
    return 1.5 + 0.5 * len({part.step for part in slide.parts}) + 2 * questions + 2 * widgets


def _timing(numbered: list[tuple[int, Slide]]) -> Iterator[str]:
    sections = [list(group) for _, group in groupby(numbered, lambda pair: pair[1].section)]
    elapsed = np.cumsum([0, *(sum(_effort(slide) for _, slide in group) for group in sections)])
    clock = np.round(MEETING_MINUTES * elapsed / elapsed[-1]).astype(int)
    for group, (start, end) in zip(sections, pairwise(clock), strict=True):
        (first, slide), last = group[0], group[-1][0]
        span = f"{first}–{last}" if last > first else first
        yield f"| {start}–{end} | {span} | {slide.section} |"


def _questions(numbered: list[tuple[int, Slide]]) -> Iterator[str]:
    for number, slide in numbered:
        if any(part.kind == "ask" for part in slide.parts):
            yield tr("### Slide {number}: {title}", number=number, title=slide.title)
            for part in slide.parts:
                if part.kind in ("text", "ask", "point"):
                    yield f"> {part.content}" if part.kind == "point" else part.content


def _mistakes(lesson: Lesson) -> Iterator[str]:
    for heading, name in lesson.exercises:
        yield f"### {heading} (`{name}`)"
        for mistake in find_exercise(name).mistakes:
            yield f"- `{mistake.name}`: {' '.join(mistake.explanation.split())}"
