"""`check`: find the exercise, judge the answer, and remember the mistakes made on it."""

from collections.abc import Iterator
from difflib import get_close_matches
from itertools import chain

from course_lib.exercises.compare import is_blank
from course_lib.exercises.drills import lesson_of
from course_lib.exercises.exercise import Exercise, Finding
from course_lib.exercises.history import history, remember
from course_lib.exercises.loading import load
from course_lib.exercises.practice import Problem
from course_lib.exercises.records import Attempt
from course_lib.exercises.slots import Receipt, Slot
from course_lib.exercises.verdict import Verdict
from course_lib.exercises.watchdog import Stopped, is_watched, watched
from course_lib.inputs import InputError
from course_lib.language import tr
from course_lib.locations import EXERCISES

latest_verdicts: dict[str, Verdict] = {}


def check(name: str | Exercise | Problem, answer: object) -> Verdict:
    """Judge an answer, and say which known mistake it makes, if any.

    `name` is the name of one of the course's exercises, a problem from `practice`, or an exercise
    of your own.
    """
    exercise = as_exercise(name)
    if is_blank(answer):
        finding = Finding("blank", tr("Replace `...` with your answer, and run this cell again."))
    else:
        try:
            with watched(type(exercise).judge):
                finding = exercise.judge(answer)
        except Stopped as stop:
            if is_watched():  # by `%%exercise`, which can show the learner's line
                raise
            finding = Finding("wrong", stop.advice(), "never-finishes")
    return verdict_on(exercise, finding)


def verdict_on(exercise: Exercise, finding: Finding) -> Verdict:
    verdict = (
        Receipt.of(exercise, finding) if isinstance(exercise, Slot) else _judged(exercise, finding)
    )
    latest_verdicts[exercise.name] = verdict
    return verdict


def as_exercise(given: object) -> Exercise:
    """From an exercise, a problem that holds one, or the name of one of the course's."""
    inner = getattr(given, "exercise", given)
    if isinstance(inner, Exercise) and not inner.name:
        raise InputError(
            "The exercise has no name, which its verdicts are kept under. Give it one."
        )
    return inner if isinstance(inner, Exercise) else find_exercise(given)


def _judged(exercise: Exercise, finding: Finding) -> Verdict:
    kind, slips = _kind_of(exercise), (finding.mistake,) if finding.mistake else ()
    told = {each.name: each.explanation for each in exercise.mistakes if each.name in slips}
    solved = (str(exercise.seed),) if finding.status == "right" and kind == "drill" else ()
    attempt = remember(Attempt(exercise.name, finding.status, slips, kind, told, solved))
    drills = [
        each for each in history().values() if each.kind == kind == "drill" and each.was_tried
    ]
    attempts = (attempt, *(each for each in drills if each is not attempt))
    return Verdict(
        exercise, finding.status, finding.message, finding.mistake, attempt.mistakes, attempts
    )


def _kind_of(exercise: Exercise) -> str:
    if not lesson_of(exercise.name):
        return "own"
    if exercise.seed is not None:
        return "drill"
    listed = all_exercises(mentioning=f'name="{exercise.name}"')
    return "lesson" if any(each is exercise for _, each in listed) else "own"


def all_exercises(mentioning: str = "") -> Iterator[tuple[str, Exercise]]:
    """Each exercise with its lesson's number, such as "03". A lesson is loaded when reached.

    One whose module does not hold the text `mentioning` is passed over.
    """
    for path in sorted(EXERCISES.glob("lesson??.py")):
        if mentioning in path.read_text(encoding="utf-8"):
            for exercise in load(path.stem).EXERCISES:
                yield path.stem.removeprefix("lesson"), exercise


def find_exercise(name: object) -> Exercise:
    """Looks first in the lesson that names it, since some others are slow to load."""
    if not isinstance(name, str):
        raise InputError("The exercise, or its name, comes first: check('its-name', your_answer).")
    for _, exercise in chain(all_exercises(mentioning=f'name="{name}"'), all_exercises()):
        if exercise.name == name:
            return exercise
    names = [exercise.name for _, exercise in all_exercises()]
    (nearest,) = get_close_matches(name, names, n=1, cutoff=0)
    raise InputError(
        "There is no exercise {name!r}. The nearest name is {nearest!r}.",
        name=name,
        nearest=nearest,
    )
