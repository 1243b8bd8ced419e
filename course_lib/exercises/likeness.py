"""How a wrong answer differs from the right one, for mistakes that its exercise does not list.

A rule speaks only if it holds on every probe, and says what it saw.
"""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from course_lib.exercises.compare import Comparison, numbers_in
from course_lib.exercises.exercise import Finding
from course_lib.inputs import Array
from course_lib.language import tr, tr_later

LN2, LN10 = np.log(2), np.log(10)
_LOGS = tr_later("Check the base of the logarithm: `np.log2` gives bits, and `np.log` gives nats.")
_N = tr_later(
    "Check whether to divide by n or by n − 1. NumPy's `var` and `std` need `ddof=1` for n − 1."
)
_MEAN = tr_later("Check whether you need a sum or an average.")


class Case(NamedTuple):
    """What came back for one probe, what should have, and the rows and columns that were given."""

    got: Any
    expected: Any
    shape: tuple[int, ...] = ()


class Rule(NamedTuple):
    name: str
    seen: str
    advice: str
    from_right: Callable[[Array, int], Any]
    """The wrong answer, from the right one and the number of rows."""
    factor: str = ""
    """As it is written in `seen`."""


def _times(name: str, factor: float, written: str, advice: str) -> Rule:
    seen = tr_later("Your answer is {factor} times the right one.")
    return Rule(name, seen, advice, lambda x, _: factor * x, written)


def _by_rows(name: str, factor: Callable[[int], float], written: str, advice: str) -> Rule:
    seen = tr_later("Your answer is {factor} times the right one, for n rows.")
    return Rule(name, seen, advice, lambda x, n: factor(n) * x if n > 1 else None, written)


RULES = (
    Rule(
        "transposed",
        tr_later("Your answer is the transpose of the right one."),
        tr_later("Check which are the rows."),
        lambda x, _: x.T,
    ),
    Rule(
        "sign",
        tr_later("Your answer is the negative of the right one."),
        tr_later("Look for a lost minus, or a subtraction the wrong way."),
        lambda x, _: -x,
    ),
    Rule(
        "reversed",
        tr_later("Your answer is right, but in reverse order."),
        tr_later("Check which comes first."),
        lambda x, _: x[::-1],
    ),
    Rule(
        "reversed",
        tr_later("Your answer is right, but its columns are in reverse order."),
        "",
        lambda x, _: x[:, ::-1],
    ),
    _by_rows("n-for-n-minus-1", lambda n: (n - 1) / n, "(n − 1)/n", _N),
    _by_rows("n-for-n-minus-1", lambda n: n / (n - 1), "n/(n − 1)", _N),
    _by_rows("n-for-n-minus-1", lambda n: np.sqrt((n - 1) / n), "√((n − 1)/n)", _N),
    _by_rows("n-for-n-minus-1", lambda n: np.sqrt(n / (n - 1)), "√(n/(n − 1))", _N),
    _by_rows("sum-or-mean", lambda n: n, "n", _MEAN),
    _by_rows("sum-or-mean", lambda n: n - 1, "n − 1", tr_later("Is a division missing?")),
    _by_rows("sum-or-mean", lambda n: 1 / n, "1/n", _MEAN),
    _by_rows(
        "sum-or-mean", lambda n: 1 / (n - 1), "1/(n − 1)", tr_later("Is there a division too many?")
    ),
    Rule(
        "factor-of-2",
        tr_later("Your answer is exactly twice the right one."),
        tr_later("Is a half missing, or something counted twice?"),
        lambda x, _: 2 * x,
    ),
    Rule(
        "factor-of-2",
        tr_later("Your answer is exactly half of the right one."),
        tr_later("Is a 2 missing, or did you divide by 2?"),
        lambda x, _: 0.5 * x,
    ),
    _times("percentage", 100, "100", tr_later("Give a fraction, and not a percentage.")),
    Rule(
        "percentage",
        tr_later("Your answer is one hundredth of the right one."),
        tr_later("Check whether a percentage is asked for."),
        lambda x, _: 0.01 * x,
    ),
    _times("log-base", LN2, "ln 2 = 0.693", _LOGS),
    _times("log-base", 1 / LN2, "1 / ln 2 = 1.44", _LOGS),
    _times("log-base", LN2 / LN10, "log₁₀ 2 = 0.301", _LOGS),
    _times("log-base", 1 / LN10, "1 / ln 10 = 0.434", _LOGS),
    _times("radians", np.pi / 180, "π/180", tr_later("Turn radians into degrees.")),
    Rule(
        "squared",
        tr_later("Your answer is the square of the right one."),
        tr_later("Is a root missing?"),
        lambda x, _: x**2,
    ),
    Rule(
        "rooted",
        tr_later("Your answer is the square root of the right one."),
        tr_later("Is a square missing?"),
        lambda x, _: x**0.5,
    ),
    Rule(
        "one-minus",
        tr_later("Your answer is 1 minus the right one."),
        tr_later("Did you find the other part?"),
        lambda x, _: 1 - x,
    ),
    Rule(
        "upside-down",
        tr_later("Your answer is 1 divided by the right one."),
        tr_later("Is something upside down?"),
        lambda x, _: 1 / x,
    ),
    Rule(
        "off-by-one",
        tr_later("Your answer is 1 more than the right one."),
        tr_later("Check what you count."),
        lambda x, _: x + 1,
    ),
    Rule(
        "off-by-one",
        tr_later("Your answer is 1 less than the right one."),
        tr_later("Check what you count."),
        lambda x, _: x - 1,
    ),
    Rule(
        "signs-lost",
        tr_later("Your answer is right but for its signs."),
        tr_later("Some entries are negative."),
        lambda x, _: abs(x),
    ),
    Rule(
        "added-up",
        tr_later("Your answer is the sum of the right entries."),
        tr_later("Keep them apart."),
        lambda x, _: x.sum(),
    ),
    Rule(
        "added-up",
        tr_later("Your answer is the mean of the right entries."),
        tr_later("Keep them apart."),
        lambda x, _: x.mean(),
    ),
    Rule(
        "flattened",
        tr_later("Your answer is right, but flat."),
        tr_later("Keep the rows and columns."),
        lambda x, _: x.ravel(),
    ),
)
# These go the other way: from the wrong answer to the right one.
UNFINISHED: dict[str, Callable[[Any], Any]] = {
    tr_later("their sum"): lambda got: np.sum(got),
    tr_later("their mean"): lambda got: np.mean(got),
    tr_later("their diagonal"): lambda got: np.diag(got),
    tr_later("their sum with `axis=1`, along each row"): lambda got: np.sum(got, axis=1),
    tr_later("their sum with `axis=0`, down the rows"): lambda got: np.sum(got, axis=0),
    tr_later("the first of them"): lambda got: got[0] if isinstance(got, tuple) else None,
    tr_later("the last of them"): lambda got: got[-1] if isinstance(got, tuple) else None,
}


def by_likeness(cases: Sequence[Case], same: Comparison) -> Finding | None:
    """The one way in which every answer differs from its right one, if there is one."""
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        found = list(_findings(cases, same))
    right = numbers_in(cases[0].expected)
    if len(cases) == 1 and right is not None and right.size == 1:
        # One number fits a rule by chance: 2 is both half of 4 and its root, and 7 is next to 6.
        if len({finding.mistake for finding in found}) > 1:
            return None
        if right % 1 == 0 and abs(right) < 10:
            found = [each for each in found if each.mistake not in ("off-by-one", "one-minus")]
    return found[0] if found else None


def _findings(cases: Sequence[Case], same: Comparison) -> Iterator[Finding]:
    def always(holds: Callable[[Case], object]) -> bool:
        with suppress(ValueError, TypeError, LookupError, AttributeError):  # it has no such shape
            return all(map(holds, cases))
        return False

    def follows(rule: Rule, case: Case) -> bool:
        right: Any = numbers_in(case.expected)
        return same(case.got, rule.from_right(right, case.shape[0] if case.shape else 0))

    for rule in RULES:
        if always(lambda case, rule=rule: follows(rule, case)):  # type: ignore[misc]
            seen = tr(rule.seen, factor=rule.factor)
            yield Finding("wrong", f"{seen} {tr(rule.advice)}".strip(), rule.name)
    for words, finish in UNFINISHED.items():
        if always(lambda case, finish=finish: same(finish(case.got), case.expected)):  # type: ignore[misc]
            seen = tr("You gave several values, and the right answer is {which}.", which=tr(words))
            yield Finding("wrong", seen, "unfinished")
    for axis, seen in enumerate(
        [
            tr("You gave one number for each column, but there should be one for each row."),
            tr("You gave one number for each row, but there should be one for each column."),
        ]
    ):
        if always(lambda case, axis=axis: _has_other_length(case, axis)):  # type: ignore[misc]
            advice = tr("`axis=0` works down each column, and `axis=1` along each row.")
            yield Finding("wrong", f"{seen} {advice}", "wrong-axis")


def _has_other_length(case: Case, axis: int) -> bool:
    got, expected = (np.shape(value) for value in case[:2])
    return (expected, got) == ((case.shape[axis],), (case.shape[1 - axis],))
