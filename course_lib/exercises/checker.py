"""`check`: find the exercise, judge the answer, and remember the mistakes made on it."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path

from course_lib.exercises.compare import is_blank
from course_lib.exercises.exercise import Exercise, Finding
from course_lib.exercises.verdict import Verdict
from course_lib.methods.inputs import InputError

_mistakes_made: defaultdict[str, list[str]] = defaultdict(list)


def check(name: str, answer: object) -> Verdict:
    """Judge an answer to the named exercise, and say which known mistake it makes, if any."""
    exercise = _find(name)
    if is_blank(answer):
        finding = Finding("blank", "Replace `...` with your answer, and run this cell again.")
    else:
        finding = exercise.judge(answer)
    made = _mistakes_made[name]
    if finding.mistake and finding.mistake not in made:
        made.append(finding.mistake)
    return Verdict(exercise, finding.status, finding.message, finding.mistake, tuple(made))


def all_exercises() -> Iterator[tuple[str, Exercise]]:
    """Each exercise with its lesson's number, such as "03". A lesson is loaded when reached."""
    for module in sorted(path.stem for path in Path(__file__).parent.glob("lesson??.py")):
        for exercise in import_module(f"{__package__}.{module}").EXERCISES:
            yield module.removeprefix("lesson"), exercise


def _find(name: object) -> Exercise:
    if not isinstance(name, str):
        raise InputError("The exercise's name comes first: check('its-name', your_answer).")
    for _, exercise in all_exercises():
        if exercise.name == name:
            return exercise
    names = [exercise.name for _, exercise in all_exercises()]
    (nearest,) = get_close_matches(name, names, n=1, cutoff=0)
    raise InputError(f"There is no exercise {name!r}. The nearest name is {nearest!r}.")
