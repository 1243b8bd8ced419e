"""`practice`: a fresh problem from a lesson's drills, or from what the learner has got wrong."""

from collections import Counter
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path

import numpy as np

from course_lib.exercises.drills import Drill, all_drills, find_drill, lesson_of
from course_lib.exercises.exercise import Exercise
from course_lib.exercises.history import work_done
from course_lib.inputs import InputError, as_count
from course_lib.language import tr


@dataclass(frozen=True, repr=False)
class Problem:
    """It displays its question. Give it, or its `.exercise`, to `cl.check`."""

    exercise: Exercise
    reason: str = ""
    """Why it was chosen, if the learner left that open."""

    def __repr__(self) -> str:
        exercise = self.exercise
        title = tr("Problem `{name}`, seed {seed}.", name=exercise.name, seed=exercise.seed)
        title = f"**{title}** {self.reason}".strip()
        return f"{title}\n\n{exercise.question}\n\n{how_to_answer(exercise)}".strip()

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({"text/markdown": repr(self), "text/plain": repr(self)}, raw=True)
        if self.exercise.picture:
            from course_lib.figures import show

            show(self.exercise.picture())


def how_to_answer(exercise: Exercise) -> str:
    if callable(exercise.solution):
        return tr("*Define your function, and then write `answer = my_function`.*")
    return tr('*Give a letter, as in `answer = "a"`.*') * isinstance(exercise.solution, str)


def practice(lesson: int | str | Drill | None = None, seed: int | None = None) -> Problem:
    """A problem from that lesson's drills, or from the one drill that is named.

    The same seed gives the same problem, and seeds 1, 2, 3… go through a lesson's drills in turn.
    With no lesson, it draws on what you have got wrong in the notebooks of this folder.
    """
    seed = int(np.random.default_rng().integers(1, 10**6)) if seed is None else seed
    seed = as_count(seed, "seed", least=0)
    if lesson is None:
        drill, reason = _most_needed(np.random.default_rng(seed))
        return Problem(drill.draw(seed), reason)
    drills = _drills_of(lesson)
    return Problem(drills[(seed - 1) % len(drills)].draw(seed))


def _drills_of(lesson: object) -> list[Drill]:
    if isinstance(lesson, Drill):
        return [lesson]
    if isinstance(lesson, str) and not lesson[:1].isdecimal():
        return [find_drill(lesson)]
    number = str(lesson).partition("_")[0].zfill(2) if isinstance(lesson, str | Integral) else ""
    if number.isdecimal() and (drills := [drill for _, drill in all_drills(number)]):
        return drills
    raise InputError(
        "There is no lesson {lesson!r}. Give its number, as in cl.practice(4).", lesson=lesson
    )


def _most_needed(rng: np.random.Generator) -> tuple[Drill, str]:
    tried = [each for each in work_done(Path.cwd()).values() if each.was_tried]
    lessons = {each.key: lesson_of(each.name) for each in tried if each.kind != "own"}
    # Each problem that is solved afterwards makes a trouble count for less.
    trouble = {
        each.key: (len(each.mistakes) + 2 * (each.status == "wrong")) / (1 + len(each.solved))
        for each in tried
    }
    by_lesson: Counter[str] = Counter()
    for key, lesson in lessons.items():
        by_lesson[lesson] += trouble[key]  # type: ignore[assignment]
    by_lesson.pop("", None)
    slips = {slip for each in tried for slip in each.mistakes}
    choices, weights = [], []
    for lesson in sorted(+by_lesson or by_lesson) or ["00"]:
        for _, drill in all_drills(lesson):
            shared = sorted(slips & {slip.name for slip in drill.draw(0).mistakes})
            if by_lesson[lesson]:
                reason = tr("It is from lesson {lesson}, where you made a mistake.", lesson=lesson)
            else:
                reason = tr("It is from lesson {lesson}.", lesson=lesson)
            if shared:
                reason += " " + tr("Watch for `{mistake}`.", mistake=shared[0])
            choices.append((drill, reason))
            weights.append(0.1 + by_lesson[lesson] + 3 * trouble.get(drill.name, 0) + len(shared))
    return choices[rng.choice(len(choices), p=np.array(weights) / sum(weights))]
