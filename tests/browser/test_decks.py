"""Every slide of every deck, from its file, at 1280×720."""

import numpy as np
import pytest
from playwright.sync_api import expect

import course_lib as cl
from course_lib.classroom.lessons import all_lessons
from tests.browser.static_site import move, open_page, raw_markup, serious_findings
from tests.browser.test_widgets import agrees, readouts

pytestmark = pytest.mark.timeout(3000)
LESSONS = all_lessons()

# A wide figure may lose 2 px of its white edge.
_SPILLS = """async slide => {
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    const box = node => node.getBoundingClientRect();
    const outside = [...slide.querySelectorAll(
        ":is(h1, h2, .part, .part :is(pre, table, img, .fd-widget, mjx-container > svg))")]
        .filter(node => node.checkVisibility({visibilityProperty: true}))
        .filter(node => box(node).width && (box(node).left < -3 || box(node).right > 1283
            || box(node).top < 0 || box(node).bottom > 710));
    const rows = [...slide.querySelectorAll(":scope > h2, .part")];
    const covered = rows.filter((node, i) => i && box(node).top < box(rows[i - 1]).bottom - 1);
    const cramped = [...slide.querySelectorAll(".output:has(img, .fd-live)")]
        .filter(node => box(node).height < 380);
    return [...outside, ...covered, ...cramped].map(node => node.outerHTML.slice(0, 100));
}"""
# A picture's smallest type is 18 of its own pixels.
_UNDER_18_PX = """slide => {
    const small = [], texts = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const {data, parentElement: node} = texts.currentNode;
        if (!data.trim() || node.closest(".notes, title, mjx-assistive-mml")) continue;
        if (!node.checkVisibility({visibilityProperty: true})) continue;
        const widget = node.closest(".fd-live"), matrix = node.getScreenCTM?.();
        const scale = matrix ? Math.hypot(matrix.a, matrix.b)
            : widget ? parseFloat(getComputedStyle(widget).scale) : 1;
        if (!(scale * parseFloat(getComputedStyle(node).fontSize) > 17.95)) small.push(data);
    }
    for (const {width, height, naturalWidth, naturalHeight, alt} of slide.querySelectorAll("img")) {
        if (18 * Math.min(width / naturalWidth, height / naturalHeight) < 17.95) small.push(alt);
    }
    return small;
}"""


@pytest.fixture
def present(lab, site):
    tabs = []

    def open_deck(lesson):
        tabs.append(open_page(lab.browser, (site / f"slides/{lesson.name}.html").as_uri()))
        tabs[-1].page.evaluate("async () => { await deckReady }")
        return tabs[-1]

    yield open_deck
    for tab in tabs:
        tab.page.context.close()
        assert tab.problems == []


def position(page):
    return page.evaluate("() => Reveal.getIndices()")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.number)
def test_every_slide(present, lesson):
    tab = present(lesson)
    page, slide = tab.page, tab.page.locator("section.present")
    assert raw_markup(page.locator(".slides")) == []
    for number in range(page.locator("section").count()):
        assert position(page)["h"] == number
        while slide.locator(".fragment:not(.visible)").count():
            assert slide.evaluate(_SPILLS) == [], number + 1
            page.keyboard.press("PageDown")
        for widget in slide.locator(".fd-widget").all():
            before = position(page)
            move(tab, widget)
            assert position(page) == before, "A key meant for the widget turned the slide."
        assert slide.evaluate(_SPILLS) == [], number + 1
        assert slide.evaluate(_UNDER_18_PX) == [], number + 1
        assert serious_findings(page, "section.present" if number else "html") == [], number + 1
        page.keyboard.press("PageDown")


def test_an_answer_waits_and_a_scaled_widget_follows_the_pointer(present):
    tab = present(LESSONS[3])
    page, widget = tab.page, tab.page.locator(".fd-widget").first
    page.keyboard.press("ArrowRight")
    expect(page.locator("section.present .ask")).to_be_visible()
    expect(page.locator("section.present .point")).to_be_hidden()
    assert page.locator("section.present").evaluate(_SPILLS) == []
    box = widget.locator(".fd-border").first.bounding_box()
    tab.drag([(box["x"] + box["width"] / 2 + 120, box["y"] + box["height"] / 2 - 69.3)])
    variance = cl.variance_along(cl.datasets.ten_points(), [np.sqrt(3), 1])
    assert agrees(readouts(widget)["variance of the shadows"], [variance])


def test_escape_gives_the_arrow_keys_back_to_the_deck(present):
    page = present(LESSONS[3]).page
    page.evaluate("() => Reveal.slide(1, 0, 0)")
    page.get_by_role("slider").press("ArrowRight")
    assert position(page)["h"] == 1
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    assert position(page)["h"] == 2


def test_tab_reaches_this_slides_widget_and_no_hidden_link(present):
    page = present(LESSONS[3]).page
    page.evaluate("() => Reveal.slide(1)")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(page.locator("section.present .fd-value")).to_have_text("1°")
    expect(page.locator("section.present .point")).to_be_hidden()


def test_the_speakers_window_shows_the_prose(present):
    page = present(LESSONS[3]).page
    with page.expect_popup() as opening:
        page.keyboard.press("s")
    notes = opening.value.locator(".speaker-controls-notes")
    expect(notes).to_contain_text("Suppose that you may keep only one number", timeout=30_000)
