"""The eigen-step, and the conventions that make its answer the same every time."""

from contextlib import suppress
from inspect import signature
from typing import Any

import numpy as np

from course_lib.inputs import Array
from course_lib.language import tr

# Two values count as tied when they agree to this many parts of their size.
NEAR_TIE = 1e-9


def largest_eigenpairs(symmetric: Array, k: int) -> tuple[Array, Array]:
    """The k largest eigenvalues, descending, and their eigenvectors as columns, signs fixed."""
    few_of_many = len(symmetric) >= max(400, 20 * k)
    values, vectors = _top_only(symmetric, k) if few_of_many else np.linalg.eigh(symmetric)
    return values[::-1][:k], fix_signs(vectors[:, ::-1][:, :k])


def fix_signs(vectors: Array) -> Array:
    """Flip each column so that its largest entry is positive."""
    return vectors * leading_signs(vectors) + 0.0  # adding zero turns −0.0 into 0.0


def leading_signs(vectors: Array) -> Array:
    """The sign of each column's largest entry. Near-ties go to the first."""
    sizes = np.abs(vectors)
    leaders = (sizes >= sizes.max(axis=0) * (1 - NEAR_TIE)).argmax(axis=0)
    return np.where(vectors[leaders, np.arange(vectors.shape[1])] < 0, -1.0, 1.0)


def precision(size: int) -> float:
    """Below this fraction of the largest, a matrix's eigenvalue or singular value is rounding."""
    return 4 * size * float(np.finfo(np.float64).eps)


def tie_cautions(spectrum: Array, k: int, first: int = 0) -> tuple[str, ...]:
    """A caution if an eigenvalue from `first` up to k equals the next: its axis is not unique."""
    values = spectrum[first : k + 1]
    ties = first + np.flatnonzero((values[1:] >= values[:-1] * (1 - NEAR_TIE)) & (values[1:] > 0))
    if not ties.size:
        return ()
    return (
        tr(
            "Components {first} and {second} have equal variance, so their axes are not unique: "
            "any rotation of the pair is as good.",
            first=ties[0] + 1,
            second=ties[0] + 2,
        ),
    )


def _top_only(symmetric: Array, k: int) -> tuple[Array, Array]:
    """At least the top k pairs, ascending, by Lanczos: a cleverer power iteration."""
    from scipy.linalg import blas, eigh, norm
    from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh

    n, size = len(symmetric), float(norm(symmetric.ravel("K"), check_finite=False)) or 1.0
    # dsymv multiplies by a symmetric matrix at half the cost, and wants it stored by columns.
    matrix = np.asfortranarray(symmetric.T)
    rng = np.random.default_rng(0)

    def lanczos(count: int, found: Array, tolerance: float) -> tuple[Array, Array]:
        def multiply(w: Any) -> Any:
            # Adding w raises every eigenvalue by 1, since one near 0 would never seem to settle.
            image = blas.dsymv(1 / size, matrix, w) + w
            return image - found @ (found.T @ image)

        operator = LinearOperator((n, n), multiply, dtype=np.float64)
        takes_rng = "rng" in signature(eigsh).parameters  # from SciPy 1.17
        seed: Any = {"rng": rng} if takes_rng else {"v0": rng.uniform(-1, 1, n)}
        values, vectors = eigsh(operator, count, which="LA", tol=tolerance, maxiter=50, **seed)
        order = np.argsort(values)
        return (values[order] - 1) * size, vectors[:, order]

    with suppress(ArpackError):
        values, vectors = lanczos(k, np.empty((n, 0)), 0)
        # Lanczos can miss one of two equal eigenvalues, so deflate and look for a larger one.
        (next_value,), _ = lanczos(1, vectors, 1e-6)
        if next_value <= values[0] + size * 1e-12:
            return values, vectors
    return eigh(symmetric, check_finite=False)
