"""With every message put between marks, what is left outside them was never translated."""

import re
from html import unescape

import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from course_lib import language
from course_lib.inputs import InputError
from course_lib.tables.ranking import rank_features
from course_lib.workbench.choices import BLANKS
from course_lib.workbench.maps import METHODS
from course_lib.workbench.options import EXAMPLES, suggests_an_option

NAMES = {*EXAMPLES, "keep_summaries", "csv"}
FIELDS = ("description", "placeholder", "_options_labels", "titles")


class Marked(dict):
    def get(self, text, default=None):
        return super().get(text, f"⟦{text}⟧")


@pytest.fixture(autouse=True)
def words(monkeypatch):
    words = Marked()
    monkeypatch.setattr(language, "catalogue", lambda code, name: words)
    with language.speaking("ko"):
        yield words


@pytest.fixture
def file(tmp_path):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(40, 1)) + rng.normal(size=(40, 5))
    table = pd.DataFrame(values, columns=["키", "{a}", "c", "d", "e"])
    table.loc[:7, "c"] = np.nan
    table["종"] = ["가", "나", "다", None] * 10
    table.to_csv(tmp_path / "표.csv", index=False)
    return tmp_path / "표.csv"


def texts_in(widget):
    yield from (str(getattr(widget, field, "")) for field in FIELDS)
    yield from getattr(widget, "labels", {}).values() if hasattr(widget, "_esm") else ()
    if type(widget).__name__ == "HTML":
        yield from re.findall('alt="(.*?)"', widget.value)
        yield unescape(re.sub(r"(?s)<(pre|table).*?</\1>|<.*?>", " ", widget.value))
    for child in getattr(widget, "children", ()):
        yield from texts_in(child)


def english_in(widget, readers_notes=()):
    text, found = " ".join(texts_in(widget)), 1
    for note in readers_notes:
        text = text.replace(note, "")
    while found:
        text, found = re.subn("⟦[^⟦⟧]*⟧", " ", text)
    return set(re.findall("[A-Za-z_]{2,}", text)) - NAMES


def test_every_method_speaks_the_language(file):
    bench = cl.Workbench(file)
    for method, blanks in zip(METHODS, [*BLANKS] * 3, strict=False):
        with bench.paused():
            bench.method.value, bench.blanks.value = method, blanks
            bench.perplexity.value = 5
        assert (bench.error, english_in(bench, bench.table.attrs["notes"])) == ("", set())


def test_text_is_still_refused_the_role_number(file):
    bench = cl.Workbench(file)
    bench.set_role("종", "number")
    assert "holds text" in bench.error
    bench.load(file)
    assert (bench.error, bench.roles["종"]) == ("", "label")


def test_a_place_can_be_typed_as_it_is_shown(file, words):
    words["line {number}"] = "{number}번째 줄"
    bench = cl.Workbench(file)
    bench.leave_out.value = "20번째 줄; line 21; 22"
    assert "# 20, 21, 22번째 줄" in bench.code


def test_a_kept_map_is_not_shown_in_the_last_language(file):
    with language.speaking("en"):
        bench = cl.Workbench(file)
        bench.method.value = "LDA"
    bench.set_role("종", "label")
    assert english_in(bench._results) == set()


def test_advice_is_known_by_the_name_of_its_option():
    assert suggests_an_option("아니라면 sep을 지정하세요.")
    assert not suggests_an_option("파일이 비어 있습니다.")


def test_the_ranking_drops_the_name_that_it_made_up(words):
    words["For {column}, {finding}"] = "{column} 열: {finding}"
    x, y = np.random.default_rng(0).normal(size=(2, 60)).repeat(4, axis=1)
    (caution,) = rank_features({"a": x}, y, "mutual_information")["caution"]
    assert caution.startswith("⟦180 rows look like copies")


def test_braces_in_a_name_are_left_alone():
    with pytest.raises(InputError, match=r"⟦column '\{a\}'⟧⟧, is blank"):
        cl.pca(pd.DataFrame({"{a}": [1, np.nan, 3], "b": [1, 2, 4]}))
