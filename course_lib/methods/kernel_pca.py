"""Kernel PCA: PCA in a space of features that is known only through its dot products."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from course_lib import inputs
from course_lib.inputs import Array, Data, InputError, Names
from course_lib.language import tr
from course_lib.methods.eigen import largest_eigenpairs, precision, tie_cautions
from course_lib.methods.kernels import Kernel, LinearKernel
from course_lib.methods.pairwise import ROUNDING, require_few_rows
from course_lib.methods.scaling import double_center, split_mean
from course_lib.results import Result, share_table

ROWS_AT_ONCE = 1000


def center_and_score(K: Array, k: int) -> tuple[Array, Array]:
    """Lesson 06's steps, from dot products to scores and eigenvalues. K is centred in place."""
    Kc = double_center(K, in_place=True)  # 1. centre the columns and the rows
    eigenvalues, U = largest_eigenpairs(Kc, k)  # 2. the top k eigenpairs
    return U * np.sqrt(eigenvalues.clip(min=0)), eigenvalues  # 3. stretch each u by √ℓ


def kernel_pca(X: Data, k: int, kernel: Callable[[Array, Array], Array]) -> "KernelPCAResult":
    """Centre the n×n kernel matrix, and scale its top k eigenvectors into scores.

    >>> kernel_pca([[0], [1], [3], [7]], 1, LinearKernel()).scores.T
    array([[-2.75, -1.75,  0.25,  4.25]])
    """
    if isinstance(kernel, type) or not callable(kernel):
        raise InputError(
            "kernel must be like GaussianKernel(gamma=1), not {kernel!r}.", kernel=kernel
        )
    k = inputs.as_count(k, "k")
    require_few_rows(X, "X")
    values = inputs.as_samples(X)
    deviations, mean = split_mean(values)
    inputs.require_spread(deviations)
    # Centring first changes no linear result, and keeps its digits far from the origin.
    origin = mean if isinstance(kernel, LinearKernel) else np.zeros_like(mean)
    rows = values - origin
    cautions = kernel.cautions(rows) if isinstance(kernel, Kernel) else ()

    K = kernel(rows, rows) if isinstance(kernel, Kernel) else _checked(kernel, rows)
    kernel_means, largest_entry = K.mean(axis=0), max(K.max(), -K.min())
    if largest_entry > 1e280:
        raise InputError("The kernel's values are too large to add up. Change the unit of X.")
    T, eigenvalues = center_and_score(K, k + 1)  # one more, to notice a tie
    measurable = eigenvalues > precision(len(K)) * max(eigenvalues[0], largest_entry)
    if k > (rank := int(measurable.sum())):
        reason = tr(
            "k = {k} is too many: with this kernel X has rank {rank}, so k can be no more.",
            k=k,
            rank=rank,
        )
        raise InputError(" ".join([reason, *cautions]))

    total, doubts = (np.trace(K), ()) if isinstance(kernel, Kernel) else _total(K, largest_entry)
    return KernelPCAResult(
        scores=T[:, :k].copy(),
        eigenvalues=eigenvalues[:k],
        shares=eigenvalues[:k] / total,
        kernel=kernel,
        columns=inputs.column_names(X),
        cautions=cautions + doubts + tie_cautions(eigenvalues, k),
        _origin=origin,
        _rows=rows,
        _kernel_means=kernel_means,
    )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class KernelPCAResult(Result):
    """A fitted kernel PCA with k components."""

    scores: Array
    """n×k: each eigenvector of the centred kernel matrix, times the root of its eigenvalue."""
    eigenvalues: Array
    """Of the centred kernel matrix: n − 1 times the variances of the scores."""
    shares: Array
    """Each eigenvalue as a fraction of the sum of all n, or of those that are positive."""
    kernel: Callable[[Array, Array], Array]
    columns: Names | None
    _origin: Array
    _rows: Array
    _kernel_means: Array

    def transform(self, X: Data) -> Array:
        """The scores of new rows (or one flat row), from their similarities to the fitted rows."""
        rows = inputs.as_rows_like(X, len(self._origin), self.columns, "X") - self._origin
        table = np.atleast_2d(rows)
        blocks = np.array_split(table, 1 + (len(table) - 1) // ROWS_AT_ONCE)
        return np.vstack([self._place(block) for block in blocks]).reshape(*rows.shape[:-1], -1)

    def _place(self, rows: Array) -> Array:
        centered = self.kernel(rows, self._rows) - self._kernel_means
        centered -= centered.mean(axis=1, keepdims=True)
        return centered @ (self.scores / self.eigenvalues)

    def _summary(self) -> tuple[str, list[list[str]]]:
        kernel = getattr(self.kernel, "__name__", self.kernel)
        title = tr("Kernel PCA of {n} rows with {kernel}", n=len(self.scores), kernel=kernel)
        return title, share_table(tr("eigenvalue"), self.eigenvalues, self.shares)


def _total(Kc: Array, largest_entry: float) -> tuple[float, tuple[str, ...]]:
    """The sum of the positive eigenvalues. A caller's own kernel may have negative ones too."""
    trace = float(np.trace(Kc))
    Kc.flat[:: len(Kc) + 1] += (slack := ROUNDING * largest_entry * len(Kc) ** 0.5)
    with suppress(np.linalg.LinAlgError):
        np.linalg.cholesky(Kc)  # fails on a negative eigenvalue, and is quicker than finding them
        return trace, ()
    values = np.linalg.eigvalsh(Kc) - slack
    positive = float(values[values > 0].sum())
    return positive, (
        tr(
            "This kernel is no dot product in any space: its matrix has negative eigenvalues, "
            "which add up to {ratio:.2g} times the size of the positive ones. The shares count "
            "only the positive ones. GaussianKernel and PolynomialKernel have no such fault.",
            ratio=1 - trace / positive,
        ),
    )


def _checked(kernel: Callable[[Array, Array], Array], rows: Array) -> Array:
    """The matrix of a kernel that the caller wrote."""
    K = inputs.as_array(kernel(rows, rows), tr("The kernel's matrix"))
    if K.shape != (len(rows), len(rows)) or (K - K.T).max() > ROUNDING * np.abs(K).max():
        raise InputError("kernel(X, X) must be symmetric, with a row and a column for each sample.")
    return K.copy()  # it is about to be centred in place, and may be the caller's own
