"""Each Korean lesson in a plain kernel, with its solutions, against the stored English one."""

import re
from ast import literal_eval
from functools import cache
from itertools import pairwise

import pytest
from nbformat.v4 import new_code_cell

from course_lib.classroom.lessons import all_lessons, is_stand_in
from course_lib.classroom.running import run
from course_lib.datasets import definitions
from course_lib.exercises.checker import find_exercise
from course_lib.language import catalogue, speaking
from tests.slow.test_doing_the_work import LESSONS, filled

# Notes the words in each figure as it is closed, and the order in which groups get their colours.
WATCH_FIGURES = """
import matplotlib.pyplot, matplotlib.text, course_lib.groups
_split, _orders = course_lib.groups.split, set()
def _noting_order(labels):
    _orders.add(tuple(name for name, _ in _split(labels)))
    return _split(labels)
course_lib.groups.split = _noting_order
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
    report = ["print(*_drawn, sep='\\n')", "print(list(_orders))"]
    cells[:] = [new_code_cell(WATCH_FIGURES), *cells, *map(new_code_cell, report)]
    run(lesson.notebook)
    return lesson


class InKorean:
    pytestmark = pytest.mark.timeout(600)

    def pairs(self):
        korean = worked_through(self.number).notebook.cells[1:-2]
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

    def test_translated_groups_keep_their_order_and_so_their_colours(self):
        english = {v: k for k, v in catalogue("ko", f"lessons/{self.number}").items()}
        for names in literal_eval(printed(worked_through(self.number).notebook.cells[-1])):
            if set(names) <= english.keys() and list(names) == sorted(names):
                assert list(names) == sorted(names, key=english.get)

    def test_no_output_or_figure_is_in_english(self):
        cells = worked_through(self.number).notebook.cells
        assert re.search("[가-힣]", printed(cells[-2]))
        lines = [line for cell in cells if "outputs" in cell for line in printed(cell).split("\n")]
        ours = (DATA.sub("", re.sub("`.*?`", "", line)) for line in lines)
        assert list(filter(ENGLISH_WORDS.search, ours)) == []


globals().update(
    {f"TestLesson{n}": type(f"TestLesson{n}", (InKorean,), {"number": n}) for n in LESSONS}
)
