"""The committed notebooks agree with their sources, and hold what every lesson must."""

import re

import nbformat
import numpy as np
import pytest

from course_lib.classroom.build import SOURCES, read_source
from course_lib.classroom.lessons import WIDGET_VIEW
from course_lib.exercises.checker import all_exercises
from course_lib.locations import NOTEBOOKS
from course_lib.widgets.base import PLACEHOLDER

LESSONS = sorted({path.stem for path in [*SOURCES.glob("*.md"), *NOTEBOOKS.glob("*.ipynb")]})
# Numbers that the prose works out or supposes, or that a figure draws.
NOT_PRINTED = {
    "00": {"90%"},
    "01": {"0.01", "0.5", "0.54", "3.5", "99.9%"},
    "04": {"0.001", "62.0%", "96.6%"},
    "05": {"1.333"},
    "06": {"0.37", "0.58", "2.7"},
    "07": {"0.20"},
    "08": {"2.718"},
    "09": {"90%"},
    "11": {"0.04", "0.40"},
}


@pytest.fixture(params=LESSONS)
def lesson(request):
    return request.param


@pytest.fixture
def notebook(lesson):
    return nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", as_version=4)


def text_of(notebook, kind):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == kind)


def outputs_of(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_built_from_the_current_source(lesson, notebook):
    def essence(book):
        return book.metadata, [(c.id, c.cell_type, c.source, c.metadata) for c in book.cells]

    advice = f"Run: python -m course_lib.classroom.build {lesson[:2]}"
    assert essence(notebook) == essence(read_source(SOURCES / f"{lesson}.md")), advice


def test_run_in_order_and_small(lesson, notebook):
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert (NOTEBOOKS / f"{lesson}.ipynb").stat().st_size < 1_000_000


def test_outputs_are_clean(notebook):
    for output in outputs_of(notebook):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        data = output.get("data", {})
        assert WIDGET_VIEW not in data
        assert "image/png" not in data, "End a figure with figures.show, which gives it alt text."
        text = output.get("text") or data["text/plain"]
        assert not re.search(r"-0\.0*(?!\d)|\.\d{10}|0x[0-9a-f]{6}", text), "Not stable elsewhere."


def test_has_every_part_of_a_lesson(notebook):
    prose = text_of(notebook, "markdown")
    for part in ["*You need:*", "*Time:*", "**Predict", "## A belief to test", "## Summary"]:
        assert part in prose
    assert "| Key term | Korean |" in prose
    assert "**Next:**" in notebook.cells[-1].source
    assert any(PLACEHOLDER in str(output) for output in outputs_of(notebook))


def test_prose_is_plain_markdown_whose_links_lead_somewhere(notebook):
    prose = text_of(notebook, "markdown")
    assert not re.search(r"```\{|:::|\b(simply|obviously)\b", prose)
    for target in re.findall(r"\]\((\d\d_[^)#]+)", prose):
        assert (NOTEBOOKS / target).is_file()


def test_asks_each_of_its_exercises_once(lesson, notebook):
    asked = re.findall(r'cl\.check\("([^"]+)"', text_of(notebook, "code"))
    declared = [exercise.name for number, exercise in all_exercises() if number == lesson[:2]]
    assert sorted(asked) == sorted(declared)
    assert len(asked) >= 4
    headings = re.findall(r"### Exercise (\d+)", text_of(notebook, "markdown"))
    assert headings == [str(number + 1) for number in range(len(asked))]


def test_a_number_in_the_prose_is_one_that_the_lesson_computes(lesson, notebook):
    printed = [output.get("text") or output.data["text/plain"] for output in outputs_of(notebook)]
    computed = re.findall(r"\d+(?:\.\d+)?", " ".join([*printed, text_of(notebook, "code")]))
    values = np.array(computed, dtype=float)
    cells = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    prose = " ".join(source.partition("### Exercise")[0] for source in cells)
    unsupported = set()
    for number, decimals, percent in re.findall(r"(\d+\.(\d+)|\d+(?=%))(%?)", prose):
        candidates = np.append(values, 100 * values) if percent else values
        if np.abs(candidates - float(number)).min() > 0.501 / 10 ** len(decimals):
            unsupported.add(number + percent)
    assert unsupported == NOT_PRINTED.get(lesson[:2], set())
