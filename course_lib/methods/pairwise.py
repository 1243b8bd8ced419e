"""Tables with an entry for each pair of rows: their size limit, and what makes one distances."""

import numpy as np

from course_lib import inputs
from course_lib.inputs import Array, Data, InputError
from course_lib.methods.scaling import split_mean

MOST_ROWS = 10_000
ROUNDING = 1e-6  # of the largest distance: enough for tables that were kept in float32


def distances(X: Data) -> Array:
    """The n×n straight-line distances between the rows.

    >>> distances([[0, 0], [3, 4]])
    array([[0., 5.],
           [5., 0.]])
    """
    from scipy.spatial.distance import pdist, squareform

    require_few_rows(X, "X")
    values = inputs.as_samples(X)
    inputs.require_squarable(split_mean(values)[0])
    return np.asarray(squareform(pdist(values)), dtype=np.float64)


def require_few_rows(data: Data, name: str) -> None:
    """Refuse, before anything is allocated, a table whose n×n matrices would be too large."""
    shape = getattr(data, "shape", None) or (len(data) if isinstance(data, list | tuple) else 0,)
    if shape[0] > MOST_ROWS and not (hasattr(data, "shape") and len(shape) == 1):
        raise InputError(
            "{name} has {n:,} rows, and the limit is {most:,}: one n×n table would take "
            "{size:,.1f} GB, and the work needs up to three. Use a random sample of the rows, or "
            "pca, which has no such limit.",
            name=name,
            n=shape[0],
            most=MOST_ROWS,
            size=8e-09 * shape[0] ** 2,
        )


def as_pair_distances(D: Data) -> Array:
    """Check a square table of distances, and return each pair's once, in SciPy's `pdist` order."""
    from scipy.spatial.distance import squareform

    require_few_rows(D, "D")
    names = inputs.column_names(D)
    if names and hasattr(D, "loc") and tuple(D.index) != names and set(D.index) == set(names):
        D = D[list(D.index)]  # the columns in the rows' order
    values = inputs.as_array(D, "D")
    if values.ndim != 2 or values.shape[0] != values.shape[1]:
        raise InputError(
            "D has shape {shape}, but a table of distances is square. For a table of samples, "
            "pass distances(X). For a flat list of pairs, use SciPy's squareform.",
            shape=values.shape,
        )
    _require_distances(D, values)
    pairs = np.asarray(squareform(values, checks=False), dtype=np.float64).clip(min=0)
    if not pairs.any():
        raise InputError("D has no distance above zero, so there is nothing to map.")
    inputs.require_squarable(pairs, "D")
    return pairs


def _require_distances(D: Data, values: Array) -> None:
    def place(row: np.intp, column: np.intp) -> str:
        return inputs.locate(D, (int(row), int(column)))

    slack = ROUNDING * max(values.max(), -values.min())
    diagonal = values.diagonal()
    if np.abs(diagonal).max() > slack:
        if len(values) > 1 and (diagonal >= values.max(axis=1)).all():
            raise InputError(
                "D looks like similarities: each row is largest on the diagonal, where distances "
                "are 0. Convert them first, for example with 1 − D if they run up to 1."
            )
        worst = np.abs(diagonal).argmax()
        raise InputError(
            "D, {place}, is {value:g}, but a point is 0 from itself. Correct it or, for a table "
            "of samples, pass distances(X).",
            place=place(worst, worst),
            value=diagonal[worst],
        )
    if values.min() < -slack:
        negative = np.unravel_index(values.argmin(), values.shape)
        raise InputError(
            "D, {place}, is {value:g}, but a distance cannot be negative. Correct it.",
            place=place(*negative),
            value=values[negative],
        )
    gaps = values - values.T
    if gaps.max() > slack:
        row, column = sorted(np.unravel_index(gaps.argmax(), gaps.shape))
        raise InputError(
            "D, {place}, is {value:g}, but {other_place}, is {other_value:g}. A distance is the "
            "same both ways. Correct one, or average them with (D + D.T) / 2. If only one "
            "triangle is filled in, use D + D.T.",
            place=place(row, column),
            value=values[row, column],
            other_place=place(column, row),
            other_value=values[column, row],
        )
