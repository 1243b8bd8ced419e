"""What the site publishes for Colab. `tests/colab` installs it and runs it."""

import shlex
import tomllib
from importlib.metadata import PathDistribution
from pathlib import Path
from zipfile import Path as ZipPath
from zipfile import ZipFile

import nbformat
import pytest
from packaging.requirements import Requirement

from course_lib.classroom.editions import edition_of
from course_lib.classroom.lessons import all_lessons, read_notebook
from course_lib.classroom.rewording import REWORDINGS
from course_lib.classroom.site.colab import as_address, write_for_colab
from course_lib.inputs import InputError

ROOT = Path(__file__).parents[2]
LESSONS = all_lessons()
ADDRESS = "https://example.org/a%20%24%28b%29%22%7Bc%7D"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    write_for_colab(site, LESSONS, 'https://example.org/a $(b)"{c}/')
    return site / "colab"


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" HTTPS://Example.org/Course/ ", "https://example.org/Course"),
        ("https://example.org/course/index.html", "https://example.org/course"),
        ("http://127.0.0.1:8000", "http://127.0.0.1:8000"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
        ("https://강의.example/강/5%", "https://xn--939a003c.example/%EA%B0%95/5%25"),
    ],
)
def test_an_address_is_tidied_once(typed, address):
    assert as_address(typed) == as_address(as_address(typed)) == address


@pytest.mark.parametrize(
    "typed",
    [
        *("", "example.org", "file:///site", "https://", "https://me:word@example.org"),
        *("https://example.org/?a", "https://example.org/#a", "https://example.org:99999"),
        *("https://a b.example", "https://$(a).example", "https://[", "https://a..example"),
    ],
)
def test_what_is_no_address(typed):
    with pytest.raises(InputError, match="not a site's address"):
        as_address(typed)


def test_each_lesson_is_unrun_and_installs_the_wheel_first(folder):
    (wheel,) = folder.glob("*.whl")
    for lesson in LESSONS:
        notebook = read_notebook(folder / f"{lesson.name}.ipynb")
        nbformat.validate(notebook)
        first, *cells = notebook.cells
        (line,) = (line for line in first.source.split("\n") if line.startswith("%pip"))
        assert shlex.split(line)[-1] == f"{ADDRESS}/colab/{wheel.name}"
        assert edition_of(notebook) == edition_of(lesson.notebook)
        for cell, original in zip(cells, lesson.notebook.cells, strict=True):
            assert not cell.get("outputs")
            assert ".ipynb)" not in cell.source
            if cell.cell_type == "code":
                assert cell.source.replace("# @title", "#") == original.source
                assert ("cellView" in cell.metadata) == ("jupyter" in original.metadata)


def test_the_words_that_are_changed_are_still_in_the_lessons():
    assert all(words in LESSONS[0].prose for words in REWORDINGS["colab"])


def test_the_wheel_has_no_homework_and_needs_no_jupyterlab(folder):
    with ZipFile(next(folder.glob("*.whl"))) as wheel:
        bundled = [name for name in wheel.namelist() if "/bundled/" in name]
        needs = PathDistribution(ZipPath(wheel, wheel.namelist()[-1]).parent).requires
    assert "course_lib/bundled/notebooks/exercises/lesson03.py" in bundled
    assert not any("homework" in name or name.endswith(".pyc") for name in bundled)
    assert {"anywidget", "jupyterlab", "furo"} & {Requirement(n).name for n in needs} == {
        "anywidget"
    }


def test_no_floor_is_above_colabs_version():
    lines = (ROOT / "tests/colab/versions.txt").read_text().splitlines()
    colab = dict(line.split("==") for line in lines if not line.startswith("#"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for need in map(Requirement, project["dependencies"]):
        assert need.name not in colab or colab[need.name] in need.specifier
