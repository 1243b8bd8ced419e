"""Turning a number into a category."""

import numpy as np

from course_lib.inputs import Array, Codes, Data, InputError, as_array, as_count
from course_lib.methods.scaling import is_constant


def bin_values(x: Data, bins: int, by: str = "width") -> Codes:
    """Each value's bin, from 0, in bins of equal "width" or of equal count ("quantile").

    Equal values always share a bin, so by quantile there may be fewer bins than were asked for.
    A table is binned column by column.

    >>> bin_values([1, 2, 3, 10], 2), bin_values([1, 2, 3, 10], 2, by="quantile")
    (array([0, 0, 0, 1]), array([0, 0, 1, 1]))
    """
    if by not in ("width", "quantile"):
        raise InputError('by must be "width" or "quantile", not {by!r}.', by=by)
    rule = _by_width if by == "width" else _by_quantile
    values = as_array(x, "x")
    values = np.where(is_constant(values), 0.0, values)
    return np.apply_along_axis(rule, 0, values, as_count(bins, "bins"))


def _by_width(x: Array, bins: int) -> Codes:
    span = np.ptp(x) or 1.0
    # A value on an edge belongs to the upper bin, even if rounding left it a hair below.
    hair = min(1e-3, 4 * bins * np.spacing(np.abs(x).max()) / span)
    return np.asarray(np.minimum((x - x.min()) / span * bins + hair, bins - 1), dtype=np.intp)


def _by_quantile(x: Array, bins: int) -> Codes:
    _, codes, counts = np.unique(x, return_inverse=True, return_counts=True)
    # Equal values go together, to the bin that holds the middle of their run.
    places = (2 * counts.cumsum() - counts) * bins // (2 * len(x))
    return np.unique(places, return_inverse=True)[1][codes]
