"""The eigen-step, and the conventions that make its answer the same every time."""

import numpy as np

from course_lib.methods.inputs import Array

# Two values count as tied when they agree to this many parts of their size.
NEAR_TIE = 1e-9


def largest_eigenpairs(symmetric: Array, k: int) -> tuple[Array, Array]:
    """The k largest eigenvalues, descending, and their eigenvectors as columns, signs fixed."""
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1][:k], fix_signs(vectors[:, ::-1][:, :k])


def fix_signs(vectors: Array) -> Array:
    """Flip each column so that its largest entry is positive. Near-ties go to the first."""
    sizes = np.abs(vectors)
    leaders = (sizes >= sizes.max(axis=0) * (1 - NEAR_TIE)).argmax(axis=0)
    signs = np.sign(vectors[leaders, np.arange(vectors.shape[1])])
    return np.asarray(vectors * signs + 0.0)  # adding zero turns −0.0 into 0.0


def precision(size: int) -> float:
    """Below this fraction of the largest, a matrix's eigenvalue or singular value is rounding."""
    return 4 * size * float(np.finfo(np.float64).eps)


def tie_cautions(spectrum: Array, k: int) -> tuple[str, ...]:
    """A caution if one of the first k eigenvalues equals the next, leaving its axis undecided."""
    values = spectrum[: k + 1]
    ties = np.flatnonzero((values[1:] >= values[:-1] * (1 - NEAR_TIE)) & (values[1:] > 0))
    if not ties.size:
        return ()
    return (
        f"Components {ties[0] + 1} and {ties[0] + 2} have equal variance, so their axes are not "
        "unique: any rotation of the pair is as good.",
    )
