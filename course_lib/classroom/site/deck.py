"""A lesson's slides as one reveal.js page."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from course_lib.classroom.lessons import Lesson
from course_lib.classroom.site.editions import switch
from course_lib.classroom.site.slides import Part, slides_of
from course_lib.language import current_language, tr, width_of


def deck_page(lesson: Lesson, languages: Sequence[str] = ()) -> str:
    templates = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
    return templates.get_template("deck.html").render(
        lesson=lesson,
        slides=slides_of(lesson),
        html_of=_html_of,
        markdown=_markdown,
        language=current_language(),
        switch=switch(f"slides/{lesson.name}", languages),
        title=tr("{lesson}: slides", lesson=lesson.title),
        licences=tr("Licences"),
        keys=tr("→ or Page Down: next · S: speaker notes · F: full screen · O: overview"),
    )


def _html_of(part: Part) -> str:
    if part.kind == "code":
        letters = max(map(width_of, part.content.splitlines()))
        colours = HtmlFormatter(
            noclasses=True, nobackground=True, prestyles=f"--letters: {letters}"
        )
        return str(highlight(part.content, PythonLexer(), colours))
    return part.content if part.kind == "output" else _markdown(part.content)


def _markdown(text: str) -> str:
    unlinked = re.sub(r"\[([^\]]+)\]\(\d\d_\w+\.ipynb[^)]*\)", r"\1", text)
    return str(_PARSER.render(unlinked))


def _for_mathjax(formula: str, options: dict[str, Any]) -> str:
    return rf"\[{escape(formula)}\]" if options["display_mode"] else rf"\({escape(formula)}\)"


_PARSER = MarkdownIt().enable("table").use(dollarmath_plugin, renderer=_for_mathjax)
