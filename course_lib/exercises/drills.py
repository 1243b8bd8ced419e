"""Drills: exercises that are made afresh from a random generator, with their own questions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache, partial

import numpy as np

from course_lib.exercises.exercise import Exercise
from course_lib.exercises.functions import FunctionExercise
from course_lib.exercises.loading import load
from course_lib.inputs import InputError
from course_lib.language import tr
from course_lib.locations import EXERCISES

MOST_DRAWS = 500


@dataclass(frozen=True)
class Drill:
    """Put `@Drill` above a function from a generator to an exercise that has a `question`.

    The function may return None to ask for other numbers. Its name, with hyphens, is the drill's.
    """

    make: Callable[[np.random.Generator], Exercise | None]

    @property
    def name(self) -> str:
        return self.make.__name__.replace("_", "-")

    def draw(self, seed: int | Sequence[int]) -> Exercise:
        """The first draw in which the solution and all the mistakes give different answers."""
        rng, fault = np.random.default_rng(seed), tr("The last time, it returned None.")
        for _ in range(MOST_DRAWS):
            if (exercise := self.make(rng)) is None:
                continue
            if not (isinstance(exercise, Exercise) and exercise.question):
                raise InputError(
                    "The drill {name!r} must return an exercise with a question.", name=self.name
                )
            if isinstance(exercise, FunctionExercise):  # its probes may draw on `rng` when made
                exercise = replace(exercise, make_probes=partial(list, exercise.probes))
            if not (fault := _clash(exercise)):
                return replace(exercise, name=self.name, seed=seed)
        raise InputError(
            "The drill {name!r} failed {n} times. {reason}",
            name=self.name,
            n=MOST_DRAWS,
            reason=fault,
        )


def _clash(exercise: Exercise) -> str:
    # Backwards too, since an answer is given to the first mistake that it fits.
    backwards = replace(exercise, mistakes=exercise.mistakes[::-1])
    for mistake in exercise.mistakes:
        for answer in mistake.answers:
            for found in (exercise.judge(answer), backwards.judge(answer)):
                if found.mistake != mistake.name:
                    return tr(
                        "The last time, its mistake {mistake!r} was judged {verdict}.",
                        mistake=mistake.name,
                        verdict=found.mistake or found.status,
                    )
    return ""


def all_drills(lesson: str = "??", mentioning: str = "") -> Iterator[tuple[str, Drill]]:
    """Each of the course's drills with its lesson's number. A module is loaded when reached."""
    for path in sorted(EXERCISES.glob(f"drills{lesson}.py")):
        if mentioning in path.read_text(encoding="utf-8"):
            for drill in load(path.stem).DRILLS:
                yield path.stem.removeprefix("drills"), drill


def find_drill(name: str) -> Drill:
    for _, drill in all_drills(mentioning=f"def {name.replace('-', '_')}("):
        if drill.name == name:
            return drill
    (nearest,) = get_close_matches(name, [drill.name for _, drill in all_drills()], n=1, cutoff=0)
    raise InputError(
        "There is no drill {name!r}. The nearest name is {nearest!r}.", name=name, nearest=nearest
    )


@cache
def lesson_of(name: str, drills: bool = True) -> str:
    """The number of the lesson that has this exercise or drill, or "". No module is loaded."""
    marks = {"lesson": f'name="{name}"', "drills": f"def {name.replace('-', '_')}(rng"}
    for kind in ["lesson", "drills"][: 1 + drills]:
        for path in sorted(EXERCISES.glob(f"{kind}??.py")):
            if marks[kind] in path.read_text(encoding="utf-8"):
                return path.stem.removeprefix(kind)
    return ""
