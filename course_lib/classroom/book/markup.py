"""The manuscript's language: Markdown, with calls to the template in it."""

import json

import pypandoc

from course_lib.classroom.rewording import reworded, rewritten
from course_lib.exercises.verdict import code_block

MARKDOWN = "commonmark+pipe_tables+tex_math_dollars+raw_attribute+smart+fancy_lists"

_CHOICES_AND_LINKS = {
    r"^- \*\*([a-h]\.)\*\*": r"\1",
    r"\]\((\d\d)_\w+\.ipynb[^)]*\)": r"](#lesson-\1)",
}
# Where Typst would not space a formula as LaTeX does.
_BEFORE_PANDOC = {
    r" && ": r" && \\quad ",
    r"(\d+)\{,\}(\d+)": r"\\text{\1,\2}",
    r"\\lvert(.*?)\\rvert": r"\\left|\1\\right|",
}
_AFTER_PANDOC = {
    r'upright\(" ?(.*?) ?"\)(?: (?=\.|\\,))?': r'upright("\1")',
    r'(upright\("\w+"\)|"\w+") \\\(': r"op(\1)\\(",
    r"“([^“”\n]*)“(?=\w)": r"“\1”",  # before a Korean particle, pandoc opens a second quotation
}


def on_paper(text: str) -> str:
    """Without its pleas to run or click, and with links to lessons turned inwards."""
    return rewritten(reworded(text, "paper"), _CHOICES_AND_LINKS | _BEFORE_PANDOC)


def call(function: str, *arguments: object, body: str | None = None) -> str:
    """Call a function of `template.typ`. The body is Markdown."""
    start = f"#{function}({', '.join(json.dumps(each, ensure_ascii=False) for each in arguments)})"
    return raw(start) if body is None else joined(raw(f"{start}["), body, raw("]"))


def raw(typst: str) -> str:
    return code_block(typst, "{=typst}")


def joined(*blocks: str) -> str:
    return "\n\n".join(blocks)


def as_typst(text: str, language: str = MARKDOWN) -> str:
    # A formula that pandoc cannot read is only a warning, and would be printed as LaTeX.
    options = ["--wrap=none", "--shift-heading-level-by=1", "--fail-if-warnings"]
    typst = pypandoc.convert_text(text, "typst", language, options, verify_format=False)
    return rewritten(typst, _AFTER_PANDOC)
