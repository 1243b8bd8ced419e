"""A lecturer's file of questions, and each student's own version of them."""

import hmac
import re
import runpy
import traceback
from dataclasses import dataclass, replace
from datetime import datetime
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from course_lib.exercises.drills import Drill, find_drill, lesson_of
from course_lib.exercises.exercise import Exercise
from course_lib.exercises.functions import FunctionExercise
from course_lib.exercises.packing import pack
from course_lib.inputs import InputError
from course_lib.language import ENGLISH, catalogue, current_language, speaking

SHORTEST_SECRET = 12
TRIAL_STUDENTS = 8
PUBLIC_SECRET = "replace this with words of your own"
_OPTIONAL = {"DUE": r"due(_?(date|time|at))?|deadline", "INSTRUCTIONS": "instructions?"}


@dataclass(frozen=True)
class Question:
    """One student's version of a question."""

    name: str
    exercise: Exercise
    points: float
    stamp: str
    """The same in every language."""
    _drill: Drill

    def translated(self) -> "Question":
        """With the same numbers, in the current language. A lecturer's own drill stays as it is."""
        is_ours = getattr(self._drill.make, "__module__", "").startswith("course_lib.exercises.")
        if current_language() == ENGLISH or not is_ours:
            return self
        seed: Any = self.exercise.seed
        return replace(self, exercise=find_drill(self._drill.name).draw(seed))


@dataclass(frozen=True)
class Homework:
    title: str
    secret: str
    questions: list[tuple[Drill, float]]
    instructions: str
    due: datetime | None

    def paper(self, student: str) -> list[Question]:
        return [self.question(student, index) for index in range(len(self.questions))]

    @speaking(ENGLISH)
    def question(self, student: str, index: int) -> Question:
        """Its numbers do not depend on its place, so other questions can be added around it."""
        drill, points = self.questions[index]
        repeat = sum(other.name == drill.name for other, _ in self.questions[:index])
        try:
            exercise = drill.draw(list(self._hash("numbers", student, drill.name, repeat)))
            # A key may be corrected later, unless it alone tells one picture from another.
            shown = [exercise.question, exercise.solution if exercise.picture else ""]
            if isinstance(exercise, FunctionExercise):
                shown[1] = pack([[_rounded(v) for v in p.values()] for p in exercise.probes])
        except Exception as error:
            cause = error if isinstance(error, InputError) else brief(error)
            raise InputError(f"Question {index + 1}, {drill.name}, failed: {cause}") from None
        stamp = self._hash("stamp", student, drill.name, repeat, *map(_rounded, shown)).hex()[:16]
        return Question(f"question_{index + 1}", exercise, points, stamp, drill)

    def _hash(self, *parts: object) -> bytes:
        message = "\n".join(map(str, (self.title, *parts)))
        return hmac.digest(self.secret.encode(), message.encode(), "sha256")


def translated(text: str) -> str:
    """The title or the instructions of one of the course's own homeworks."""
    code = current_language()
    return text if code == ENGLISH else catalogue(code, "homework").get(text, text)


@speaking(ENGLISH)
def read_homework(path: Path) -> Homework:
    """The file is the lecturer's own Python, and is run."""
    if not path.is_file():
        raise InputError(f"There is no file {str(path)!r}. Name the homework's Python file first.")
    try:
        return _from_names(runpy.run_path(str(path)))
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    except Exception as error:
        raise InputError(f"{path.name} does not run as Python: {brief(error, path)}") from None


def require_repeatable(homework: Homework, again: Homework) -> None:
    """Marking must draw the same numbers. `again` is a second reading of the same file."""
    for student in map(str, range(TRIAL_STUDENTS)):
        papers = (each.paper(student) for each in (homework, homework, again))
        for number, versions in enumerate(zip(*papers, strict=True), start=1):
            if len({question.stamp for question in versions}) > 1:
                raise InputError(
                    f"Question {number} comes out differently each time, so it could not be "
                    "marked. Take every random number from the drill's own rng."
                )


def _from_names(names: dict[str, Any]) -> Homework:
    title, secret, listed = (names.get(name) for name in ("TITLE", "SECRET", "QUESTIONS"))
    if not (isinstance(title, str) and title.strip() and title.isprintable()):
        raise InputError('Give it a title of one line, as in TITLE = "Homework 1".')
    if not isinstance(secret, str) or len(secret) < SHORTEST_SECRET:
        raise InputError(
            f"Set SECRET to a text of {SHORTEST_SECRET} or more characters of your own."
        )
    if not (isinstance(listed, list | tuple) and listed):
        raise InputError('List its questions, as in QUESTIONS = [("share-of-the-top", 2)].')
    for meant, spellings in _OPTIONAL.items():
        if meant not in names and (near := [n for n in names if re.fullmatch(spellings, n, re.I)]):
            raise InputError(f"It sets {near[0]}, which would be ignored. Call it {meant}.")
    try:
        due = datetime.fromisoformat(str(names["DUE"])).astimezone() if "DUE" in names else None
        if due and len(str(names["DUE"])) <= len("2027-03-15"):
            due = due.replace(hour=23, minute=59, second=59)
    except ValueError:
        raise InputError(
            'Write DUE like "2027-03-15 18:00", or with a zone, "…18:00+09:00".'
        ) from None
    questions = [_question(number, entry) for number, entry in enumerate(listed, start=1)]
    return Homework(title.strip(), secret, questions, str(names.get("INSTRUCTIONS", "")), due)


def _question(number: int, entry: Any) -> tuple[Drill, float]:
    source, points = entry if isinstance(entry, list | tuple) and len(entry) == 2 else (None, None)
    if not (isinstance(points, Real) and 0 <= float(points) < np.inf):
        raise InputError(f'Question {number} must be a drill and its points: ("its-name", 2).')
    if isinstance(source, str):
        if lesson_of(source, drills=False):
            raise InputError(
                f"{source!r} is a lesson's exercise, whose solution is open. Choose a drill."
            )
        source = find_drill(source)
    elif isinstance(source, Exercise):  # the same for everyone
        fixed = source

        def same_for_all(_: object) -> Exercise:
            return replace(fixed)

        source = same_for_all
    if not (isinstance(source, Drill) or callable(source)):
        raise InputError(f"Question {number} must be a drill's name, or a drill of your own.")
    return source if isinstance(source, Drill) else Drill(source), float(points)


def _rounded(value: Any) -> Any:
    """The last digits may differ between the machine that sets and the one that marks."""
    return np.round(value, 5) + 0.0 if np.asarray(value).dtype.kind == "f" else value


def brief(error: Exception, path: Path | None = None) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if path is None or frame.filename == str(path)]
    return f"{type(error).__name__}: {error}" + "".join(f" (line {f.lineno})" for f in own[-1:])
