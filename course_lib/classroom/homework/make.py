"""`course homework make`: each student's notebook, with no solution and no key."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_lib.classroom.homework.spec import Homework, Question, brief, translated
from course_lib.classroom.lessons import KERNEL
from course_lib.classroom.roster import Student
from course_lib.classroom.translation.edition import language_line
from course_lib.exercises.functions import FunctionExercise
from course_lib.exercises.packing import pack, unpack
from course_lib.exercises.records import METADATA_KEY, as_damage
from course_lib.exercises.values import ValueExercise
from course_lib.exercises.verdict import code_block
from course_lib.inputs import InputError
from course_lib.language import ENGLISH, current_language, file_suffix, tr, tr_later

HOMEWORK_FORMAT = 1
HOW = tr_later("""\
This notebook is yours alone: your numbers differ from other students'.

1. Run the next cell. Then put each answer in place of its `...`, and run that cell. It says \
whether your answer was **recorded**, but not whether it is right.
2. When you have finished, choose **Run → Run All Cells**, and check that every question says \
"Recorded".
3. **Save**, and hand in this file. Do not clear its outputs, because they hold your answers.""")


def make(homework: Homework, roster: Sequence[Student], out: Path) -> int:
    """Write the notebooks that the folder lacks, and return how many. It is all of them or none."""
    slug = re.sub(r"\W+", "-", homework.title.lower()).strip("-")[:40]
    papers = {student: homework.paper(student.id) for student in roster}
    paths = {
        student: out / f"{slug}_{student.file_stem}{file_suffix()}.ipynb" for student in roster
    }
    new = [student for student in roster if not os.path.lexists(paths[student])]
    for student in roster:
        if student not in new and _stamps_in(paths[student]) != [q.stamp for q in papers[student]]:
            raise InputError(
                f"{paths[student]} is in the way, and has other questions. Nothing was written. "
                "Name a new folder."
            )
    texts = {paths[student]: _notebook(homework, student, papers[student]) for student in new}
    out.mkdir(parents=True, exist_ok=True)
    for path, text in texts.items():
        draft = path.with_name(f".{path.name}.{os.getpid()}")  # it arrives whole, or never
        try:
            draft.write_text(text, encoding="utf-8")
            draft.rename(path)
        finally:
            draft.unlink(missing_ok=True)
    return len(new)


def _stamps_in(path: Path) -> Any:
    try:
        with as_damage():
            return json.loads(path.read_bytes())["metadata"][METADATA_KEY]["stamps"]
    except InputError:
        return None


def _notebook(homework: Homework, student: Student, paper: list[Question]) -> str:
    paper, code = [question.translated() for question in paper], current_language()
    total = tr("{points} in all.", points=_points(sum(question.points for question in paper)))
    due = tr("Due: {due:%Y-%m-%d %H:%M} (UTC{due:%z}).", due=homework.due) if homework.due else ""
    top = [
        f"# {translated(homework.title)}",
        code_block(str(student)),
        f"{total} {due}",
        translated(homework.instructions.strip()),
        tr(HOW),
    ]
    setup = [
        tr("# Run this cell first, and leave it as it is."),
        "import numpy as np",
        "",
        "import course_lib as cl",
    ]
    setup += ["from course_lib.exercises import Slot", ""] + [language_line()] * (code != ENGLISH)
    setup += [_slot(student, question) for question in paper]
    cells = [new_markdown_cell("\n\n".join(filter(None, top)))]
    cells.append(new_code_cell("\n".join(setup), metadata={"jupyter": {"source_hidden": True}}))
    for number, question in enumerate(paper, start=1):
        heading = f"## {tr('Question {number}', number=number)} ({_points(question.points)})"
        parts = [heading, question.exercise.question, _picture(question)]
        cells.append(new_markdown_cell("\n\n".join(filter(None, parts))))
        cells.append(new_code_cell(_answer_cell(question), metadata={"tags": ["raises-exception"]}))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    record = {"format": HOMEWORK_FORMAT, "homework": homework.title, "student": student.id}
    record |= {} if code == ENGLISH else {"language": code}
    metadata = {"kernelspec": KERNEL, METADATA_KEY: record | {"stamps": [q.stamp for q in paper]}}
    return f"{nbformat.writes(new_notebook(cells=cells, metadata=metadata))}\n"


def _points(points: float) -> str:
    return tr("{points:g} point{s}", points=points, s="s" * (points != 1))


def _slot(student: Student, question: Question) -> str:
    exercise = question.exercise
    fields = {"name": question.name, "student": student.id, "stamp": question.stamp}
    try:
        if isinstance(exercise, FunctionExercise):
            fields["probes"] = pack(list(exercise.probes))
            pairs = zip(unpack(fields["probes"]), exercise.expected, strict=True)
            survives = all(
                exercise.same(unpack(pack(exercise.solution(*p.values()))), right)
                for p, right in pairs
            )
        else:
            fields["form"] = tr("as the question asks")
            if isinstance(exercise, ValueExercise):
                fields["form"] = exercise.form_in_words()
            survives = exercise.judge(unpack(pack(exercise.solution))).status == "right"
    except Exception:  # a lecturer's own solution may raise anything
        survives = False
    if not survives:
        raise InputError(
            f"The answer to {question.name}, {exercise.name}, cannot be recorded. Answers and "
            "probes must be numbers, text, or lists or arrays of them: no formula or DataFrame."
        )
    return (
        f"{question.name} = Slot({', '.join(f'{key}={value!r}' for key, value in fields.items())})"
    )


def _picture(question: Question) -> str:
    if question.exercise.picture is None:
        return ""
    from course_lib.figures.output import as_html, take_figure

    try:
        alt = question.exercise.picture()
        if not isinstance(alt, str):
            raise TypeError("it must return its alt text")
        return as_html(take_figure(), alt)
    except Exception as error:  # a lecturer's own may raise anything
        raise InputError(f"The picture of {question.name} failed: {brief(error)}") from None


def _answer_cell(question: Question) -> str:
    exercise, body, answer = question.exercise, "answer = ...\n", "answer"
    if isinstance(exercise, FunctionExercise):
        answer = "my_function"
        comment = tr("# your code")
        body = f"def {answer}({', '.join(exercise.probes[0])}):\n    ...  {comment}\n\n"
    return f"%%exercise {question.name}\n{body}\ncl.check({question.name}, {answer})"
