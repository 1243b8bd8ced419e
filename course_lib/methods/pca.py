"""Principal component analysis: the perpendicular axes along which the data vary most."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from course_lib import inputs
from course_lib.frames import table_of
from course_lib.inputs import Array, Data, InputError, Names
from course_lib.language import tr
from course_lib.methods.eigen import fix_signs, precision, tie_cautions
from course_lib.methods.scaling import split_mean, standard_deviations
from course_lib.results import Result, share_table


def _five_lines(X: Data, k: int | None, share: float, scaled: bool, method: str) -> "PCAResult":
    """PCA as lesson 04 wrote it. The rest of this file checks the input and reports the result."""
    Xc, mean, scale = _centered(X, scaled)  # 1. centre: X - X.mean(axis=0)
    if method == "svd" or len(Xc) < len(mean):  # another way through steps 2 to 4
        spectrum, W = _without_covariance(Xc, k, share, method)
    else:
        C = Xc.T @ Xc / (len(Xc) - 1)  # 2. covariance
        eigenvalues, eigenvectors = np.linalg.eigh(C)  # 3. eigenpairs, smallest first
        spectrum = _measurable(eigenvalues[::-1], Xc)  # all the variances, largest first
        k = k or _components_for(spectrum, share)
        W = eigenvectors[:, ::-1][:, :k]  # 4. sort, keep k
    W = fix_signs(W)
    T = Xc @ W  # 5. project
    return PCAResult(axes=W, scores=T, spectrum=spectrum, mean=mean, scale=scale)


def pca(
    X: Data,
    k: int | None = None,
    *,
    share: float | None = None,
    standardize: bool = False,
    method: str = "eigh",
) -> "PCAResult":
    """Solve C w = λ w, and describe each row by its scores T = X W on the top axes.

    Keeps `k` components, or the fewest that hold `share` of the variance, or all that have any.
    `method="svd"` is slower, but measures variances far too small for `"eigh"`.

    >>> pca([[3, 0], [-3, 0], [0, 1], [0, -1]], share=0.9)
    PCA of a 4 × 2 table, keeping k = 1
    component  variance  share  cumulative
          PC1         6  90.0%       90.0%
    """
    if method not in ("eigh", "svd"):
        raise InputError('method must be "eigh" or "svd", not {method!r}.', method=method)
    if k is not None and share is not None:
        raise InputError("Give k or share, not both: each of them decides how many to keep.")
    if isinstance(k, float) and 0 < k < 1:
        raise InputError(
            "k counts components. To keep {share:.0%} of the variance, use share={share}.", share=k
        )
    k = None if k is None else inputs.as_count(k, "k")
    target = 1.0 if share is None else inputs.as_share(share)

    fit = _five_lines(X, k, target, standardize, method)
    rank, cautions = np.count_nonzero(fit.spectrum), tie_cautions(fit.spectrum, len(fit.variances))
    if k and k > rank:
        raise InputError("k = {k} is too many. {reason}", k=k, reason=_why_no_more(fit, method))
    if k is None and target == 1 and rank < len(fit.spectrum):
        cautions = (_why_no_more(fit, method), *cautions)
    return replace(
        fit, columns=inputs.column_names(X), rows=inputs.row_labels(X), cautions=cautions
    )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PCAResult(Result):
    """A fitted PCA that keeps k components of an n×p table."""

    axes: Array
    """W, p×k: each column is one axis, of unit length."""
    scores: Array
    """T, n×k: each row's coordinates on the axes."""
    spectrum: Array
    """All min(n − 1, p) variances, descending. Those too small to measure are 0."""
    mean: Array
    """What was subtracted from each column."""
    scale: Array
    """What each column was then divided by: ones, unless standardised."""
    columns: Names | None = None
    """The column names, if the data were a DataFrame."""
    rows: Any = None
    """The row labels, if the data were a pandas DataFrame."""

    @property
    def variances(self) -> Array:
        """The variance along each kept axis: the k largest eigenvalues."""
        return self.spectrum[: self.axes.shape[1]].copy()

    @property
    def shares(self) -> Array:
        """Each kept variance as a fraction of the total, dropped components included."""
        return self.variances / float(self.spectrum.sum())

    @property
    def loadings(self) -> Array:
        """p×k: each axis times the standard deviation of its scores.

        After a standardised fit, each is the correlation of a column with a component.
        """
        return self.axes * np.sqrt(self.variances)

    def table(self, part: str) -> Any:
        """The "scores", "axes", "loadings" or "variances", as a DataFrame with the data's names."""
        if part == "variances":
            shares = {"share": self.shares, "cumulative": self.shares.cumsum()}
            return table_of({"variance": self.variances, **shares}, self._components)
        if part not in ("scores", "axes", "loadings"):
            raise InputError(
                'Ask for "scores", "axes", "loadings" or "variances", not {part!r}.', part=part
            )
        names = self.rows if part == "scores" else self.columns and list(self.columns)
        return table_of(getattr(self, part), names, self._components)

    def transform(self, X: Data) -> Array:
        """The scores of new rows (or one flat row), by the stored mean, scale and axes."""
        return self._as_fitted(X) @ self.axes

    def residuals(self, X: Data) -> Array:
        """Each row's squared distance from the kept axes: in z-scores, after a standardised fit."""
        Z = self._as_fitted(X)
        squares: Array = ((Z - Z @ self.axes @ self.axes.T) ** 2).sum(axis=-1)
        return squares

    def reconstruct(self, scores: Data) -> Array:
        """The rows that these scores stand for, in the original units."""
        scores = inputs.in_column_order(scores, tuple(self._components))
        T = inputs.as_rows_like(scores, self.axes.shape[1], None, "scores")
        return T @ self.axes.T * self.scale + self.mean

    def components_for(self, share: float) -> int:
        """The fewest components that hold this share of the variance."""
        return _components_for(self.spectrum, inputs.as_share(share))

    @property
    def _components(self) -> list[str]:
        return [f"PC{j + 1}" for j in range(self.axes.shape[1])]

    def _as_fitted(self, X: Data) -> Array:
        return (inputs.as_rows_like(X, len(self.mean), self.columns, "X") - self.mean) / self.scale

    def _summary(self) -> tuple[str, list[list[str]]]:
        (n, k), p = self.scores.shape, len(self.mean)
        title = tr("PCA of a {n} × {p} table, keeping k = {k}", n=n, p=p, k=k)
        return title, share_table(tr("variance"), self.variances, self.shares)


def _centered(X: Data, scaled: bool) -> tuple[Array, Array, Array]:
    """The table to decompose, what each column had subtracted, and what it was divided by."""
    Xc, mean = split_mean(inputs.as_samples(X))
    scale = np.ones_like(mean)
    if scaled:
        scale = standard_deviations(Xc, mean, X)
        Xc /= scale
    inputs.require_spread(Xc)
    return Xc, mean, scale


def _without_covariance(Xc: Array, k: int | None, share: float, method: str) -> tuple[Array, Array]:
    """The same variances and axes, by the SVD or, for a wide table, by the smaller Xc Xcᵀ."""
    if method == "svd":
        _, singular_values, W_transposed = np.linalg.svd(Xc, full_matrices=False)
        spectrum = _measurable(singular_values, Xc) ** 2 / (len(Xc) - 1)
        return spectrum, W_transposed.T[:, : k or _components_for(spectrum, share)]
    eigenvalues, U = np.linalg.eigh(Xc @ Xc.T / (len(Xc) - 1))
    spectrum = _measurable(eigenvalues[::-1], Xc)
    W = Xc.T @ U[:, ::-1][:, : min(k or len(U), _components_for(spectrum, share))]
    return spectrum, W / np.linalg.norm(W, axis=0)


def _measurable(descending: Array, Xc: Array) -> Array:
    """The n − 1 values that can exist, with 0 for any that is only rounding."""
    values = descending[: len(Xc) - 1]
    return np.where(values > values[0] * precision(max(Xc.shape)), values, 0.0)


def _components_for(spectrum: Array, share: float) -> int:
    if share == 1:
        return int(np.count_nonzero(spectrum))
    # The slack lets a share that is hit exactly count as reached, however it was rounded.
    return int(np.searchsorted(spectrum.cumsum(), share * spectrum.sum() * (1 - 1e-12))) + 1


def _why_no_more(fit: PCAResult, method: str) -> str:
    n, p, rank = len(fit.scores), len(fit.mean), np.count_nonzero(fit.spectrum)
    if rank == min(n - 1, p):
        return tr(
            "X has rank {rank}: a {n} × {p} table has at most min(n − 1, p) components.",
            rank=rank,
            n=n,
            p=p,
        )
    options = "standardize=True"
    if method == "eigh":
        options = tr("{first} or {last}", first=options, last='method="svd"')
    return tr(
        "X has rank {rank}: the variance of component {component} is zero, or below the precision "
        'of method="{method}". Constant columns, and columns made from others, add no component. '
        "If the columns differ greatly in scale, try {options}.",
        rank=rank,
        component=rank + 1,
        method=method,
        options=options,
    )
