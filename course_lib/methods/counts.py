"""Scores for a cross-table: how far two categories are from independent."""

from dataclasses import dataclass

import numpy as np

from course_lib.inputs import Array, Codes, Data, InputError, as_array, as_number, locate
from course_lib.language import tr
from course_lib.methods.tails import TestResult, log_chi_square_tail


def _expected(observed: Array) -> Array:
    """The counts that independence would give: row total × column total / n."""
    return np.outer(observed.sum(axis=1) / observed.sum(), observed.sum(axis=0))


def _chi_square(observed: Array, expected: Array) -> float:
    return float(((observed - expected) ** 2 / expected).sum())


def pmi(table: Data, base: float = 2) -> Array:
    """Each cell's log(observed / expected): −∞ if empty, and NaN if its row or column is.

    >>> pmi([[2, 0], [0, 2]])
    array([[  1., -inf],
           [-inf,   1.]])
    """
    observed = _as_table(table)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.log(observed / _expected(observed)) / log_of_base(base)


def mutual_information(table: Data, base: float = 2) -> float:
    """The average PMI over all the samples, in bits.

    >>> mutual_information([[2, 0], [0, 2]])
    1.0
    """
    observed = _as_table(table)
    seen = observed > 0
    logs = np.log(observed[seen] / _expected(observed)[seen])
    return max(0.0, float(logs @ observed[seen] / observed.sum())) / log_of_base(base)


def chi_square(table: Data) -> "ChiSquareResult":
    """Σ (observed − expected)² / expected, with no continuity correction.

    >>> round(chi_square([[30, 10], [20, 40]]).statistic, 2)
    16.67
    """
    observed = _as_table(table)
    if (observed % 1).any():
        cell = tuple(np.argwhere(observed % 1)[0])
        raise InputError(
            "table, {place}, is {value:g}. The test needs whole counts, not shares, because the "
            "evidence depends on how many were counted.",
            place=locate(table, cell),
            value=observed[cell],
        )
    expected = _expected(observed)
    used = expected > 0
    df = int((used.any(axis=1).sum() - 1) * (used.any(axis=0).sum() - 1))
    cautions: tuple[str, ...] = ()
    if df == 0:
        statistic = log_pvalue = np.nan
        cautions = (tr("One of the two variables is constant, so there is nothing to test."),)
    else:
        statistic = _chi_square(observed[used], expected[used])
        log_pvalue = log_chi_square_tail(statistic, df)
        if (small := (expected[used] < 5).mean()) > 0.2 or expected[used].min() < 1:
            rough = tr(
                "{share:.0%} of the expected counts are under 5, so p is only rough.", share=small
            )
            cautions = (rough,)
    return ChiSquareResult(
        statistic=statistic, log_pvalue=log_pvalue, df=df, expected=expected, cautions=cautions
    )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ChiSquareResult(TestResult):
    """A test of whether a table's rows and columns are independent."""

    df: int
    """Counting only the rows and columns that hold something."""
    expected: Array
    """The counts that independence would give."""

    def _summary(self) -> tuple[str, list[list[str]]]:
        title = tr("Chi-square test, with df = {df}", df=self.df)
        return title, self._table([], **{"χ²": self.statistic})


def cross_table(first: Codes, second: Codes) -> Array:
    """The counts of each pair of codes, which run from 0."""
    width = second.max() + 1
    counts = np.bincount(first * width + second, minlength=(first.max() + 1) * width)
    return counts.reshape(-1, width).astype(np.float64)


def log_of_base(base: float) -> float:
    """What a natural logarithm is divided by to change its base."""
    if as_number(base, "base") <= 1:
        raise InputError(
            "base must be above 1, not {base!r}. Use 2 for bits, or np.e for nats.", base=base
        )
    return float(np.log(float(base)))


def _holds_text(table: Data) -> bool:
    """Whether its whole first column is text, as in raw categories, and not one stray cell."""
    return all(isinstance(cell, str) for cell in np.asarray(table, dtype=object)[:, :1].flat)


def _has_totals(table: Data, counts: Array) -> bool:
    """By name and by sum, since a real table can happen to have either."""
    last = table.index[-1] if hasattr(table, "loc") else None
    if not (isinstance(last, str) and last == table.columns[-1]):
        return False
    return all(np.allclose(side[-1], side[:-1].sum(axis=0)) for side in (counts, counts.T))


def _as_table(table: Data) -> Array:
    if np.asarray(table, dtype=object).ndim != 2 or _holds_text(table):
        raise InputError("table must be a cross-table of counts, such as pd.crosstab(x, y).")
    counts = as_array(table, "table")
    if _has_totals(table, counts):
        raise InputError("table's last row and column are totals. Leave out margins=True.")
    if counts.min() < 0:
        cell = tuple(np.argwhere(counts < 0)[0])
        raise InputError(
            "table, {place}, is negative, which no count can be.", place=locate(table, cell)
        )
    if not counts.any():
        raise InputError("table is all zeros. It needs some counts.")
    return counts
