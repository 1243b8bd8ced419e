"""The Korean edition: its site, its slides, its book, and a lesson in JupyterLab."""

import os
import re
from urllib.parse import quote

import matplotlib
import pytest
from playwright.sync_api import expect

from course_lib.classroom.book.assemble import write_book
from course_lib.classroom.learner_copy import copy_lessons
from course_lib.classroom.lessons import all_lessons, read_notebook
from course_lib.classroom.translation.edition import headings
from course_lib.language import speaking
from course_lib.widgets.stills import PLACEHOLDER
from tests.browser.answer_box import PHONE, press, serving
from tests.browser.lab import CHROMIUM
from tests.browser.static_site import open_page, raw_markup, serious_findings
from tests.browser.test_book import Book, squeezed
from tests.browser.test_decks import _SPILLS, _UNDER_18_PX

pytestmark = pytest.mark.timeout(3000)
with speaking("ko"):
    LESSONS = all_lessons()
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.number)
ENGLISH = re.compile(r"\b(?:the|your|this|and|is) [a-z]{2,}", re.IGNORECASE)
_CUT_OFF = """() => [...document.querySelectorAll(".fd-plot > svg text")].filter(text => {
    const own = text.getBoundingClientRect(), plot = text.closest("svg").getBoundingClientRect();
    const isOutside = own.left < plot.left - 3 || own.right > plot.right + 3;
    return isOutside && /[가-힣]/.test(text.textContent);
}).map(text => text.textContent)"""


@pytest.fixture
def visit(lab):
    tabs = []

    def open_tab(address, **settings):
        tabs.append(open_page(lab.browser, address, **settings))
        tabs[-1].page.evaluate("async () => { await document.fonts.ready }")
        return tabs[-1].page

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [problem for tab in tabs for problem in tab.problems] == []


@each_lesson
def test_a_lessons_page(visit, site, lesson):
    page = visit((site / f"ko/notebooks/{lesson.name}.html").as_uri())
    page.locator("article details").evaluate_all("all => all.forEach(node => node.open = true)")
    widgets = page.locator(".fd-widget, .fd-still")
    assert widgets.count() == str(lesson.notebook).count(PLACEHOLDER)
    assert raw_markup(page.locator("article")) == []
    assert page.evaluate(_CUT_OFF) == []
    labels = page.locator(".fd-widget :is(text, label, button, .fd-status, .fd-readout)")
    assert list(filter(ENGLISH.search, labels.all_text_contents())) == []
    page.set_viewport_size(PHONE["viewport"])
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 375


@each_lesson
def test_a_deck(visit, site, lesson):
    page = visit((site / f"ko/slides/{lesson.name}.html").as_uri())
    page.evaluate("async () => { await deckReady }")
    english = (site / f"slides/{lesson.name}.html").read_text("utf-8")
    assert page.locator(".part").count() == english.count('<div class="part ')
    assert raw_markup(page.locator(".slides")) == []
    slide, faults = page.locator("section.present"), {}
    for number in range(page.locator("section").count()):
        page.evaluate("number => Reveal.slide(number, 0, 99)", number)
        if found := slide.evaluate(_SPILLS) + slide.evaluate(_UNDER_18_PX):
            faults[number + 1] = found
    assert faults == {}


@pytest.mark.parametrize("name", ["index", "glossary", "docs/learning", "notes/02_covariance"])
def test_another_page_is_korean_in_the_sites_own_font(visit, site, name):
    page = visit((site / f"ko/{name}.html").as_uri())
    assert (raw_markup(page.locator("article")), serious_findings(page)) == ([], [])
    assert page.locator("html").get_attribute("lang") == "ko"
    assert ENGLISH.findall(page.locator("article").inner_text()) == []
    assert page.evaluate("() => [...document.fonts].map(font => font.status)") == ["loaded"] * 2


@pytest.mark.parametrize("folder", ["notebooks", "slides"])
def test_a_formulas_words_have_room_on_a_machine_with_no_korean_font(lab, site, tmp_path, folder):
    settings = tmp_path / "fonts.conf"
    settings.write_text(f"<fontconfig><dir>{matplotlib.get_data_path()}</dir></fontconfig>")
    bare = os.environ | {"FONTCONFIG_FILE": str(settings)}
    with lab.browser.browser_type.launch(executable_path=CHROMIUM, env=bare) as browser:
        page = open_page(browser, (site / f"ko/{folder}/08_filter_selection.html").as_uri()).page
        if folder == "slides":
            page.evaluate("async () => { await deckReady; Reveal.slide(3, 0, 99) }")
        page.evaluate("async () => { await document.fonts.ready }")
        word = page.locator("[data-mml-node=mtext]:visible", has_text="기대").first
        first, second = (word.locator("text").nth(place).bounding_box() for place in (0, 1))
    assert second["x"] - first["x"] == pytest.approx(first["width"], rel=0.1)


def test_the_switch_keeps_the_page_and_its_section(visit, site):
    english = (site / "notebooks/02_covariance.html").as_uri() + "#why-n-1"
    page = visit(english)
    page.get_by_role("link", name="한국어").click()
    expect(page.locator("h1")).to_contain_text("02 · 공분산")
    expect(page.locator("#why-n-1 > h3")).to_be_in_viewport()
    page.get_by_role("link", name="English").click()
    expect(page).to_have_url(english)


def test_every_anchor_that_a_korean_page_links_to_is_there(site):
    pages = {path.resolve(): path.read_text("utf-8") for path in (site / "ko").rglob("*.html")}
    for path, text in pages.items():
        for name, anchor in set(re.findall(r'href="([\w./-]+\.html)#([\w-]+)"', text)):
            assert f'id="{anchor}"' in pages[(path.parent / name).resolve()], (path, name, anchor)


@pytest.mark.parametrize(
    ("word", "lesson"), [("고유값", 3), ("고윳값", 3), ("분산", 14), ("직사각형", 2)]
)
def test_a_search_finds_a_word_before_its_particle(visit, site, word, lesson):
    page = visit(f"{(site / 'ko/search.html').as_uri()}?q={quote(word)}")
    link = page.locator(f"#search-results a[href^='notebooks/{LESSONS[lesson].name}']")
    expect(link.first).to_be_visible()


def test_the_site_checks_in_korean_and_both_languages_share_the_answers(visit, site):
    with serving(site) as home:
        page = visit(f"{home}notebooks/02_covariance.html")
        first, drill = page.locator(".fd-box").first, page.locator(".fd-box").last
        press(drill, "Next problem")
        drill.get_by_role("textbox").fill("answer = [1, 2, 3]")
        page.get_by_role("link", name="한국어").click()
        expect(page.locator("article")).to_contain_text("문제 change-both-units", timeout=60_000)
        expect(drill.get_by_role("textbox")).to_have_value("answer = [1, 2, 3]")
        for code, verdict in [("7 / 3", "✗"), ("1 +", "✗"), ("3.5", "✓")]:
            first.get_by_role("textbox").fill(f"answer = {code}")
            said = press(first, "채점")
            assert (said[0], bool(re.search("[가-힣]{2}니다", said))) == (verdict, True)
        page.goto(f"{home}progress.html")
        expect(page.get_by_role("status")).to_contain_text("✓ 1 done")


def test_a_notebook_for_colab_installs_from_the_korean_site_and_sets_its_language(site):
    cells = read_notebook(site / "ko/colab/02_covariance.ko.ipynb").cells
    (wheel,) = re.findall(r'"https://example.org/course/(.+\.whl)"', cells[0].source)
    assert (site / wheel).is_file()
    assert cells[0].source.endswith('cl.set_language("ko")')
    assert "https://example.org/course/ko/notebooks/00_" in cells[1].source


def test_a_lesson_in_jupyterlab_and_its_link_to_the_contents(lab):
    with speaking("ko"):
        copy_lessons(lab.folder)
    tab = lab.open("02_covariance.ko.ipynb")
    tab.run_all()
    page = tab.page.locator(".jp-Notebook").first
    expect(page.locator(".jp-CodeCell").last).to_contain_text("아직 풀지 않았습니다")
    expect(page.locator(".fd-widget").first).to_contain_text("점 끌기")
    rendered = page.locator(".jp-RenderedMarkdown")
    expect(rendered.filter(has_text=re.compile(r"\$|\\[a-z]{2}|\*\*(?!\d)"))).to_have_count(0)
    tab.page.wait_for_timeout(2000)  # Run All ends by scrolling to the last cell
    page.get_by_role("link", name="차례").click()
    expect(
        tab.page.get_by_role("heading", name=headings("ko", "lessons/00")["The lessons"])
    ).to_be_in_viewport()
    tab.close()


def test_the_book(tmp_path):
    with speaking("ko"):
        write_book(tmp_path / "책.pdf", lambda _: None)
    book = Book(tmp_path / "책.pdf")
    text = " ".join(book.bodies.values())
    assert all(squeezed(lesson.question) in squeezed(text) for lesson in LESSONS)
    assert re.findall("[\0\ufffd]|Shift.Enter|Run All|Hint, |Prediction", text) == []
    assert text.count("“") == text.count("”") > 100
    assert len(re.findall(r"\d+쪽", text)) > 300
