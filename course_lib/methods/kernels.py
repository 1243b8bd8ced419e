"""Kernels: each takes two tables, and gives the similarity of every row of one to every row of
the other."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from course_lib.inputs import (
    Array,
    Data,
    InputError,
    as_array,
    as_count,
    as_number,
    column_names,
    in_column_order,
)
from course_lib.language import tr
from course_lib.methods.pairwise import require_few_rows


class Kernel(ABC):
    """A dot product in some space of features."""

    def __call__(self, A: Data, B: Data) -> Array:
        require_few_rows(A, "A")
        require_few_rows(B, "B")
        B = in_column_order(B, column_names(A))
        first, second = np.atleast_2d(as_array(A, "A"), as_array(B, "B"))
        if first.shape[1] != second.shape[1]:
            raise InputError(
                "A has {first} columns and B has {second}. Give them the same.",
                first=first.shape[1],
                second=second.shape[1],
            )
        with np.errstate(over="ignore", invalid="ignore"):
            matrix = self._between(first, second)
        if not np.isfinite(matrix).all():
            raise InputError(
                "{kernel} overflows on these data. Standardize them first.", kernel=self
            )
        return matrix

    @abstractmethod
    def _between(self, A: Array, B: Array) -> Array:
        """The kernel matrix, made in place so that only one such array exists."""

    def cautions(self, X: Array) -> tuple[str, ...]:
        """Why these settings may be useless on these rows."""
        return ()


@dataclass(frozen=True)
class LinearKernel(Kernel):
    """x·y, the plain dot product.

    >>> LinearKernel()([[1, 2]], [[3, 4]])
    array([[11.]])
    """

    def _between(self, A: Array, B: Array) -> Array:
        return A @ B.T


@dataclass(frozen=True)
class PolynomialKernel(Kernel):
    """(γ x·y + coef0) to the power `degree`.

    >>> PolynomialKernel(2, coef0=0)([[1, 2]], [[3, 4]])
    array([[121.]])
    """

    degree: int
    gamma: float = 1
    coef0: float = 1

    def __post_init__(self) -> None:
        as_count(self.degree, "degree")
        _require_positive(self.gamma)
        as_number(self.coef0, "coef0", 0)  # below zero, it is no dot product in any space

    def _between(self, A: Array, B: Array) -> Array:
        matrix = A @ B.T
        matrix *= float(self.gamma)
        matrix += float(self.coef0)
        matrix **= self.degree
        return matrix


@dataclass(frozen=True)
class GaussianKernel(Kernel):
    """exp(−γ ‖x − y‖²): 1 for the same point, fading to 0 with distance.

    >>> GaussianKernel(0.5)([[0]], [[0], [2]]).round(3)
    array([[1.   , 0.135]])
    """

    gamma: float

    def __post_init__(self) -> None:
        _require_positive(self.gamma)

    def _between(self, A: Array, B: Array) -> Array:
        matrix = _squared_distances(A, B)
        matrix *= -float(self.gamma)
        return np.exp(matrix, out=matrix)

    def cautions(self, X: Array) -> tuple[str, ...]:
        squares = _squared_distances(X[:: 1 + len(X) // 100], X)  # 100 rows are enough to judge
        neighbours = np.exp(-float(self.gamma) * squares).sum(axis=1, where=squares > 0)
        gamma = float(self.gamma)
        if np.median(neighbours) < min(3, 0.02 * len(X)):
            trouble = tr(
                "γ = {gamma:g} is too large: most points are similar to hardly any other.",
                gamma=gamma,
            )
        elif self.gamma * squares.max() < 0.1:
            trouble = tr(
                "γ = {gamma:g} is too small: all points are nearly alike, so this is close to "
                "plain PCA.",
                gamma=gamma,
            )
        else:
            return ()
        advice = tr(
            "Check the columns' scaling, and try values around gamma={gamma:.2g}, one over the "
            "median squared distance.",
            gamma=typical_gamma(X),
        )
        return (f"{trouble} {advice}",)


def typical_gamma(X: Array) -> float:
    """One over the median squared distance between rows that differ."""
    squares = _squared_distances(X[:: 1 + len(X) // 100], X)
    return float(1 / np.median(squares[squares > 0]))


def _squared_distances(A: Array, B: Array) -> Array:
    from scipy.spatial.distance import cdist

    # From differences, because ‖x‖² + ‖y‖² − 2x·y cancels far from the origin.
    return np.asarray(cdist(A, B, "sqeuclidean"), dtype=np.float64)


def _require_positive(gamma: float) -> None:
    if as_number(gamma, "gamma") <= 0:
        raise InputError("gamma must be above 0, not {gamma!r}.", gamma=gamma)
