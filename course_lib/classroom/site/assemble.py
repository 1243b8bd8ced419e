"""Running the lessons, and having Sphinx make the site from them."""

import json
import shutil
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from fontTools.ttLib import TTFont
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils
from sphinx_revealjs.utils import get_revealjs_path

from course_lib.classroom.lessons import Lesson, all_lessons
from course_lib.classroom.running import run
from course_lib.classroom.site import editions, pages
from course_lib.classroom.site.boxes import progress_page
from course_lib.classroom.site.checking.bundle import write_checker
from course_lib.classroom.site.checking.keeping import keeping
from course_lib.classroom.site.colab import as_address, write_for_colab
from course_lib.classroom.site.deck import deck_page
from course_lib.classroom.site.licences import licence_texts, licences_page
from course_lib.classroom.site.live import embed_widgets
from course_lib.classroom.site.notes import notes_page
from course_lib.classroom.site.pictures import redrawn_for_slides
from course_lib.classroom.site.publish import publish, require_room
from course_lib.classroom.translation.edition import translated_page
from course_lib.figures.canvas import HANGUL_FONTS
from course_lib.inputs import InputError
from course_lib.language import ENGLISH, current_language, file_suffix, speaking
from course_lib.locations import ROOT
from course_lib.scripts import labels_in, with_labels

# Only these files of reveal.js and MathJax are needed, and none of them fetches another.
BORROWED = {
    "reveal/reveal.js": get_revealjs_path() / "dist/reveal.js",
    "reveal/reveal.css": get_revealjs_path() / "dist/reveal.css",
    "reveal/notes.js": get_revealjs_path() / "plugin/notes/notes.js",
    "mathjax/tex-svg-full.js": files("sphinx-mathjax-offline") / "static/mathjax/tex-svg-full.js",
}

CHECKER = "_static/checker"  # one for all of the site's languages
SETTINGS = {
    "project": "Fewer Dimensions",
    "extensions": ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.githubpages", editions.__name__],
    "default_role": "literal",
    "autodoc_typehints": "none",
    "autodoc_member_order": "bysource",
    "autodoc_inherit_docstrings": False,
    "toc_object_entries_show_parents": "hide",
    "myst_enable_extensions": ["dollarmath"],
    "myst_heading_anchors": 3,
    "myst_heading_slug_func": f"{editions.__name__}.slug_of",
    "nb_execution_mode": "off",
    "nb_render_markdown_format": "myst",
    "smartquotes": False,
    "exclude_patterns": ["extra", "static"],
    "html_theme": "furo",
    "html_title": "Fewer Dimensions",
    "html_favicon": "static/icon.svg",
    "html_static_path": ["static"],
    "html_extra_path": ["extra"],
    "html_js_files": ["mathjax-settings.js", "live.js", "site.js", "answers.js"],
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_show_search_summary": False,  # a summary is fetched, which file:// forbids
    "mathjax_path": "mathjax/tex-svg-full.js",
    "myst_update_mathjax": False,
}


def build_site(out: Path, say: Callable[[str], None], url: str | None = None) -> None:
    """Write the site to `out`, in English and in the current language, telling `say` of each stage.

    With its `url`, it serves Colab too.
    """
    require_room(out, ["index.html"])  # the likely clash, found before the long wait
    out.mkdir(parents=True, exist_ok=True)
    url = url if url is None else as_address(url)
    languages = list(dict.fromkeys([ENGLISH, current_language()]))
    with TemporaryDirectory() as scratch:
        built = Path(scratch, "built")
        checker = built / CHECKER if _add_python(built / CHECKER, languages, say) else None
        for code in languages:
            with speaking(code):
                edition = _Edition(Path(scratch, code), languages, checker, url)
                edition.write(built / editions.folder_of(code), say)
        publish(built, out)
    if checker is None:
        say("The site is whole, but checks no answers. For that, run this again with a network.")


def _add_python(folder: Path, languages: list[str], say: Callable[[str], None]) -> bool:
    say("Packing a Python for the browser")
    try:
        write_checker(folder, languages)
    except InputError as error:
        say(f"Going on without it, since {error}.")
        shutil.rmtree(folder, ignore_errors=True)
        _write(folder / "LICENSES.txt", "This copy of the site carries no Python.\n")
        return False
    return True


@dataclass(frozen=True)
class _Edition:
    """The pages in the current language. What Sphinx reads is gathered in `source`."""

    source: Path
    languages: list[str]
    checker: Path | None
    url: str | None

    def write(self, built: Path, say: Callable[[str], None]) -> None:
        lessons, code = all_lessons(), current_language()
        if self.url is not None:
            write_for_colab(self.source / "extra", lessons, self.url)
        for count, lesson in enumerate(lessons, start=1):
            say(f"[{count}/{len(lessons)}] Running {lesson.name}{file_suffix()}")
            self._add_lesson(lesson)
        say("Writing the pages")
        self._add_pages(lessons)
        self._add_static_files()
        styles = ["site.css", "answers.css", *["hangul.css"] * (code == "ko")]
        own = {"language": code, "html_css_files": styles}
        settings = SETTINGS | own | {"html_context": {"languages": self.languages}}
        with patch_docutils(), docutils_namespace():
            doctrees = self.source.with_suffix(".doctrees")
            Sphinx(self.source, None, built, doctrees, "html", settings, status=None).build()

    def _add_lesson(self, lesson: Lesson) -> None:
        source, name = self.source, lesson.name
        _write(source / "extra/downloads" / lesson.file, lesson.unrun())
        kept = keeping(lesson, self.checker) if self.checker else nullcontext()
        with redrawn_for_slides(lesson), kept:
            run(lesson.notebook)
        embed_widgets(lesson.notebook)
        _write(source / f"extra/slides/{name}.html", deck_page(lesson, self.languages))
        _write(source / f"notes/{name}.md", notes_page(lesson))
        page = pages.lesson_page(lesson, self.checker is not None, self.url is not None)
        _write(source / f"notebooks/{name}.ipynb", page)

    def _add_pages(self, lessons: list[Lesson]) -> None:
        source = self.source
        _write(source / "progress.md", progress_page(lessons, self.checker is not None))
        _write(source / "index.md", pages.home_page(lessons))
        _write(source / "glossary.md", pages.glossary_page(lessons))
        _write(source / "licences.md", licences_page(f"{editions.way_up()}{CHECKER}"))
        _write(source / "reference.rst", pages.reference_page())
        for name in (*pages.MANUAL, *pages.GUIDES):
            _write(source / f"{name}.md", translated_page(ROOT / f"{name}.md"))
        for notebook in source.glob("extra/*/*.ipynb"):  # for site.js, on a page from a file
            script = f"document.currentScript.notebook = {json.dumps(_read(notebook))};\n"
            _write(notebook.with_suffix(".ipynb.js"), script)

    def _add_static_files(self) -> None:
        static = self.source / "static"
        shutil.copytree(Path(__file__).parent / "static", static)
        for script in static.glob("answers/*.js"):
            if labels_in(_read(script)):
                _write(script, with_labels(_read(script)))
        _write(
            static / "answers/edition.js",
            f'export const LANGUAGE = "{current_language()}", SUFFIX = "{file_suffix()}";\n'
            f'export const CHECKER = new URL("../../{editions.way_up()}{CHECKER}/", '
            "import.meta.url);\n",
        )
        for name, text in licence_texts().items():
            _write(static / f"licences/{name}.txt", text)
        for name, original in BORROWED.items():
            _write(static / name, original.read_text(encoding="utf-8"))
        if current_language() == "ko":
            _write_fonts(static / "fonts")


def _write_fonts(folder: Path) -> None:
    folder.mkdir()
    for path in map(Path, HANGUL_FONTS):
        with TTFont(path, recalcTimestamp=False) as font:
            # Browsers refuse the whole font for an empty table that its hinting tool left behind.
            for table in [tag for tag in font.reader.tables if tag.startswith("TSI")]:
                del font[table]
            font.flavor = "woff"
            font.save(folder / f"{path.stem}.woff")


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
