"""What the page's worker calls. Requests and replies are JSON, and the page keeps the records."""

import json
import linecache
import pickle
import re
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import cache
from html import escape
from io import StringIO
from itertools import count
from pathlib import Path
from symtable import SymbolTable, symtable
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from course_lib.classroom.site.checking.names import Kept, restore, within_reach
from course_lib.exercises import repair, watchdog
from course_lib.exercises.answering import Room
from course_lib.exercises.checker import as_exercise
from course_lib.exercises.history import history
from course_lib.exercises.practice import Problem, practice
from course_lib.exercises.records import METADATA_KEY, work_in
from course_lib.exercises.verdict import code_block
from course_lib.language import tr, tr_later

watchdog.MOST_BYTES = 3 * 10**8  # a phone ends the whole tab before 1 GB
HURRIED_SECONDS = 0.03
ABSENT = "pandas|scipy|sympy|sklearn|matplotlib|IPython|ipywidgets|anywidget|traitlets|narwhals|PIL"
NEEDS_NOTEBOOK = tr_later(
    "Your code uses `{name}`, which only the notebook has. Here you have NumPy, and the lesson's "
    "plain arrays and functions. Write it with those, or download the notebook."
)
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.use(dollarmath_plugin, renderer=lambda formula, _: rf"\({escape(formula)}\)")
_room, _cells = Room({}, print), count()


def reply(request: str) -> str:
    asked = json.loads(request)
    return json.dumps(_check(**asked) if "code" in asked else _draw(**asked))


@cache
def _stored(lesson: str) -> Any:
    return pickle.loads(Path(f"{lesson}.pickle").read_bytes())


def _draw(lesson: str, seed: int) -> dict[str, Any]:
    """The first problem from that seed on that can be shown here."""
    while True:
        with suppress(ImportError):
            exercise = practice(lesson, seed).exercise
            question, solution, picture = _stored(lesson)["pictures"].get(seed, ("", None, ""))
            # NumPy does not promise that two of its versions draw the same numbers.
            is_same = question == exercise.question and exercise.judge(solution).status == "right"
            if is_same or not exercise.picture:
                break
        seed += 1
    texts = {
        "question": repr(Problem(exercise)),
        "hint": exercise.hint,
        "solution": code_block(exercise.worked.strip(), "python"),
    }
    shown = {part: _MARKDOWN.render(text) for part, text in texts.items()}
    return shown | {"seed": seed, "question": shown["question"] + picture}


def _check(
    lesson: str, name: str, seed: int, code: str, records: list[Any], hurry: bool = False
) -> dict[str, Any]:
    kept: Kept = _stored(lesson)["names"][name]
    # Functions come last, since a default argument may be one of the others.
    wanted = sorted(within_reach(code, kept), key=lambda each: kept[each][0] == "run")
    lacking = {each for each in wanted if not restore(each, kept, _room.names)}
    if name == "problem":
        _room.names[name] = _problem(lesson, seed)
    exercise = as_exercise(_room.names[name] if name == "problem" else name)
    if used := lacking & _read_from_outside(code, kept):
        return {"message": _MARKDOWN.render(tr(NEEDS_NOTEBOOK, name=min(used)))}
    history().clear()
    outputs = [{"metadata": {METADATA_KEY: record}} for record in records]
    history().update(work_in({"cells": [{"outputs": outputs}]}))
    filename = f"<answer {next(_cells)}>"  # the checker reads a function's source by this
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    repair.allowance = repair.Allowance(HURRIED_SECONDS if hurry else repair.MOST_SECONDS)
    with redirect_stdout(StringIO()) as printed, redirect_stderr(printed):
        verdict = _room.answer(exercise, code, filename)
    if absent := re.search(rf"No module named '({ABSENT})\b", verdict.message):
        return {"message": _MARKDOWN.render(tr(NEEDS_NOTEBOOK, name=absent[1]))}
    sign, _, headline = verdict._look()
    return {
        "status": verdict.status,
        "message": _MARKDOWN.render(f"**{sign} {headline}** {verdict.message}"),
        "printed": printed.getvalue(),
        "record": history()[exercise.name].as_record(),
        "unfinished": hurry and repair.allowance.ran_out,
    }


@cache
def _problem(lesson: str, seed: int) -> Problem:
    return practice(lesson, seed)


def _read_from_outside(code: str, kept: Kept) -> set[str]:
    """The names that the code, or a lesson's function that it calls, reads and does not make."""
    try:
        top = symtable(code, "answer", "exec")
    except (SyntaxError, ValueError):
        return set()
    read = _globals_in(top) - {each.get_name() for each in top.get_symbols() if each.is_local()}
    called = [kept[name][1] for name in read if name in kept and kept[name][0] == "run"]
    return read.union(*(_globals_in(symtable(source, "lesson", "exec")) for source in called))


def _globals_in(table: SymbolTable) -> set[str]:
    here = {each.get_name() for each in table.get_symbols() if each.is_global()}
    return here.union(*map(_globals_in, table.get_children()))
