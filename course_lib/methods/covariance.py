"""How a cloud of samples spreads."""

import numpy as np

from course_lib import inputs
from course_lib.frames import as_pandas
from course_lib.inputs import Array, Data, InputError, as_array, as_samples, require_squarable
from course_lib.methods.scaling import split_mean, standard_deviations


def covariance(X: Data) -> Array:
    """The p×p matrix C = XᵀX / (n − 1), for centred X.

    >>> covariance([[1, 2], [2, 4], [3, 9]])
    array([[ 1. ,  3.5],
           [ 3.5, 13. ]])
    """
    Xc, _ = split_mean(as_samples(X))
    require_squarable(Xc)
    return Xc.T @ Xc / (len(Xc) - 1)


def correlation(X: Data) -> Array:
    """The covariance matrix of the z-scores.

    >>> correlation([[1, 2], [2, 4], [3, 9]]).round(3)
    array([[1.   , 0.971],
           [0.971, 1.   ]])
    """
    Xc, mean = split_mean(as_samples(X))
    Z = Xc / standard_deviations(Xc, mean, X)
    matrix = Z.T @ Z / (len(Z) - 1)
    # Rounding can leave an entry a hair past ±1.
    np.fill_diagonal(matrix, 1)
    return matrix.clip(-1, 1)


def variance_along(X: Data, direction: Data) -> float:
    """The variance of the rows' shadows on a direction of any length: wᵀCw / wᵀw.

    >>> variance_along([[1, 2], [2, 4], [3, 9]], [0, 5])
    13.0
    """
    Xc, _ = split_mean(as_samples(X))
    require_squarable(Xc)
    p = Xc.shape[1]
    names, direction = inputs.column_names(X), as_pandas(direction)
    if names and np.shape(inputs.row_labels(direction)) == (p,):  # a column of weights
        direction = inputs.in_order_of(direction, names)
    w = as_array(inputs.in_column_order(direction, names), "direction")
    if w.shape not in ((p,), (p, 1), (1, p)):
        raise InputError(
            "direction has shape {shape}. Give one number for each of {p} columns.",
            shape=w.shape,
            p=p,
        )
    if not w.any():
        raise InputError("direction is all zeros, which points nowhere. Give a non-zero vector.")
    w = w.ravel() / np.abs(w).max()  # so that wᵀw neither overflows nor vanishes
    return float((Xc @ w).var(ddof=1) / (w @ w))
