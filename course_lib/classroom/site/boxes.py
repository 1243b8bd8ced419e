"""A box to answer in, for each exercise of a lesson's page, and the page of what is done."""

import re
from html import escape
from itertools import pairwise

from docutils.nodes import make_id
from nbformat import NotebookNode

from course_lib.classroom.lessons import Lesson
from course_lib.classroom.site.editions import english_heading
from course_lib.exercises.checker import find_exercise
from course_lib.exercises.room import MAGIC
from course_lib.exercises.verdict import METADATA_KEY
from course_lib.language import tr, tr_later

TRY_FIRST = tr_later("Try it before you unfold these.")
NEEDS_SERVER = tr_later(
    "Answers are checked here only when the site comes from a web server, and not from a file. "
    "<code>course site OUT --serve</code> starts one."
)
NEEDS_PYTHON = tr_later(
    "This copy of the site was built without its own Python, which <code>course site</code> "
    "fetches when it has a network. So answers are checked only in the notebook."
)
NEEDS_LIBRARY = tr_later("Checking this one takes {library}, so it needs the notebook.")
NEXT_PROBLEM = tr_later("For another problem, press **Next problem**, or type a seed.")


def add_answer_boxes(cells: list[NotebookNode], lesson: Lesson, has_python: bool) -> None:
    """Each verdict gives way to a note, which answers.js turns into a box where it can."""
    extra = "sympy" * any("import sympy" in cell.source for cell in cells)
    for prose, cell in pairwise(cells):
        if has_python and "= cl.practice(" in cell.source and cell.cell_type == "code":
            prose.source = re.sub(r"(?<=\s)[A-Z가-힣][^.\n]*\.\Z", tr(NEXT_PROBLEM), prose.source)
        if not (magic := re.match(rf"{MAGIC} (.*)\n", cell.source)):
            continue
        cell.source, name = cell.source[magic.end() :], magic[1]
        if name != "problem" and (library := find_exercise(name).needs):
            marks, note = "", tr(NEEDS_LIBRARY, library=library)
        elif has_python:
            marks = f' data-lesson="{lesson.number}" data-exercise="{name}" data-extra="{extra}"'
            note = tr(NEEDS_SERVER)
        else:
            marks, note = "", tr(NEEDS_PYTHON)
        for output in cell.outputs:
            if METADATA_KEY in output.get("metadata", {}):
                folded = output.data["text/markdown"].partition("</div>\n\n")[2]
                output.data["text/markdown"] = (
                    f'<p class="fd-answer"{marks}>{tr(TRY_FIRST)} {note}</p>\n\n{folded}'
                )


def progress_page(lessons: list[Lesson], has_python: bool) -> str:
    if not has_python:
        instead = tr("There, `cl.progress()` shows what is done.")
        return f"# {tr('Your progress')}\n\n{tr(NEEDS_PYTHON)} {instead}\n"
    opening = tr(
        "Your answers are kept in this browser, and are sent nowhere. To hand them in, or to keep "
        "a copy, download them. The file is a notebook, which `course tally` and "
        "`course progress` read."
    )
    return f"""# {tr("Your progress")}

{opening}

<p class="fd-answer">{tr(NEEDS_SERVER)}</p>

<div class="fd-progress" hidden>
<form class="fd-actions"><label>{tr("Your name or id")} <input name="student" required
pattern=".*\\S.*" maxlength="80"></label><button
class="fd-submit">{tr("Download my answers")}</button>
<button name="forget" type="button">{tr("Forget them")}</button></form>
<p role="status"></p>
<table><tr><th>{tr("Lesson")}</th><th>{tr("Exercises")}</th><th>{tr("Drills solved")}</th></tr>
{"".join(map(_row, lessons))}</table>
</div>
"""


def _row(lesson: Lesson) -> str:
    page = f"notebooks/{lesson.name}.html"
    tiles = "".join(
        f'<a href="{page}#{make_id(english_heading(title))}" title="{escape(title)}" '
        f'data-key="{lesson.number}/{name}">○</a>'
        for title, name in lesson.exercises
        if not find_exercise(name).needs
    )
    return (
        f'<tr><td><a href="{page}">{escape(lesson.title)}</a></td><td>{tiles}</td>'
        f'<td data-key="{lesson.number}/problem"></td></tr>'
    )
