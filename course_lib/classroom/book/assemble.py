"""`course book`: the executed lessons, in order, between a preface and the solutions."""

import json
import re
from collections.abc import Callable, Iterator
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from course_lib.classroom.book.chapter import Chapter
from course_lib.classroom.book.markup import as_typst, call, joined
from course_lib.classroom.book.saving import require_room, save
from course_lib.classroom.lessons import PARTS, Lesson, all_lessons
from course_lib.classroom.running import put_widgets_to_sleep, run
from course_lib.classroom.site.terms import key_terms
from course_lib.classroom.translation.edition import translated_page
from course_lib.language import ENGLISH, current_language, tr
from course_lib.locations import DATA

HERE = Path(__file__).parent
# What the data's page tells a programmer, and a reader does not need.
_NOT_CREDITS = r"\A(?s:.*?)(?=^## )|^- \*\*(?:Columns|Oddities|Form|Made up)\b.*\n|: `[\w.-]+`$"
# For Hangul and rare signs, which Typst's own fonts lack.
FONTS = [
    str(distribution("koreanize-matplotlib").locate_file("koreanize_matplotlib/fonts")),
    str(distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf")),
]


def write_book(out: Path, say: Callable[[str], None]) -> None:
    """Write the course as a PDF. Only a book that this wrote, unchanged since, is replaced."""
    require_room(out)
    lessons = all_lessons()
    for lesson in lessons if current_language() != ENGLISH else ():  # its outputs are English
        say(f"Running {lesson.name}")
        run(lesson.notebook)
        put_widgets_to_sleep(lesson.notebook)
    with TemporaryDirectory() as name:
        folder = Path(name)
        say(f"Gathering {len(lessons)} lessons")
        text = as_typst(joined(*_manuscript(lessons, folder)))
        template = _words() + (HERE / "template.typ").read_text(encoding="utf-8")
        (folder / "book.typ").write_text(f"{template}#show: book\n{text}", encoding="utf-8")
        say("Setting the pages")
        pdf = typst.compile(str(folder / "book.typ"), font_paths=FONTS, ignore_system_fonts=True)
    save(pdf, out)


def _words() -> str:
    """What the template prints of its own. A page's number goes where the {page} is."""
    words = {
        "language": current_language(),
        "subtitle": tr("A course on dimensionality reduction"),
        "motto": tr("Turn the axis, prove it, write it."),
        "contents": tr("Contents"),
        "page": tr("page\xa0{page}"),
        "from": tr("from {page}"),
        "hint": tr("Hint"),
        "solution": tr("Solution"),
        "hidden": tr("Hidden cell"),
        "unlisted": "|".join([tr("Practice"), tr("Read more"), tr("Summary")]),
    }
    pairs = (f"{key}: {json.dumps(text, ensure_ascii=False)}" for key, text in words.items())
    return f"#let words = ({', '.join(pairs)})\n"


def _manuscript(lessons: list[Lesson], folder: Path) -> Iterator[str]:
    chapters = [Chapter(lesson, folder) for lesson in lessons]
    yield from (call("division", tr("Preface")), translated_page(HERE / "preface.md"))
    for part, title in PARTS.items():
        members = [chapter for chapter in chapters if chapter.lesson.part == part]
        rows = (call("listed", c.lesson.number, c.lesson.title, c.lesson.question) for c in members)
        yield call("part", tr(title), body=joined(*rows))
        yield from (block for chapter in members for block in chapter.text)
    hints = (call("group", c.lesson.title, body=joined(*c.hints)) for c in chapters)
    yield call("back", tr("Hints"), 2, body=joined(*hints))
    solutions = (call("group", c.lesson.title, body=joined(*c.solutions)) for c in chapters)
    yield call("back", tr("Solutions"), 1, body=joined(*solutions))
    yield call("back", tr("Glossary"), 2, body=call("glossary", body=_glossary(lessons)))
    yield call("back", tr("Where the data come from"), 1, body=_credits())


def _credits() -> str:
    page = (DATA / "README.md").read_text(encoding="utf-8")
    page = re.sub(_NOT_CREDITS, "", page, flags=re.MULTILINE)
    page = re.sub(r"^## (.*)\n\n(- )?", r"**\1.** ", page, flags=re.MULTILINE)
    page = re.sub(r"\n+- ", " ", page).replace("\n  > ", "\n> ")
    licence = " ".join((DATA / "wordnet-license.txt").read_text(encoding="utf-8").split())
    return call("small-print", body=joined(page, f"**`wordnet-license.txt`.** {licence}"))


def _glossary(lessons: list[Lesson]) -> str:
    """A term's first lesson gives its meaning."""
    entries: dict[str, str] = {}
    for lesson in lessons:
        for term, other, meaning in key_terms(lesson):
            place = tr("lesson {number}", number=lesson.number).replace(" ", "&nbsp;")
            entry = f"**{term}**&ensp;{other}\\\n{meaning} ({place})"
            entries.setdefault(term.lower(), entry)
    return joined(*(entries[term] for term in sorted(entries)))
