"""Running a cell with an answer in it, in a notebook or on the site, to end in a verdict."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from traceback import extract_tb
from typing import Any

from course_lib.exercises.checker import check, latest_verdicts, verdict_on
from course_lib.exercises.copies import lent
from course_lib.exercises.exercise import Exercise, Finding
from course_lib.exercises.values import ChoiceExercise
from course_lib.exercises.verdict import Verdict, code_block
from course_lib.exercises.watchdog import Stopped, watched
from course_lib.language import tr


@dataclass
class Room:
    """Where an answer runs, on a copy of the lesson's `names`."""

    names: dict[str, Any]
    show: Callable[[object], object]
    as_python: Callable[[str], str] = str
    own: dict[str, str] = field(default_factory=dict)
    """Each name that an answer has made, and no other cell has taken since, with its exercise."""

    def answer(self, exercise: Exercise, cell: str, filename: str) -> Verdict:
        latest_verdicts.pop(exercise.name, None)
        with lent(self.names, cell, self.own, exercise.name):
            # What an earlier attempt or exercise left behind must not be judged.
            for name in ["answer", *(name for name in self.own if self.own[name] == exercise.name)]:
                self.names.pop(name, None)
            try:
                with watched(Room._attempt):
                    self._attempt(exercise, ast.parse(self.as_python(cell), filename), filename)
            except BaseException as error:
                slip = "never-finishes" if isinstance(error, Stopped) else None
                message = _explain(error, exercise, cell, filename)
                return verdict_on(exercise, Finding("wrong", message, slip))
        return latest_verdicts[exercise.name]

    def _attempt(self, exercise: Exercise, tree: ast.Module, filename: str) -> None:
        """Run the cell as a notebook would. If it has lost its `check`, look for the answer."""
        names, last = self.names, tree.body[-1] if tree.body else None
        statements = tree.body[:-1] if isinstance(last, ast.Expr) else tree.body
        exec(compile(ast.Module(statements, []), filename, "exec"), names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), filename, "eval"), names)
            if value is not None and value is not latest_verdicts.get(exercise.name):
                self.show(value)
        if exercise.name not in latest_verdicts:
            made = [names[node.name] for node in tree.body if isinstance(node, ast.FunctionDef)]
            check(exercise, names.get("answer", made[-1] if made else None))


def _wants_a_letter(exercise: Exercise) -> bool:
    return getattr(exercise, "form", "") in (ChoiceExercise.form, tr(ChoiceExercise.form))


def _explain(error: BaseException, exercise: Exercise, cell: str, filename: str) -> str:
    """What went wrong, with the learner's own line."""
    numbers = [at.lineno for at in extract_tb(error.__traceback__) if at.filename == filename]
    cause, advice = f"{type(error).__name__}: {error}", tr("Your code raised an error.")
    if isinstance(error, SyntaxError):
        numbers = numbers or [error.lineno]
        cause = f"{type(error).__name__}: {error.msg}"
        advice = tr(
            "Python cannot read this. Check the brackets, quotes and spaces at the line's start."
        )
    elif isinstance(error, Stopped):
        cause, advice = "", error.advice()
    elif isinstance(error, KeyboardInterrupt):
        cause, advice = "", tr("You stopped your code before it finished.")
    elif isinstance(error, NameError) and error.name == "answer":
        advice = tr("Give your result the name `answer`, as in `answer = 5`.")
    elif isinstance(error, NameError) and _wants_a_letter(exercise):
        advice = tr('Put your letter in quotes, as in `answer = "a"`.')
    elif isinstance(error, NameError):
        advice = tr(
            "Python does not know a name. Check its spelling, and run the cells above first."
        )
    lines = dict(enumerate(cell.split("\n"), start=1))
    places = [
        tr("line {number}: {code}", number=at, code=lines[at].strip()[:200])
        for at in numbers
        if at and at in lines
    ]
    return "\n\n".join([advice, code_block("\n".join([*places[-1:], cause[:1500]]).strip())])
