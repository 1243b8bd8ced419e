"""Decks and lessons as Chromium prints them, read back from the PDF's rendered pages."""

import re

import numpy as np
import pypdfium2 as pdfium
import pytest

from course_lib.classroom.lessons import all_lessons
from tests.browser.static_site import open_page
from tests.browser.test_book import squeezed

pytestmark = pytest.mark.timeout(3000)
LESSONS = all_lessons()
_BOXES = """slides => slides.map(slide =>
    [...slide.querySelectorAll(":scope > :is(h1, h2), .part")].map(node => {
    const box = node.getBoundingClientRect(), sheet = slide.getBoundingClientRect();
    return [box.top - sheet.top, box.bottom - sheet.top].map(Math.round);
}))"""


def ink_of(sheet, width):
    return np.asarray(sheet.render(scale=width / sheet.get_width()).to_pil().convert("L")) < 200


@pytest.mark.parametrize("query", ["", "?print-pdf"])
@pytest.mark.parametrize("number", [3, 10, 16])
def test_a_deck_prints_a_whole_slide_on_each_sheet(lab, site, number, query):
    tab = open_page(lab.browser, (site / f"slides/{LESSONS[number].name}.html").as_uri() + query)
    page = tab.page
    page.evaluate("async () => { await deckReady }")
    sheets = pdfium.PdfDocument(page.pdf(prefer_css_page_size=True))
    page.emulate_media(media="print")
    slides = page.locator("section")
    titles = slides.locator(":scope > :is(h1, h2)").all_text_contents()
    for sheet, title, boxes in zip(sheets, titles, slides.evaluate_all(_BOXES), strict=True):
        assert squeezed(title) in squeezed(sheet.get_textpage().get_text_bounded())
        ink = ink_of(sheet, 1280)
        assert not ink[-4:].any(), title
        for top, bottom in boxes:  # a picture or a widget that is missing leaves its rows blank
            assert ink[top:bottom].any(axis=1).mean() > 0.2, title
    page.context.close()
    assert tab.problems == []


@pytest.mark.parametrize("number", [3, 10])
def test_a_lesson_prints_all_of_its_words_and_code(lab, site, number):
    lesson = LESSONS[number]
    tab = open_page(lab.browser, (site / f"notebooks/{lesson.name}.html").as_uri())
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "10mm")
    sheets = pdfium.PdfDocument(tab.page.pdf(format="A4", margin=margin))
    tab.page.context.close()
    printed = squeezed("".join(sheet.get_textpage().get_text_bounded() for sheet in sheets))
    assert "Skiptocontent" not in printed
    for cell in lesson.notebook.cells:
        if "change the seed" in cell.source:  # which the site words in its own way
            continue
        if cell.cell_type == "code":
            lines = [line for line in cell.source.splitlines() if not line.startswith("%%")]
        else:
            lines = [line for line in cell.source.splitlines() if not re.search(r"[$\\<[|]", line)]
        assert [line for line in lines if squeezed(line) not in printed] == []
    for sheet in sheets:
        ink = ink_of(sheet, 800)
        assert ink.any()
        assert not ink[:, -30:].any()
