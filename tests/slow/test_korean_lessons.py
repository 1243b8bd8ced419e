"""Each Korean lesson in a plain kernel, with its solutions, against the stored English one."""

import re
from functools import cache
from itertools import pairwise

import pytest
from nbformat.v4 import new_code_cell

from course_lib.classroom.lessons import all_lessons, is_stand_in
from course_lib.classroom.running import run
from course_lib.datasets import definitions
from course_lib.exercises.checker import find_exercise
from course_lib.language import speaking
from tests.slow.test_doing_the_work import LESSONS, filled

# Notes the words in each figure, as it is closed.
WATCH_FIGURES = """
import matplotlib.pyplot, matplotlib.text
_close, _drawn = matplotlib.pyplot.close, set()
def _noting(figure=None):
    texts = figure.findobj(matplotlib.text.Text) if hasattr(figure, "findobj") else []
    _drawn.update(text.get_text() for text in texts)
    _close(figure)
matplotlib.pyplot.close = _noting
"""
# These are data, and stay English.
DATA = re.compile("|".join(map(re.escape, ["Hook of Holland", *definitions().definition])))
ENGLISH_WORDS = re.compile(r"(?i)\b(the|of|and|with|from|is|are|each|for|to)\b \w")


@cache
def korean_lessons():
    with speaking("ko"):
        return {lesson.number: lesson for lesson in all_lessons()}


def printed(cell):
    outputs = (output for output in cell.outputs if not is_stand_in(output))
    return "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)


def numbers_in(text):
    return set(re.findall(r"\d+(?:[.,]\d+)*", text))


@cache
def worked_through(number):
    lesson = korean_lessons()[number]
    cells = lesson.notebook.cells
    for above, cell in pairwise(cells):
        if name := above.metadata.get("exercise"):
            with speaking("ko"):
                cell.source = filled(cell, find_exercise(name).worked)
    cells[:] = [new_code_cell(WATCH_FIGURES), *cells, new_code_cell("print(*_drawn, sep='\\n')")]
    run(lesson.notebook)
    return lesson


class InKorean:
    pytestmark = pytest.mark.timeout(600)

    def pairs(self):
        korean = worked_through(self.number).notebook.cells[1:-1]
        pairs = zip(LESSONS[self.number].notebook.cells, korean, strict=True)
        return [pair for pair in pairs if pair[0].cell_type == "code"]

    def test_every_solution_is_right(self):
        answers = [k for e, k in self.pairs() if re.match("%%exercise (?!problem)", e.source)]
        statuses = [cell.outputs[-1].metadata.fewer_dimensions.status for cell in answers]
        assert statuses == ["right"] * len(LESSONS[self.number].exercises)

    def test_it_prints_the_same_numbers_and_no_warning(self):
        for english, korean in self.pairs():
            assert [o.text for o in korean.outputs if o.get("name") == "stderr"] == []
            if not (english.source.startswith("%%") or "tags" in english.metadata):
                assert numbers_in(printed(english)) <= numbers_in(printed(korean)), korean.source

    def test_no_output_or_figure_is_in_english(self):
        cells = worked_through(self.number).notebook.cells
        assert re.search("[가-힣]", printed(cells[-1]))
        lines = [line for cell in cells if "outputs" in cell for line in printed(cell).split("\n")]
        ours = (DATA.sub("", re.sub("`.*?`", "", line)) for line in lines)
        assert list(filter(ENGLISH_WORDS.search, ours)) == []


globals().update(
    {f"TestLesson{n}": type(f"TestLesson{n}", (InKorean,), {"number": n}) for n in LESSONS}
)
