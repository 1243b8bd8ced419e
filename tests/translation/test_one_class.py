"""Both editions in one folder, and in one class."""

import json
import re
import subprocess
import sys
from contextlib import chdir

import nbformat
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell

import course_lib as cl
from course_lib.classroom.homework.spec import read_homework
from course_lib.classroom.tally import take_tally
from course_lib.language import current_language, speaking
from course_lib.locations import NOTEBOOKS
from tests.classroom.homework_class import answer, right, slip
from tests.classroom.test_homework import course, rows_of


def saved_with(path, language, name, value):
    with speaking(language):
        data, metadata = cl.check(name, value)._repr_mimebundle_()
    output = nbformat.v4.new_output("display_data", data, metadata=metadata)
    notebook = nbformat.read(path, 4) if path.exists() else nbformat.v4.new_notebook()
    notebook.cells.append(nbformat.v4.new_code_cell(outputs=[output], execution_count=1))
    nbformat.write(notebook, path)


def test_switching_language_overwrites_nothing_and_progress_counts_both(tmp_path):
    course("start", tmp_path, "--no-launch")
    saved_with(tmp_path / "02_covariance.ipynb", "en", "covariance-by-hand", 3.5)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    said = course("start", tmp_path, "--no-launch", "--lang", "ko")
    assert "12 · 층과 빈칸" in said
    assert current_language() == "en"
    saved_with(tmp_path / "02_covariance.ko.ipynb", "ko", "variance-after-rescaling", 100)
    before |= {path: path.read_bytes() for path in tmp_path.glob("*.ko.ipynb")}
    assert "02 · 공분산" in course("start", tmp_path, "--no-launch", "--lang", "ko")
    assert "You were in 02 · Covariance" in course("start", tmp_path, "--no-launch")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert len(before) == 38
    assert re.search("02 · Covariance +✓ ○ ✓", course("progress", tmp_path))
    assert re.search("02 · 공분산 +✓ ○ ✓", course("progress", tmp_path, "--lang", "ko"))


def test_a_korean_copy_links_to_korean_copies_and_their_headings(tmp_path):
    course("start", tmp_path, "--no-launch", "--lang", "ko")
    prose = {
        path.name: "\n".join(cell.source for cell in nbformat.read(path, 4).cells)
        for path in tmp_path.iterdir()
    }
    links = set(re.findall(r"\]\(([^)]+\.ipynb)#?([^)]*)\)", "".join(prose.values())))
    assert {name for name, _ in links} == set(prose)
    ((name, anchor),) = [link for link in links if link[1]]
    cells = {f"cell-id={cell.id}": cell for cell in nbformat.read(tmp_path / name, 4).cells}
    assert "### 강의 목록" in cells[anchor].source


def test_the_tally_takes_a_students_two_editions_as_one(tmp_path):
    saved_with(tmp_path / "가나다_02_covariance.ko.ipynb", "ko", "covariance-by-hand", 7)
    saved_with(tmp_path / "가나다_03_lagrangian_derivation.ipynb", "en", "variance-along", ...)
    saved_with(tmp_path / "라마바_02_covariance.ipynb", "en", "covariance-by-hand", 7)
    tally = take_tally(tmp_path)
    assert sorted(tally.students) == ["가나다", "라마바"]
    assert any("not-divided: 2 of 2" in text for text in tally.commonest_mistakes())


def test_homework_has_the_same_numbers_and_points_and_feedback_in_its_own_language(tmp_path):
    spec, roster = NOTEBOOKS / "homework/week02.py", tmp_path / "roster.csv"
    roster.write_text("id,name\n101,가나다\n102,라마바\n", "utf-8")
    (tmp_path / "in").mkdir()
    with chdir(tmp_path), speaking("en"):  # which undoes the notebook's own choice
        for language in ("en", "ko"):
            course("homework", "make", spec, roster, "out", "--lang", language)
        english, korean = sorted((tmp_path / "out").glob("*101*"))
        records = [json.loads(path.read_bytes())["metadata"] for path in (english, korean)]
        assert len({str(record["fewer_dimensions"]["stamps"]) for record in records}) == 1
        prose = (cell.source for cell in nbformat.read(korean, 4).cells[::2])
        assert all(re.match("#+ .*[가-힣]", text) for text in prose)
        for student, path in [
            ("102", next(english.parent.glob("*102.ipynb"))),
            ("101", korean),
        ]:
            first, *others = (question.exercise for question in read_homework(spec).paper(student))
            typed = answer(path, [slip(first)[0], *map(right, others)])
            (tmp_path / "in" / path.name).write_text(typed, "utf-8")
        InteractiveShell.clear_instance()
        course("homework", "mark", spec, roster, "in")
    rows = rows_of(tmp_path / "marks/details.csv", "id").values()
    assert [(row["total"], row["Q1 verdict"], row["notes"]) for row in rows] == [
        ("7", "divided-by-n", "")
    ] * 2
    korean, english = (path.read_text("utf-8") for path in sorted(tmp_path.glob("marks/*/*.html")))
    assert "You divided by n" in english
    words = re.sub(r"(?s)<(style|pre|code|math)\b.*?</\1>|<.*?>", "|", korean)
    assert ('lang="ko"' in korean, re.findall("[a-z]{2,} [a-z]{2,}", words)) == (True, [])


@pytest.mark.parametrize("code", ["kr", "Korean", None, ["ko"]])
def test_an_unknown_language_is_refused(code):
    with pytest.raises(cl.InputError, match="Choose from 'en', 'ko'"):
        cl.set_language(code)


def test_an_error_keeps_a_columns_name_as_typed():
    table = pd.DataFrame({"{mean}": [1, 1, 1], "b": [1, 2, 4]})
    with speaking("ko"), pytest.raises(cl.InputError, match=r"'\{mean\}'.*니다"):
        cl.standardize(table)


def test_a_result_is_shown_in_korean_and_its_table_keeps_its_names():
    fit = cl.pca([[0, 0], [2, 0], [4, 0]], k=1)
    with speaking("ko"):
        assert repr(fit).splitlines()[1:] == [
            "성분  분산  기여율    누적",
            " PC1     4  100.0%  100.0%",
        ]
        assert list(fit.table("variances")) == ["variance", "share", "cumulative"]


def test_english_loads_no_catalogue():
    code = "import sys, course_lib as cl; cl.check('covariance-by-hand', 1); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "course_lib.language" in loaded
    assert not {"polib", "course_lib.literals"} & {*loaded}
