"""Moving and rescaling columns. Each function takes a table, or one column as a flat list."""

from typing import Any

import numpy as np

from course_lib.inputs import Array, Data, InputError, as_array, name_column, require_two_rows

LAST_DIGITS = 2e-14  # a spreadsheet saves 15 digits, and the last may be off by one either way


def center(X: Data) -> Array:
    """Subtract each column's mean.

    >>> center([1, 2, 6])
    array([-2., -1.,  3.])
    """
    centered, _ = split_mean(as_array(X, "X"))
    return centered


def standardize(X: Data) -> Array:
    """Z-scores: centre each column, then divide by its standard deviation (with n − 1).

    >>> standardize([10, 20, 30])
    array([-1.,  0.,  1.])
    """
    centered, mean = split_mean(as_array(X, "X"))
    return centered / standard_deviations(centered, mean, X)


def min_max(X: Data) -> Array:
    """Rescale each column to run from 0 to 1.

    >>> min_max([10, 20, 50])
    array([0.  , 0.25, 1.  ])
    """
    values = as_array(X, "X")
    return np.asarray((values - values.min(axis=0)) / _ranges(values, values[0], X))


def split_mean(values: Array) -> tuple[Array, Array]:
    """The centred values, and the column means that were taken out."""
    # Measuring from the first row keeps every digit far from the origin, and leaves a constant
    # column exactly zero, although the mean of three 0.1s is not quite 0.1.
    centered = values - values[0]
    rest = centered.mean(axis=0)
    centered -= rest
    return centered, values[0] + rest


def double_center(matrix: Array, *, in_place: bool = False) -> Array:
    """Centre the columns, then the rows. On dot products, this centres the points behind them."""
    centered = np.subtract(matrix, matrix[0].copy(), out=matrix if in_place else None)
    centered -= centered.mean(axis=0)
    centered -= centered.mean(axis=1, keepdims=True)
    return np.asarray(centered)


def standard_deviations(centered: Array, mean: Array, original: Data) -> Array:
    """One for each column. `original` supplies the name of a constant column, which is refused."""
    ranges = _ranges(centered, mean, original)
    # In units of the range, no square can overflow or vanish.
    return np.asarray(ranges * (centered / ranges).std(axis=0, ddof=1))


def is_constant(values: Array) -> Any:
    """For each column, whether it varies only by rounding, as 0.3 and 0.1 + 0.2 do."""
    return is_rounding(np.ptp(values, axis=0), values[0])


def is_rounding(spread: Array, size: Array) -> Any:
    """Whether numbers of this size can differ so much through rounding alone."""
    is_counted = (spread >= 1) & (np.abs(size) < 2**53)  # whole numbers are exact up to there
    return (spread <= LAST_DIGITS * np.abs(size)) & ~is_counted


def _ranges(values: Array, size: Array, original: Data) -> Array:
    require_two_rows(values, "X")
    ranges = np.asarray(np.ptp(values, axis=0))
    if (flat := is_rounding(ranges, size)).any():
        column = name_column(original, int(flat.argmax()))
        if ranges.flat[flat.argmax()]:
            raise InputError(
                "X, {column}, is constant but for rounding, so it has no spread to divide by. "
                "Drop it.",
                column=column,
            )
        raise InputError(
            "X, {column}, is constant, so it has no spread to divide by. Drop it.", column=column
        )
    return ranges
