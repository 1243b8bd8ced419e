"""The built site, opened from its files with no kernel."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import quote, unquote

import pytest
from playwright.sync_api import expect

import course_lib as cl
from course_lib.classroom.lessons import all_lessons, read_notebook
from course_lib.widgets.base import PLACEHOLDER
from tests.browser.static_site import move, open_page, raw_markup, serious_findings

pytestmark = pytest.mark.timeout(3000)
LESSONS = all_lessons()
PHONE = {"width": 375, "height": 700}
_FORMULAS_ARE_IN_REACH = """() => [...document.querySelectorAll("div.math")].every(box =>
    box.scrollHeight <= box.clientHeight
    && (box.scrollWidth <= box.clientWidth || !box.tabIndex))"""


@pytest.fixture
def visit(lab, site):
    tabs = []

    def open_tab(name, query="", **settings):
        tabs.append(open_page(lab.browser, (site / name).as_uri() + query, **settings))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [problem for tab in tabs for problem in tab.problems] == []


def assert_reads_well(page):
    assert raw_markup(page.locator("article")) == []
    assert serious_findings(page) == []
    page.set_viewport_size(PHONE)
    assert page.evaluate("() => document.documentElement.scrollWidth") <= PHONE["width"]
    page.wait_for_function(_FORMULAS_ARE_IN_REACH)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.number)
def test_a_lesson(visit, lesson):
    tab = visit(f"notebooks/{lesson.name}.html")
    page, stored = tab.page, str(lesson.notebook)
    widgets = page.locator(".fd-widget").all()
    assert len(widgets) + page.locator(".fd-still").count() == stored.count(PLACEHOLDER)
    results = page.locator("details", has=page.get_by_text("Make your guess"))
    guesses = page.locator("details", has=page.get_by_text("Compare with your guess"))
    assert guesses.count() >= len(lesson.cells_with("prediction"))
    expect(
        guesses.or_(results).locator("p:not(summary *), pre, img").filter(visible=True)
    ).to_have_count(0)
    results.evaluate_all("all => all.forEach(node => node.open = true)")
    for widget in widgets:
        move(tab, widget)
    assert page.locator("article img[alt]").count() >= stored.count("Figure: ") > 0

    solutions = page.locator("details", has=page.get_by_text("Solution", exact=True))
    assert solutions.count() == len(lesson.exercises) + 1  # and the practice problem
    expect(solutions.first.locator("pre")).to_be_hidden()
    page.locator("article details").evaluate_all("all => all.forEach(node => node.open = true)")
    expect(solutions.first.locator("pre")).to_be_visible()
    assert_reads_well(page)


@pytest.mark.parametrize("pattern", ["*.html", "d*/*.html", "notes/*.html"])
def test_the_other_pages(visit, site, pattern):
    paths = sorted(site.glob(pattern))
    assert paths
    for path in paths:
        page = visit(path).page
        assert_reads_well(page)
        page.close()


def test_the_dark_theme(visit):
    page = visit(f"notebooks/{LESSONS[4].name}.html", color_scheme="dark").page
    assert page.locator("body").get_attribute("data-jp-theme-light") == "false"
    assert serious_findings(page) == []


def test_every_link_leads_to_a_file(site):
    for path in site.rglob("*.html"):
        links = re.findall(r'(?:href|src)="([^"#?:]+)(?:[#?][^"]*)?"', path.read_text("utf-8"))
        assert [link for link in links if not (path.parent / unquote(link)).is_file()] == [], path


def test_a_download_is_the_lesson_with_no_answer_showing(site):
    for lesson in LESSONS:
        cells = read_notebook(site / f"downloads/{lesson.name}.ipynb").cells
        assert [cell.source for cell in cells] == [cell.source for cell in lesson.notebook.cells]
        assert not any(cell.get("outputs") for cell in cells)


def test_search(visit):
    page = visit("search.html", "?q=Lagrangian").page
    page.locator("#search-results").get_by_role("link", name=LESSONS[3].title).first.click()
    expect(page.locator("h1")).to_contain_text(LESSONS[3].title)


@pytest.mark.parametrize(("words", "lesson"), [("MDS", 7), ("고유값", 0)])
def test_a_search_for_a_key_term_leads_to_its_lesson(visit, words, lesson):
    page = visit("search.html", f"?q={quote(words)}").page
    first = page.locator("#search-results a").first
    expect(first).to_have_attribute("href", re.compile(LESSONS[lesson].name))


def test_the_glossary_leads_to_the_place_itself(visit):
    page = visit("glossary.html").page
    page.get_by_role("row", name="Rayleigh quotient").get_by_role("link").first.click()
    expect(page.locator("article strong", has_text="Rayleigh quotient").first).to_be_in_viewport()


@pytest.mark.parametrize(
    ("link", "folder"), [("Download the notebook", "downloads"), ("Download it for Colab", "colab")]
)
def test_a_notebook_is_saved_from_a_page_that_is_a_file(visit, site, link, folder):
    page = visit(f"notebooks/{LESSONS[3].name}.html").page
    expect(page.get_by_role("link", name=link)).to_have_attribute("href", re.compile("^blob:"))
    with page.expect_download() as saving:
        page.get_by_role("link", name=link).click()
    original = site / folder / saving.value.suggested_filename
    assert saving.value.path().read_bytes() == original.read_bytes()


def test_on_a_phone_a_map_is_beside_its_slider_and_a_swipe_scrolls(visit):
    page = visit(f"notebooks/{LESSONS[7].name}.html", viewport=PHONE, has_touch=True).page
    page.locator("article details").evaluate_all("all => all.forEach(node => node.open = true)")
    steps = page.locator(".fd-widget", has=page.get_by_role("slider", name="Step"))
    slider, map_ = (steps.locator(part).first.bounding_box() for part in ("input", "svg"))
    assert 0 < slider["y"] - map_["y"] < PHONE["height"] - 100

    plot = page.locator(".fd-draggable").first
    plot.evaluate("node => node.scrollIntoView({block: 'center', behavior: 'instant'})")
    box, before = plot.bounding_box(), page.evaluate("() => scrollY")
    touch = page.context.new_cdp_session(page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 10]):
        point = {"x": box["x"] + 15, "y": box["y"] + box["height"] - 15 - 12 * step}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function(f"() => scrollY > {before + 50}")


def test_the_licences_of_what_is_bundled(site):
    page = (site / "licences.html").read_text("utf-8")
    texts = [(site / link).read_text("utf-8") for link in re.findall(r'"(_static/\S+.txt)"', page)]
    for name in ("MathJax", "reveal.js", "Furo", "Sphinx", "Pyodide", "NumPy", "SymPy", "Prism"):
        assert name.lower() in (page + texts[-1]).lower()
    assert any("Apache License" in text for text in texts)
    assert min(map(len, texts)) > 500


def test_the_reference_describes_every_public_name(visit):
    page = visit("reference.html").page
    expect(page.locator("[id='course_lib.RotateAxis']")).to_contain_text("RotateAxis(points, ")
    expect(page.locator("article")).not_to_contain_text("<function")
    names = page.locator(".sig-name").all_text_contents()
    assert set(cl.__all__) - {"datasets", "figures"} | {"breast_cancer", "scree"} <= set(names)


def test_under_a_folder_of_a_static_host(lab, site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        home = f"http://127.0.0.1:{server.server_port}/{quote(site.name)}"
        tab = open_page(lab.browser, f"{home}/notebooks/{LESSONS[3].name}.html")
        move(tab, tab.page.locator(".fd-widget").first)
        assert raw_markup(tab.page.locator("article")) == []
        tab.page.context.close()
        server.shutdown()
    assert tab.problems == []
