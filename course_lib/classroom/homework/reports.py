"""What marking writes: a CSV to import, the details, and a page for each student."""

from collections.abc import Iterator
from html import escape

import pandas as pd

from course_lib.classroom.homework.marking import Marked
from course_lib.classroom.homework.spec import Homework, translated
from course_lib.classroom.markup import MARKDOWN
from course_lib.exercises.verdict import code_block, sketch
from course_lib.language import current_language, speaking, tr, tr_later
from course_lib.tables.export import csv_bytes, unused_name

_HEADLINES = {"right": tr_later("✓ Right."), "wrong": tr_later("✗ Not right."), "blank": "○"}
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em }
pre { background: #f4f4f4; padding: .6em; white-space: pre-wrap; overflow-wrap: anywhere }
td, th { padding: .1em .8em; border-bottom: 1px solid #ccc } table { border-collapse: collapse }
.verdict { border-left: 6px solid grey; padding: .1em .8em; background: #80808018 }
.right { border-color: #009e73; background: #009e7320 }
.wrong { border-color: #d55e00; background: #d55e0020 }"""


def files_for(homework: Homework, results: list[Marked]) -> Iterator[tuple[str, bytes]]:
    yield "marks.csv", _marks(homework, results)
    yield "details.csv", _details(results)
    for result in results:
        if result.script and result.findings:
            with speaking(result.script.language):
                page = _feedback(homework, result)
            yield f"feedback/{result.student.file_stem}.html", page.encode(errors="replace")


def _marks(homework: Homework, results: list[Marked]) -> bytes:
    """In the columns that Canvas demands. Moodle asks which of them to use."""
    rows = []
    for result in results:
        student, cells = result.student, result.student.cells
        # Canvas takes ID for its own number, so only a roster that came from Canvas fills it.
        ids = [cells.get(key, "") for key in ("id", "sisuserid", "sisloginid", "section")]
        if not {"student", "id", "section"} <= cells.keys():
            ids = ["", student.id, "", ""]
        rows.append([student.name, *ids, _number(result.total)])
    columns = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    table = pd.DataFrame(rows, columns=[*columns, unused_name(homework.title, columns)])
    return csv_bytes(table.set_index("Student"), "Student")


def _details(results: list[Marked]) -> bytes:
    rows = []
    for result in results:
        row = {"id": result.student.id, "name": result.student.name, "total": _number(result.total)}
        for number, points in enumerate(result.points, start=1):
            found = result.findings[number - 1]
            row |= {
                f"Q{number}": _number(points),
                f"Q{number} verdict": found.mistake or found.status,
            }
        rows.append(row | {"file": result.script.place if result.script else ""})
    table = pd.DataFrame(sorted(rows, key=len)[-1:] + rows).iloc[1:].set_index("id")
    return csv_bytes(table.assign(notes=[" ".join(result.notes) for result in results]), "id")


def _number(points: float | None) -> str:
    return "" if points is None else f"{points:g}"


def _feedback(homework: Homework, result: Marked) -> str:
    """It names no other student, and says nothing of copying or of lateness."""
    most, title = sum(each.points for each in result.paper), escape(translated(homework.title))
    score = tr("{points:g} of {most:g} points", points=result.total, most=most)
    body = [f"<h1>{title}</h1><p>{escape(str(result.student))}: <b>{score}</b></p>"]
    parts = zip(result.paper, result.answers, result.findings, result.points, strict=True)
    for number, (question, answer, found, points) in enumerate(parts, start=1):
        exercise = question.exercise
        text = exercise.question
        text += f"\n\n*{tr('Its picture is in your notebook.')}*" * bool(exercise.picture)
        if (
            found.status != "blank"
            and not callable(exercise.solution)
            and "```" not in found.message
        ):
            text += f"\n\n{tr('You answered:')}\n\n{code_block(sketch(answer))}"
        name = f" (`{found.mistake}`)" if found.mistake else ""
        verdict = MARKDOWN.render(f"**{tr(_HEADLINES[found.status])}**{name} {found.message}")
        earned = tr("{points:g} of {most:g}", points=points, most=question.points)
        body.append(f"<h2>{tr('Question {number}', number=number)}: {earned}</h2>")
        body += [MARKDOWN.render(text), f'<div class="verdict {found.status}">{verdict}</div>']
        if found.status != "right" and (exercise.worked or not callable(exercise.solution)):
            worked = exercise.worked.strip() or sketch(exercise.solution)
            body.append(MARKDOWN.render(f"{tr('A solution:')}\n\n{code_block(worked)}"))
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    head += f"<title>{title}</title><style>{_STYLE}</style>"
    return f'<!doctype html><html lang="{current_language()}">{head}{"".join(body)}</html>'
