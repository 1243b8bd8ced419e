"""The site's pages that are gathered from the lessons and the library."""

import re
from collections import defaultdict
from inspect import Signature, getattr_static, signature

import nbformat

import course_lib as cl
from course_lib import datasets, exercises, figures, widgets
from course_lib.classroom.folds import hide_results
from course_lib.classroom.lessons import PARTS, Lesson, in_part
from course_lib.classroom.site.boxes import add_answer_boxes
from course_lib.classroom.site.colab import FOLDER as COLAB
from course_lib.classroom.site.terms import key_terms, label_of, mark_terms
from course_lib.language import ENGLISH, current_language, tr
from course_lib.results import Result

MANUAL = ("docs/learning", "docs/library", "docs/your-data", "docs/performance", "data/README")
GUIDES = ("docs/teaching", "docs/semester", "docs/homework", "docs/authoring")


def home_page(lessons: list[Lesson]) -> str:
    parts = {part: in_part(part, lessons) for part in PARTS}
    page = [
        "# Fewer Dimensions",
        tr(
            "A course on dimensionality reduction, for anyone with a little Python and school "
            "algebra. You turn the axis by hand, see the proof verified, and write the method "
            "yourself."
        ),
        tr(
            "On these pages you can read every lesson, move its widgets and "
            "[have your answers checked](progress.md), with nothing to install. "
            "To change the lessons' own code, [run the notebooks](docs/learning.md)."
        ),
        *[
            tr(
                "This translation was written by a language model. No native speaker has reviewed "
                "it. The lecturer's guides, the reference and the credits are in English."
            )
        ]
        * (current_language() != ENGLISH),
        f"## {tr(PARTS[1])}",
        _table_of(parts[1]),
        f"## {tr(PARTS[2])}",
        tr(
            "Part one is complete without these. Take any of them, after the lessons that it needs."
        ),
        _table_of(parts[2]),
        *(
            _contents(tr(PARTS[part]), [f"notebooks/{lesson.name}" for lesson in members])
            for part, members in parts.items()
        ),
        _contents(tr("Look up"), ["progress", "glossary", "reference", *MANUAL, "licences"]),
        _contents(tr("Teaching"), [*GUIDES, *(f"notes/{lesson.name}" for lesson in lessons)]),
    ]
    return "\n\n".join(page) + "\n"


def _table_of(lessons: list[Lesson]) -> str:
    rows = [
        f"| [{lesson.title}](notebooks/{lesson.name}.ipynb) | {lesson.question} "
        f"| {', '.join(lesson.needs)} "
        f'| <a href="slides/{lesson.name}.html">{tr("slides")}</a>,&nbsp;'
        f"[{tr('notes')}](notes/{lesson.name}.md) |"
        for lesson in lessons
    ]
    head = tr("| Lesson | Its question | Needs | To teach it |")
    return "\n".join([head, "|:--" * 4 + "|", *rows])


def lesson_page(lesson: Lesson, has_python: bool = False, for_colab: bool = False) -> str:
    """The notebook that was run, with links under its title and no plea to run a cell."""
    page = nbformat.from_dict(lesson.notebook)
    title, _, rest = page.cells[0].source.partition("\n")
    page.cells[0].source = f"{title}\n\n{_links(lesson, for_colab)}\n{rest}"
    hide_results(page.cells)
    mark_terms(page.cells, lesson)
    add_answer_boxes(page.cells, lesson, has_python)
    for cell in page.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"\(00_\w+\.ipynb#[^)]+\)", "(../index.md)", cell.source)
            # Sphinx allows no rule at the end of a section.
            cell.source = re.sub(r"^---$", "<hr>", cell.source, flags=re.MULTILINE)
    return str(nbformat.writes(page))


def _links(lesson: Lesson, for_colab: bool) -> str:
    colab = (
        f'<a href="../{COLAB}/{lesson.file}" download>{tr("Download it for Colab")}</a> '
        f'(<a href="../docs/learning.html#on-colab">{tr("how")}</a>)'
    )
    links = [
        f'<a href="../downloads/{lesson.file}" download>{tr("Download the notebook")}</a>',
        *([colab] if for_colab else []),
        f'<a href="../slides/{lesson.name}.html">{tr("Slides")}</a>',
        f'<a href="../notes/{lesson.name}.html">{tr("Lecture notes")}</a>',
    ]
    return f'<p class="fd-links">{" · ".join(links)}</p>'


def glossary_page(lessons: list[Lesson]) -> str:
    """Every lesson's key terms in one list. A term's first lesson gives its meaning."""
    entries: dict[str, str] = {}
    places: defaultdict[str, list[str]] = defaultdict(list)
    code = "ko" if current_language() == ENGLISH else ENGLISH  # of each term's other name
    for lesson in lessons:
        for term, other, meaning in key_terms(lesson):
            names = f'**{term}**<br><span lang="{code}">{other}</span>'
            entries.setdefault(term, f"| {names} | {meaning}")
            places[term].append(f"[{lesson.number}](#{label_of(term, other, lesson)})")
    rows = [f"{entries[t]} ({', '.join(places[t])}) |" for t in sorted(entries, key=str.lower)]
    head = [tr("| Term, and its Korean | Meaning, and its lessons |"), "|:--|:--|"]
    return f"# {tr('Glossary')}\n\n" + "\n".join([*head, *rows]) + "\n"


def reference_page() -> str:
    """The public names, for Sphinx's autodoc to describe from their docstrings."""
    methods = [name for name in dir(cl) if name not in (*widgets.__all__, "datasets", "figures")]
    results = [f"{kind.__module__}::{kind.__name__}" for kind in _kinds_of(Result)]
    sections = {
        "Methods and tools": [_describe(cl, name) for name in sorted(methods, key=str.lower)],
        "Results": [
            f".. autoclass:: {name}()\n   :members:\n   :undoc-members:" for name in results
        ],
        "Widgets": [_describe(cl, name) for name in widgets.__all__],
        "Figures": [_describe(figures, name) for name in dir(figures)],
        "Writing exercises": [_describe(exercises, name) for name in dir(exercises)],
        "Data sets": [f".. automodule:: {datasets.__name__}\n   :members:"],
    }
    page = [
        "Reference\n=========",
        "The lessons shorten `course_lib` to `cl`.",
    ]
    for title, entries in sections.items():
        page += [f"{title}\n{'-' * len(title)}", *entries]
    return "\n\n".join(page) + "\n"


def _describe(module: object, name: str) -> str:
    path = f"{vars(module)['__name__']}.{name}"
    member = getattr(module, name)
    if not isinstance(member, type):
        return f".. autofunction:: {path}"
    # Autodoc would read a widget's arguments from traitlets' `__new__`, which takes anything.
    _, *parameters = signature(getattr_static(member, "__init__")).parameters.values()
    named = [p.replace(annotation=p.empty) for p in parameters if p.name not in ("args", "kwargs")]
    # A function as a default would show as an address, and autodoc would take it for a method.
    hidden = [p.name for p in named if callable(p.default) and p.default is not p.empty]
    shown = Signature([p.replace(default=...) if p.name in hidden else p for p in named])
    members = f":members:\n   :exclude-members: {', '.join(['summary', *hidden])}"
    return f".. autoclass:: {path}{str(shown).replace('=Ellipsis', '=...')}\n   {members}"


def _kinds_of(base: type[object]) -> list[type[object]]:
    return [kind for child in base.__subclasses__() for kind in (child, *_kinds_of(child))]


def _contents(caption: str, names: list[str]) -> str:
    return "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", "", *names, "```"])
