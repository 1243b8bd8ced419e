"""Multidimensional scaling: a map whose distances are close to those in a table.

`pairs` lists the distances above D's diagonal, row by row. `squareform` makes a table of them.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.spatial.distance import num_obs_y, pdist, squareform

from course_lib.inputs import Array, Data, InputError, as_array, as_count, in_row_order
from course_lib.language import tr, tr_later
from course_lib.methods.eigen import leading_signs, precision, tie_cautions
from course_lib.methods.kernel_pca import center_and_score
from course_lib.methods.pairwise import as_pair_distances
from course_lib.methods.scaling import double_center
from course_lib.results import Result

SETTLED = 1e-9  # a step that removes less than this fraction of the stress is the last
RAISE_STEPS = tr_later("Raise max_steps.")


def _coordinates(pairs: Array, k: int) -> tuple[Array, Array]:
    """Classical MDS, as in lesson 07: −D²/2, double-centred, holds dot products, as K does."""
    half_squares = squareform(-0.5 * pairs**2)  # 1. −D²/2, as a square table
    return center_and_score(half_squares, k)  # 2. centre it into B, and go on as kernel PCA does


def stress_between(pairs: Array, drawn: Array) -> float:
    """The length of the errors over the length of the given distances."""
    return float(np.linalg.norm(pairs - drawn) / np.linalg.norm(pairs))


def _smacof_step(pairs: Array, drawn: Array, T: Array) -> Array:
    """Each point moves to the average of the places where the others would like it."""
    stretch = squareform(np.divide(pairs, drawn, out=drawn, where=drawn > 0))  # reuses `drawn`
    return np.asarray((stretch.sum(axis=1, keepdims=True) * T - stretch @ T) / len(T))


def classical_mds(D: Data, k: int = 2) -> "ClassicalMDSResult":
    """Double-centre −D²/2, and scale its top k eigenvectors into coordinates.

    >>> classical_mds([[0, 1, 4], [1, 0, 3], [4, 3, 0]], 1).coordinates.T.round(3)
    array([[-1.667, -0.667,  2.333]])
    """
    return _classical(as_pair_distances(D), as_count(k, "k"))


def stress_mds(
    D: Data, k: int = 2, *, start: Data = None, max_steps: int = 1000
) -> "StressMDSResult":
    """Lower the stress step by step (SMACOF), from `start` or from the classical map.

    >>> round(stress_mds([[0, 1, 3], [1, 0, 1], [3, 1, 0]]).stress, 3)
    0.174
    """
    pairs, k, max_steps = as_pair_distances(D), as_count(k, "k"), as_count(max_steps, "max_steps")
    n, start = len(D), in_row_order(start, D)
    T = _classical(pairs, k).coordinates if start is None else _as_start(start, n, k)
    cautions = []
    if (spanned := np.linalg.matrix_rank(T - T[0])) < k:
        cautions.append(
            tr(
                "The start spans only {spanned} of {k} axes, and so does every later step.",
                spanned=spanned,
                k=k,
            )
        )

    history = []
    drawn, stress = pdist(T), np.inf
    for _ in range(max_steps):
        T = _smacof_step(pairs, drawn, T)
        history.append(T)
        drawn = pdist(T)
        previous, stress = stress, stress_between(pairs, drawn)
        if stress > previous * (1 - SETTLED) or stress < SETTLED**2:
            break
    else:
        unsettled = tr("The stress was still falling after {max_steps} steps.", max_steps=max_steps)
        cautions.append(f"{unsettled} {tr(RAISE_STEPS)}")

    # A given start fixes which way round the map is. Otherwise the convention does.
    steps = np.array(history) * (leading_signs(T) if start is None else 1)
    return StressMDSResult(
        coordinates=steps[-1].copy(), stress=stress, history=steps, cautions=tuple(cautions)
    )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ClassicalMDSResult(Result):
    """A map from the top eigenvectors of B, the dot products that the distances imply."""

    coordinates: Array
    """n×k. An axis whose eigenvalue is not positive is all zeros."""
    eigenvalues: Array
    """The k largest of B."""
    _pairs: Array

    @cached_property
    def stress(self) -> float:
        """√(Σ(d − d̂)² / Σd²), with d the given distances and d̂ the map's."""
        return stress_between(self._pairs, pdist(self.coordinates))

    @cached_property
    def spectrum(self) -> Array:
        """All n eigenvalues, descending. A negative one means that no flat space fits exactly."""
        B = double_center(squareform(-0.5 * self._pairs**2), in_place=True)
        values: Array = np.linalg.eigvalsh(B)[::-1].astype(np.float64)
        return _without_rounding(values, len(values))

    def _summary(self) -> tuple[str, list[list[str]]]:
        title = tr(
            "Classical MDS of {n} points, with stress {stress:.3f}",
            n=len(self.coordinates),
            stress=self.stress,
        )
        rows = [[str(axis + 1), f"{value:.4g}"] for axis, value in enumerate(self.eigenvalues)]
        return title, [[tr("axis"), tr("eigenvalue")], *rows]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class StressMDSResult(Result):
    """A map that no small movement improves."""

    coordinates: Array
    stress: float
    """√(Σ(d − d̂)² / Σd²), with d the given distances and d̂ the map's."""
    history: Array
    """steps×n×k: the coordinates after each step."""

    def _summary(self) -> tuple[str, list[list[str]]]:
        steps, n, k = self.history.shape
        row = [str(n), str(k), str(steps), f"{self.stress:.3f}"]
        header = [tr("points"), tr("axes"), tr("steps"), tr("stress")]
        return tr("Stress MDS (SMACOF)"), [header, row]


def _classical(pairs: Array, k: int) -> ClassicalMDSResult:
    n = num_obs_y(pairs)
    if k > max(n, 3):
        raise InputError(
            "k = {k} is too many: {n} points need at most {most} axes.", k=k, n=n, most=n - 1
        )
    T, values = _coordinates(pairs, k + 1)  # one more, to notice a tie
    values = np.pad(_without_rounding(values, n), (0, k + 1 - len(values)))
    used = int((values[:k] > 0).sum())
    coordinates = np.zeros((n, k))
    coordinates[:, :used] = T[:, :used]
    # A tie within the map only turns it. One at its edge changes what it shows.
    cautions = tie_cautions(values, k, first=k - 1)
    if used < k:
        cautions += (
            tr(
                "Only {used} of the {k} eigenvalues are positive. The other axes are zeros.",
                used=used,
                k=k,
            ),
        )
    return ClassicalMDSResult(
        coordinates=coordinates, eigenvalues=values[:k], cautions=cautions, _pairs=pairs
    )


def _without_rounding(eigenvalues: Array, n: int) -> Array:
    return np.where(np.abs(eigenvalues) > precision(n) * eigenvalues[0], eigenvalues, 0.0)


def _as_start(start: Data, n: int, k: int) -> Array:
    T = as_array(start, "start")
    if T.shape != (n, k):
        raise InputError(
            "start has shape {shape}. For {n} points and k = {k}, it needs {needed}.",
            shape=T.shape,
            n=n,
            k=k,
            needed=(n, k),
        )
    shifted = T - T[0]
    if not shifted.any():
        raise InputError("start puts every point in the same place. Spread them out.")
    return np.asarray(shifted / np.abs(shifted).max())  # a step ignores the position and the size
