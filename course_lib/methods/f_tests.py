"""ANOVA and Pearson's test. Both compare the variance that is explained with what is left."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from course_lib import inputs
from course_lib.inputs import Array, Codes, Data, InputError
from course_lib.language import tr
from course_lib.methods.eigen import precision
from course_lib.methods.scaling import is_rounding, split_mean
from course_lib.methods.tails import TestResult, log_f_tail


def _f(between: Array, within: Array, n: int, g: int) -> Array:
    """Lesson 08's F, from the sums of squares between g groups of n rows, and within them."""
    return (between / (g - 1)) / (within / (n - g))


def _r_and_t(X: Array, y: Array) -> tuple[Array, Array]:
    """Lesson 08's r and t = r √((n − 2) / (1 − r²)), for centred columns of length 1."""
    r = (y @ X).clip(-1, 1)
    X -= np.outer(y, r)  # the residuals' length is √(1 − r²), and keeps its digits near r = ±1
    left = np.linalg.norm(X, axis=0)
    on_a_line = left < precision(len(y))
    r, left = np.where(on_a_line, np.sign(r), r), np.where(on_a_line, 0, left)
    return r, r * np.sqrt(len(y) - 2) / left


def anova(values: Data, groups: Data) -> "AnovaResult":
    """F: the variance between the groups' means over the variance within the groups.

    >>> float(anova([1, 2, 3, 5, 6, 7], list("aaabbb")).statistic.round(9))
    24.0
    """
    table = inputs.as_array(values, "values")
    codes = inputs.as_codes(inputs.in_row_order(groups, values), "groups")
    inputs.require_same_length(values=table, groups=codes)
    n, g = len(codes), int(codes.max()) + 1
    if g in (1, n):
        found = (
            tr("groups has only one group.") if g == 1 else tr("groups has a group for every row.")
        )
        raise InputError(found + " " + tr("ANOVA compares groups that hold several rows each."))

    columns = table.reshape(n, -1)
    with np.errstate(over="ignore", invalid="ignore"):
        between, within = _sums_of_squares(columns, codes)
        extreme = ~((between + within > 1e-200) & (between + within < 1e200))
        extreme |= is_rounding(np.sqrt((between + within) / n), columns[0])
    if extreme.any():  # their squares vanished, overflowed or may be rounding: look at them again
        rescaled = _centered_columns(columns[:, extreme])
        between[extreme], within[extreme] = _sums_of_squares(rescaled, codes)

    df = (g - 1, n - g)
    swapped = tr(
        "groups has {g} distinct values in {n} rows. Is it a number, in the wrong place?", g=g, n=n
    )
    many_groups = (swapped,) if g > max(20, n / 5) else ()
    with np.errstate(divide="ignore", invalid="ignore"):
        F = _f(between, within, n, g)
    return AnovaResult(
        statistic=_like(F, table),
        log_pvalue=_like(log_f_tail(F, df), table),
        df=df,
        cautions=_constant_cautions(F, values) + many_groups,
        _names=_row_names(values, table),
    )


def pearson(x: Data, y: Data) -> "PearsonResult":
    """The correlation r, and the two-sided test of t = r √((n − 2) / (1 − r²)).

    >>> float(pearson([1, 2, 3, 4, 5], [2, 1, 4, 3, 5]).r.round(9))
    0.8
    """
    table, target = inputs.as_array(x, "x"), inputs.as_vector(inputs.in_row_order(y, x), "y")
    inputs.require_same_length(x=table, y=target)
    df = len(target) - 2
    if df < 1:
        raise InputError("x has fewer than 3 rows, and any 2 points lie on a line. Give more.")

    X, Y = _centered_columns(table), _centered_columns(target)
    with np.errstate(divide="ignore", invalid="ignore"):
        X /= np.linalg.norm(X, axis=0)
        r, t = _r_and_t(X, Y[:, 0] / np.linalg.norm(Y))
    no_target = (tr("y is constant, so no correlation with it exists."),)
    return PearsonResult(
        r=_like(r, table),
        statistic=_like(t, table),
        log_pvalue=_like(log_f_tail(t**2, (1, df)), table),
        df=df,
        cautions=_constant_cautions(t, x) if Y.any() else no_target,
        _names=_row_names(x, table),
    )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class AnovaResult(TestResult):
    """A test of whether the groups share one mean. Its statistic is F."""

    df: tuple[int, int]
    """Between the groups, and within them."""
    _names: list[str]

    def _summary(self) -> tuple[str, list[list[str]]]:
        return tr("ANOVA, with df = {df}", df=self.df), self._table(self._names, F=self.statistic)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PearsonResult(TestResult):
    """The correlation r, and a test of whether it is zero. Its statistic is t."""

    r: Any
    df: int
    _names: list[str]

    def _summary(self) -> tuple[str, list[list[str]]]:
        table = self._table(self._names, r=self.r, t=self.statistic)
        return tr("Pearson's test, with df = {df}", df=self.df), table


def _sums_of_squares(columns: Array, codes: Codes) -> tuple[Array, Array]:
    """For each column: between the groups, and within them."""
    from scipy.sparse import csr_array

    _, firsts, sizes = np.unique(codes, return_index=True, return_counts=True)
    # Measuring from each group's first row keeps the digits, and leaves equal values exactly zero.
    leaders = columns[firsts]
    X = leaders[codes]
    np.subtract(columns, X, out=X)
    rest = np.asarray(csr_array((1 / sizes[codes], (codes, np.arange(len(X))))) @ X)
    means = leaders - leaders[0] + rest
    between = sizes @ (means - sizes @ means / len(X)) ** 2
    return between, np.einsum("ij,ij->j", X, X) - sizes @ rest**2


def _centered_columns(values: Array) -> Array:
    """Centred, and in units of each column's range, so that no square overflows or vanishes."""
    centered, mean = split_mean(values.reshape(len(values), -1))
    ranges = np.ptp(centered, axis=0)
    centered /= np.where(is_rounding(ranges, mean), np.inf, ranges)
    return centered


def _like(scores: Array, values: Array) -> Any:
    """One score for each column of a table, or a lone score for a flat list."""
    return scores if values.ndim == 2 else scores[0]


def _row_names(data: Data, values: Array) -> list[str]:
    if values.ndim == 1:
        return []
    return [str(name) for name in inputs.column_names(data) or range(values.shape[1])]


def _constant_cautions(scores: Array, data: Data) -> tuple[str, ...]:
    constant = np.flatnonzero(np.isnan(scores))
    if not constant.size:
        return ()
    columns = inputs.name_column(data, int(constant[0]))
    if constant.size > 1:
        columns = tr("{column} (and {n} more)", column=columns, n=constant.size - 1)
    return (tr("No score exists for {columns}: it is constant.", columns=columns),)
