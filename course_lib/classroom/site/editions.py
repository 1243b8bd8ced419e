"""A Sphinx extension for a site in two languages: the switch, shared anchors, and the search."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from myst_parser.mdit_to_docutils.base import default_slugify
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish

from course_lib.classroom.lessons import lesson_files
from course_lib.classroom.site.terms import spellings
from course_lib.classroom.translation.edition import headings
from course_lib.language import ENGLISH, LANGUAGES, current_language


def folder_of(code: str) -> Path:
    """English is at the site's top, and another language in a folder below."""
    return Path("" if code == ENGLISH else code)


def way_up() -> str:
    """From the current edition's top to the site's."""
    return "../" * len(folder_of(current_language()).parts)


def switch(page: str, languages: Sequence[str]) -> str:
    """Links to the same page in the site's other languages."""
    top = "../" * page.count("/") + way_up()
    return " ".join(
        f'<a class="fd-language" lang="{code}" hreflang="{code}" '
        f'href="{top}{escape((folder_of(code) / page).as_posix())}.html">{LANGUAGES[code]}</a>'
        for code in languages
        if code != current_language()
    )


def english_heading(title: str) -> str:
    """The title of a section, as Markdown or as plain text."""
    if (code := current_language()) == ENGLISH:
        return title
    names = ["manual", *(f"lessons/{path.name[:2]}" for path in lesson_files())]
    pairs = (pair for name in names for pair in headings(code, name).items())
    return next((english for english, own in pairs if _plain(own) == _plain(title)), title)


def slug_of(title: str) -> str:
    return str(default_slugify(english_heading(title)))


class KoreanSearch(SearchEnglish):
    """A particle is written on to its noun, so each beginning of a word is indexed too."""

    lang = "ko"

    def split(self, input: str) -> list[str]:
        return list(dict.fromkeys(_beginnings(input)))


def setup(app: Sphinx) -> None:
    app.add_search_language(KoreanSearch)
    app.connect("doctree-read", _give_english_ids, priority=100)
    app.connect("html-page-context", _add_switch)


def _plain(title: str) -> str:
    return re.sub(r"[$*`\s]", "", title)


def _beginnings(text: str) -> Iterator[str]:
    for word in re.findall(r"[가-힣]+|[^\W가-힣]+", text):
        ends = range(1, len(word) + 1) if "가" <= word[0] <= "힣" else [len(word)]
        yield from (each for end in ends for each in spellings(word[:end]))


def _give_english_ids(_: Sphinx, page: nodes.document) -> None:
    """Docutils would number a Korean heading. A shared id also lets the switch keep its place."""
    for section in page.findall(nodes.section):
        name = nodes.make_id(english_heading(section[0].astext()))
        if name and name not in page.ids and current_language() != ENGLISH:
            section["ids"].insert(0, name)
            page.ids[name] = section


def _add_switch(_: Sphinx, page: str, __: str, context: dict[str, Any], ___: object) -> None:
    if "body" in context:
        context["body"] = switch(page, context["languages"]) + context["body"]
