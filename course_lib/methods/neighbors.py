"""Mutual information of numbers, from how crowded each sample's neighbourhood is."""

import warnings
from typing import Any

import numpy as np
from scipy.spatial import KDTree
from scipy.special import digamma

from course_lib import inputs
from course_lib.inputs import Array, Codes, Data, InputError
from course_lib.language import tr, tr_later
from course_lib.methods.counts import cross_table, log_of_base, mutual_information
from course_lib.methods.scaling import is_constant

FEW_VALUES = 10
# Not a seed that people use: data simulated from the same one would match their own jitter.
JITTER_SEED = 736_219_405
FOR_COLUMN = tr_later("For {column}, {finding}")


def _kraskov(x: Array, y: Array, k: int) -> float:
    """Lesson 08's estimate, in nats: count the points in the row and the column of each square."""
    reach = _reach(np.column_stack([x, y]), k)
    in_column, in_row = _count_within(x, reach), _count_within(y, reach)
    return float(digamma(k) + digamma(len(x)) - (digamma(in_column) + digamma(in_row)).mean())


def _ross(x: Array, codes: Codes, k: int) -> float:
    """The same idea for a category: reach for the k-th neighbour of the same class."""
    has_company = np.bincount(codes)[codes] > 1  # a class of one has no neighbour to measure
    x, codes = x[has_company], codes[has_company]
    sizes, radii = np.bincount(codes)[codes], np.empty(len(x))
    for code in np.unique(codes):
        members = codes == code
        radii[members] = _reach(x[members, None], min(k, int(members.sum()) - 1))
    crowding = digamma(sizes) + digamma(_count_within(x, radii))
    return float(digamma(len(x)) + (digamma(np.minimum(k, sizes - 1)) - crowding).mean())


def knn_mutual_information(
    x: Data, y: Data, *, categorical_y: bool = False, neighbors: int = 3, base: float = 2
) -> Any:
    """Kraskov's first estimator, or Ross's for a categorical y. One for each column of a table.

    A variable with up to ten repeated values counts as a category. The result is never negative.
    Rows that are copies of others would inflate it, so they count once, with a warning.

    >>> knn_mutual_information([0, 0, 0, 1, 1, 1], list("aaabbb"), categorical_y=True)
    1.0
    """
    table, y = inputs.as_array(x, "x"), inputs.in_row_order(y, x)
    if not categorical_y and any(isinstance(cell, str) for cell in np.ravel(y)[:1]):
        raise InputError("y holds text. For labels, pass categorical_y=True.")
    target = inputs.as_codes(y, "y") if categorical_y else inputs.as_vector(y, "y")
    inputs.require_same_length(x=table, y=target)
    k, unit = inputs.as_count(neighbors, "neighbors"), log_of_base(base)
    if len(table) <= k:
        raise InputError(
            "x has {n} rows, too few for neighbors={k}. Give more rows.", n=len(table), k=k
        )
    if categorical_y and target.max() + 1 == len(target):
        raise InputError("y has a different category in every row, so it has no groups to find.")
    columns = table.reshape(len(table), -1).T
    scores = []
    for j, column in enumerate(columns):
        nats, once = _nats(column, target, k), _without_copies(column, target)
        if k < len(once) < len(column):
            honest = _nats(column[once], target[once], k)
            if nats - honest > max(0.05, nats / 3):
                name = inputs.name_column(x, j) if table.ndim == 2 else "x"
                finding = tr(
                    "{n:,} rows look like copies, and were left out. If they are separate "
                    "samples, the score is {score:.2f}.",
                    n=len(column) - len(once),
                    score=nats / unit,
                )
                warnings.warn(tr(FOR_COLUMN, column=name, finding=finding), stacklevel=2)
                nats = honest
        scores.append(nats / unit)
    return np.array(scores) if table.ndim == 2 else scores[0]


def has_few_values(values: Array) -> bool:
    """Whether a few values repeat often enough to be counted like categories."""
    return len(np.unique(values)) <= max(1, min(FEW_VALUES, len(values) // 2))


def _without_copies(x: Array, y: Any) -> Codes:
    """The rows to keep. Rounding makes ties too, but seldom in both variables at once."""
    _, firsts, counts = np.unique(x + 1j * y, return_index=True, return_counts=True)
    # A few pairs that each come many times are levels, and not copies.
    if len(firsts) == len(x) or len(firsts) <= max(counts.mean(), FEW_VALUES):
        return np.arange(len(x))
    is_even = counts.max() <= 6 * np.median(counts) + 2  # unlike a heap of real zeros
    if is_even and len(firsts) <= 1.1 * max(len(np.unique(x)), len(np.unique(y))):
        return firsts
    return np.repeat(firsts, counts // np.gcd.reduce(counts))  # the whole table may be repeated


def _prepared(values: Array, seed: int) -> Any:
    """Whole-number codes for a few repeated values. Otherwise z-scores, with ties broken."""
    if is_constant(values):
        return np.zeros(len(values), dtype=np.intp)
    if values.dtype.kind == "i" or has_few_values(values):
        return np.unique(values, return_inverse=True)[1]
    shifted = (values - np.median(values)) / np.ptp(values)
    z = shifted / shifted.std()
    # Rounded values would be neighbours at distance 0, and look like a strong dependence.
    jitter = max(1e-6 * float(np.median(np.diff(np.unique(z)))), 1e-11)
    return z + jitter * np.random.default_rng([JITTER_SEED, seed]).normal(size=len(z))


def _nats(x: Any, y: Any, k: int) -> float:
    order = np.lexsort((y, x))  # so that the jitter does not depend on the order of the rows
    x, y = _prepared(x[order], seed=0), _prepared(y[order], seed=1)
    x_is_codes, y_is_codes = x.dtype.kind == "i", y.dtype.kind == "i"
    if x_is_codes and y_is_codes:
        return mutual_information(cross_table(x, y), np.e)
    if x_is_codes or y_is_codes:
        return max(0.0, _ross(y, x, k) if x_is_codes else _ross(x, y, k))
    return max(0.0, _kraskov(x, y, k))


def _reach(points: Array, k: int) -> Array:
    """Half the side of the square about each point that just reaches its k-th neighbour."""
    tree = KDTree(points, balanced_tree=False)  # quicker to build, and just as exact
    return np.asarray(tree.query(points, k + 1, p=np.inf)[0], dtype=np.float64)[:, k]


def _count_within(x: Array, radii: Array) -> Codes:
    """How many values lie strictly within each one's radius, itself included."""
    inside = np.maximum(radii - 4 * np.spacing(np.abs(x) + radii), 0)
    ordered = np.sort(x)
    return np.asarray(ordered.searchsorted(x + inside, "right") - ordered.searchsorted(x - inside))
