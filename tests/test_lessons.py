"""The committed notebooks agree with their sources, and hold what every lesson must."""

import re

import nbformat
import pytest

from course_lib.classroom.build import SOURCES, read_source
from course_lib.classroom.lessons import WIDGET_VIEW, all_lessons, in_part
from course_lib.exercises.checker import all_exercises
from course_lib.language import LANGUAGES, speaking
from course_lib.locations import NOTEBOOKS
from course_lib.widgets.stills import PLACEHOLDER, still_of

LESSONS = sorted({path.stem for path in [*SOURCES.glob("*.md"), *NOTEBOOKS.glob("*.ipynb")]})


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
    assert (NOTEBOOKS / f"{lesson}.ipynb").stat().st_size < 1_250_000  # each picture twice


def test_outputs_are_clean(notebook):
    for output in outputs_of(notebook):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        data = output.get("data", {})
        assert WIDGET_VIEW not in data
        advice = "End a figure with figures.show, which gives it alt text and a form to export."
        assert ("image/png" in data) == ("<img alt=" in data.get("text/html", "")), advice
        text = output.get("text") or data["text/plain"]
        assert not re.search(r"-0\.0*(?!\d)|\.\d{10}|0x[0-9a-f]{6}", text), "Not stable elsewhere."


def test_has_every_part_of_a_lesson(notebook):
    prose = text_of(notebook, "markdown")
    for part in ["*You need:*", "*Time:*", "## A belief to test"]:
        assert part in prose
    roles = [cell.metadata.get("role") for cell in notebook.cells]
    assert roles[-2:] == ["summary", "key-terms"]
    predictions = re.findall(r"(?:^|\. )\*\*Predict\b", prose, re.MULTILINE)
    assert roles.count("prediction") == len(predictions) > 0, "A prediction is not marked."
    code = text_of(notebook, "code")
    assert re.findall(r"cl\.practice\((\d+)", code) == [str(int(notebook.cells[0].source[2:4]))]
    assert "**Next:**" in notebook.cells[-1].source
    assert any(PLACEHOLDER in str(output) for output in outputs_of(notebook))


def test_says_where_it_stands_in_the_course(lesson, notebook):
    place = notebook.cells[0].source.split("\n\n")[1]
    assert (f"{LESSONS.index(lesson) + 1} of 12" if lesson < "12" else "part two") in place
    assert f"[Contents]({LESSONS[0]}.ipynb#" in place


def test_the_readme_and_the_contents_say_what_each_lesson_of_part_two_needs():
    lessons = all_lessons()
    for page in [(NOTEBOOKS.parent / "README.md").read_text(encoding="utf-8"), lessons[0].prose]:
        for lesson in in_part(2, lessons):
            assert f"{lesson.name}.ipynb) | {lesson.question} | {', '.join(lesson.needs)} |" in page


def test_an_answer_is_folded_and_no_alt_text_above_it_states_a_result(notebook):
    guessing = False
    for cell in notebook.cells:
        role = cell.metadata.get("role")
        if cell.cell_type == "markdown":
            assert cell.source.startswith("<details>") == (role == "answer")
            guessing = role == "prediction" or (guessing and role != "answer")
        elif guessing:
            for alt in re.findall(r'figures\.show\(\s*f?"([^"]*)"', cell.source):
                assert not re.search(r"\d\.\d|\d%", re.sub(r"\{.*?\}", "", alt)), alt


def test_each_widget_has_its_still(notebook):
    for cell in notebook.cells:
        if PLACEHOLDER in str(cell.get("outputs")):
            advice = "Run: python -m tests.browser.take_stills"
            assert "<img alt=" in cell.outputs[-1].data["text/html"], advice


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_still_belongs_to_one_cell(language):
    with speaking(language):
        cells = [cell for lesson in all_lessons() for cell in lesson.notebook.cells]
        stills = [still_of(c.source) for c in cells if PLACEHOLDER in str(c.get("outputs"))]
    advice = f"Run: python -m tests.browser.take_stills --lang {language}"
    assert sorted(stills) == sorted(stills[0].parent.glob("*.png")), advice


def test_prose_is_plain_markdown_whose_links_lead_somewhere(notebook):
    prose = text_of(notebook, "markdown")
    assert not re.search(r"```\{|:::|\b(simply|obviously)\b", prose)
    for target in re.findall(r"\]\((\d\d_[^)#]+)", prose):
        assert (NOTEBOOKS / target).is_file()


def test_asks_each_of_its_exercises_once(lesson, notebook):
    asked = [cell.metadata.exercise for cell in notebook.cells if "exercise" in cell.metadata]
    declared = [exercise.name for number, exercise in all_exercises() if number == lesson[:2]]
    assert sorted(asked) == sorted(declared)
    assert len(asked) >= 4
    headings = re.findall(r"### Exercise (\d+)", text_of(notebook, "markdown"))
    assert headings == [str(number + 1) for number in range(len(asked))]
