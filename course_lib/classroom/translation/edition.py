"""A lesson's notebook in the current language. Its outputs stay English until it is run."""

import re
from functools import cache
from pathlib import Path

from nbformat import NotebookNode

from course_lib.classroom.editions import edition_of, stamp
from course_lib.classroom.folds import fold_answers, unfolded
from course_lib.exercises.records import METADATA_KEY
from course_lib.language import ENGLISH, catalogue, current_language
from course_lib.literals import translated_code
from course_lib.locations import ROOT

SLIDE_WORDS = ("slide", "lead", "point")  # the marks that hold text
IMPORT = "import course_lib as cl"
# What a student reads besides the lessons. The lecturer's guides stay English.
TRANSLATED_PAGES = (
    *(ROOT / f"docs/{name}.md" for name in ("learning", "library", "your-data")),
    Path(__file__).parents[1] / "book/preface.md",
)
PARAGRAPH = r"(?s)```.*?```|\S.*?(?=\n\n|\n?\Z)"  # a block of code stays whole


def translate(notebook: NotebookNode, number: str) -> None:
    code = current_language()
    words = catalogue(code, f"lessons/{number}")
    for cell in notebook.cells:
        for mark in cell.metadata.keys() & SLIDE_WORDS:
            cell.metadata[mark] = words.get(cell.metadata[mark], cell.metadata[mark])
        if cell.cell_type == "markdown":
            cell.source = words.get(unfolded(cell), unfolded(cell))
        else:
            cell.source = translated_code(cell.source, words, shown=True)
    fold_answers(notebook.cells)
    first = next(cell for cell in notebook.cells if IMPORT in cell.source.split("\n"))
    *_, imports = re.finditer(r"^(import|from) .*", first.source, re.MULTILINE)
    start, rest = first.source[: imports.end()], first.source[imports.end() + 1 :]
    first.source = f"{start}\n\n{language_line()}{rest}"
    stamp(notebook, f"{edition_of(notebook)}{sorted(words.items())}")
    notebook.metadata[METADATA_KEY]["language"] = code


def translated_page(path: Path) -> str:
    page = path.read_text(encoding="utf-8")
    if current_language() == ENGLISH or path not in TRANSLATED_PAGES:
        return page
    words = catalogue(current_language(), "manual")
    return re.sub(PARAGRAPH, lambda paragraph: words.get(paragraph[0], paragraph[0]), page)


def language_line() -> str:
    return f'cl.set_language("{current_language()}")'


@cache
def headings(code: str, name: str) -> dict[str, str]:
    """Each English heading in that catalogue, with its translation."""
    pairs = (
        pair
        for english, translation in catalogue(code, name).items()
        for pair in zip(english.split("\n"), translation.split("\n"), strict=False)
    )
    return {a.lstrip("# "): b.lstrip("# ") for a, b in pairs if re.match("##+ ", a)}
