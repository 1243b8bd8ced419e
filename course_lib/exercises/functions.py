"""Exercises whose answer is a function, judged by how it behaves on probe inputs."""

import re
import traceback
import warnings
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, TypeAlias

import numpy as np

from course_lib.exercises.compare import Comparison, is_blank, roughly, same_numbers
from course_lib.exercises.exercise import Exercise, Finding, Mistake
from course_lib.exercises.likeness import Case, by_likeness
from course_lib.exercises.repair import by_names, by_repair, why_nothing
from course_lib.exercises.verdict import code_block, sketch
from course_lib.inputs import InputError
from course_lib.language import tr, tr_later

Probe: TypeAlias = dict[str, Any]  # arguments by name, in order

NOT_A_FUNCTION = Finding(
    "wrong", tr_later("Pass the function itself: its name, with no brackets after.")
)
# What to say of an error whose own words would not help a beginner.
ADVICE_ON = {
    "matmul": tr_later(
        "Two shapes do not fit a matrix product. Print each array's `.shape`, and look for a "
        "missing `.T`, or an array from an earlier cell."
    ),
    "broadcast": tr_later(
        "Two shapes do not fit together, entry by entry. Print each array's `.shape`. Look for `*`"
        " in place of `@`, missing brackets or `keepdims=True`, or two arrays that were cut to "
        "different lengths."
    ),
    "truth value of an array": tr_later(
        "`if`, `and`, `or`, `max` and `min` need single numbers. Entry by entry, use `np.where`, "
        "`&`, `|`, `np.maximum` or `np.minimum`."
    ),
    r"bitwise_xor|for \^": tr_later("In Python, `^` is not a power. Write `**`."),
    "NoneType": tr_later(
        "A value is `None`. Some calls, such as `np.fill_diagonal` and `.sort()`, change their "
        "array and return nothing. Do not put `name =` before those."
    ),
}


def not_a_function() -> Finding:
    return replace(NOT_A_FUNCTION, message=tr(NOT_A_FUNCTION.message))


def input_changed(*answers: Callable[..., Any]) -> Mistake:
    """The one mistake that any function can make."""
    return Mistake(
        "input-changed",
        tr(
            "The result is right, but your function changed an argument that it was given. `-=`, "
            "`/=` and `a[i] = …` write into the caller's own array. `a = a - b` makes a new one, "
            "and so does `a = a.copy()`."
        ),
        *answers,
    )


@dataclass(frozen=True)
class Run:
    """What one call did."""

    value: Any = None
    error: Exception | None = None
    changed_input: bool = False


def run(function: Callable[..., Any], probe: Probe) -> Run:
    """Call a function on a copy of the probe, so that it cannot spoil later calls."""
    arguments = deepcopy(list(probe.values()))
    try:
        with warnings.catch_warnings(action="ignore"):
            value = function(*arguments)
    except Exception as error:
        return Run(error=error)
    return Run(value, changed_input=not all(map(_unchanged, arguments, probe.values())))


def _unchanged(after: Any, before: Any) -> bool:
    has_floats = isinstance(before, np.ndarray) and before.dtype.kind == "f"
    return np.array_equal(after, before, equal_nan=has_floats)


@dataclass(frozen=True, kw_only=True)
class FunctionExercise(Exercise):
    """The answer, the solution and each mistake are run on the same probes."""

    make_probes: Callable[[], Sequence[Probe]]
    """Smallest first: a learner is shown the first that fails."""
    same: Comparison = same_numbers
    resembles: Comparison | None = None
    """A looser comparison for recognising mistakes, where `same` would miss some."""

    @cached_property
    def probes(self) -> Sequence[Probe]:
        probes = list(self.make_probes())
        if not (probes and all(isinstance(probe, dict) for probe in probes)):
            raise InputError('make_probes must return a list of arguments, such as [{"x": 2}].')
        return probes

    @cached_property
    def expected(self) -> list[Any]:
        return [self.solution(*deepcopy(probe).values()) for probe in self.probes]

    def judge(self, answer: Any) -> Finding:
        if not callable(answer):
            return not_a_function()
        return self.judge_runs([run(answer, probe) for probe in self.probes], answer)

    def judge_runs(self, runs: Sequence[Run], function: Any = None) -> Finding:
        """From what it did on each probe. With the function itself, its code is examined too."""
        if nothing := returned_nothing(runs, function):
            return nothing
        for probe, attempt, expected in zip(self.probes, runs, self.expected, strict=True):
            if attempt.error or not self.same(attempt.value, expected):
                report = report_on(function, probe, attempt, expected)
                return self._recognise(runs) or self._diagnose(runs, function, report)
        if any(attempt.changed_input for attempt in runs):
            return Finding.of(input_changed())
        return Finding("right", self.takeaway)

    def _recognise(self, runs: Sequence[Run]) -> Finding | None:
        if all(attempt.error for attempt in runs):
            return None
        for mistake in self.mistakes:
            for wrong in mistake.answers:
                if all(self._alike(ran, self._known(wrong, i)) for i, ran in enumerate(runs)):
                    return Finding.of(mistake)
        return None

    def _diagnose(self, runs: Sequence[Run], function: Any, report: str) -> Finding:
        """A mistake that is not listed. The rules that prove the most come first."""
        values = [None if attempt.error else attempt.value for attempt in runs]
        shapes = [_shape_of(probe) for probe in self.probes]
        found = (
            by_names(function, unused_only=True)
            or by_repair(function, self._passes)
            or by_likeness(list(map(Case, values, self.expected, shapes)), self.same)
            or by_names(function, unused_only=False)
        )
        if found is None:
            return Finding("wrong", report)
        return replace(found, message=f"{found.message}\n\n{report}")

    def _passes(self, function: Callable[..., Any]) -> bool:
        attempts = zip((run(function, probe) for probe in self.probes), self.expected, strict=True)
        return all(not ran.error and self.same(ran.value, right) for ran, right in attempts)

    @cached_property
    def _known(self) -> Callable[[Any, int], Run]:
        """What a listed mistake does on a probe."""
        return cache(lambda wrong, index: run(wrong, self.probes[index]))

    def _alike(self, attempt: Run, known: Run) -> bool:
        if attempt.error or known.error:
            return type(attempt.error).__name__ == type(known.error).__name__
        if known.changed_input and not attempt.changed_input:
            return False
        return (self.resembles or self.same)(attempt.value, known.value)


def returned_nothing(runs: Sequence[Run], function: Any) -> Finding | None:
    if not all(attempt.error is None and is_blank(attempt.value) for attempt in runs):
        return None
    advice = tr("Your function returns nothing. Give it a body that ends in `return`.")
    return why_nothing(function) or Finding("blank", advice)


def _shape_of(probe: Probe) -> tuple[int, ...]:
    """Of its first array, which is the table in nearly every exercise."""
    return next((value.shape for value in probe.values() if getattr(value, "ndim", 0)), ())


def report_on(answer: Any, probe: Probe, attempt: Run, expected: Any) -> str:
    """What it was given, and what came of it."""
    given = code_block(
        "\n".join(f"{name} = {sketch(value, name)}" for name, value in probe.items())
    )
    if attempt.error:
        trouble = code_block(_describe(attempt.error, answer, probe))
        advice = "".join(
            f" {tr(text)}"
            for sign, text in ADVICE_ON.items()
            if re.search(sign, str(attempt.error))
        )
        return "\n\n".join(
            [tr("Your function raised an error.") + advice, trouble, tr("It was given:"), given]
        )
    close = roughly(attempt.value, expected)
    advice = tr("That is close. Check that nothing is rounded.") + " " if close else ""
    return advice + tr(
        "Given\n\n{given}\n\n"
        "your function returned\n\n{returned}\n\n"
        "but it should return\n\n{expected}",
        given=given,
        returned=code_block(sketch(attempt.value)),
        expected=code_block(sketch(expected)),
    )


def _describe(error: Exception, answer: Callable[..., Any], probe: Probe) -> str:
    frames = traceback.extract_tb(error.__traceback__)[1:]  # the first frame is `run`
    home = getattr(getattr(answer, "__code__", None), "co_filename", None)
    own = [frame for frame in frames if frame.filename == home]
    summary = f"{type(error).__name__}: {error}"
    if own:
        place = tr("line {number}: {code}", number=own[-1].lineno, code=own[-1].line)
        return f"{place}\n{summary}"
    if answer is None:
        return summary
    return f"{summary}\n" + tr("It should take these arguments: {names}", names=", ".join(probe))
