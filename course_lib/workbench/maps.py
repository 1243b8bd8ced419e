"""The workbench's methods. Each is one entry of `METHODS`, under a fixed key."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_lib.inputs import Array, InputError
from course_lib.language import tr, tr_later
from course_lib.methods.kernel_pca import kernel_pca
from course_lib.methods.kernels import GaussianKernel
from course_lib.methods.mds import RAISE_STEPS, stress_mds
from course_lib.methods.pairwise import distances
from course_lib.methods.scaling import center, is_constant, standardize
from course_lib.tables.kinds import is_category_target
from course_lib.tables.reading.sheet import listing
from course_lib.workbench.choices import Choices

# Beyond these the panel could be busy for minutes.
MOST_MDS_ROWS, MOST_ISOMAP_ROWS, MOST_TSNE_ROWS = 2000, 3000, 5000
MOST_FACTOR_CELLS, MOST_NEIGHBORS = 500_000, 100
TSNE_STEPS = 1000  # scikit-learn's default
LEAST_NOISE = 0.01  # of a column's variance
FOLDS, FLATTERY = 5, 0.1  # the second is a gap in accuracy


class Map(NamedTuple):
    coordinates: Array
    cautions: tuple[str, ...] = ()
    loadings: Array | None = None
    """Shown in place of the PCA's, if the method has its own."""
    remark: str = ""
    subtitle: str = ""


class Method(NamedTuple):
    label: str
    axis: str
    code: str
    """It may name any of the `Choices`, `label`, and Z for the table as it is to be scaled."""
    compute: Callable[[pd.DataFrame, Any, Choices], Map] | None = None
    """From the scaled table and its labels. None for PCA, which is always fitted."""
    most_rows: float = np.inf


def _by_kernel(Z: pd.DataFrame, _: object, choices: Choices) -> Map:
    fit = kernel_pca(Z, choices.k, GaussianKernel(choices.gamma))
    return Map(fit.scores, fit.cautions)


def _by_stress(Z: pd.DataFrame, _: object, choices: Choices) -> Map:
    fit = stress_mds(distances(Z), choices.k)
    cautions = tuple(text.removesuffix(f" {tr(RAISE_STEPS)}") for text in fit.cautions)
    return Map(fit.coordinates, cautions)


def _require_plain_numbers(Z: pd.DataFrame) -> None:
    """scikit-learn's search for neighbours loses digits, and its t-SNE can crash the kernel."""
    spread, size = np.ptp(Z.to_numpy(), axis=0).max(), np.abs(Z.to_numpy()).max()
    if not max(1e-10, 1e-6 * size) < spread < 1e10:
        raise InputError("These numbers are too large or too close together. Tick Standardise.")


def _by_isomap(Z: pd.DataFrame, _: object, choices: Choices) -> Map:
    from scipy.sparse.csgraph import connected_components
    from sklearn.manifold import Isomap
    from sklearn.neighbors import kneighbors_graph

    _require_plain_numbers(Z)
    n, m = len(Z), choices.neighbors
    if m >= n:
        raise InputError(
            "Each row has only {n:,} other{s}. Lower Neighbours.", n=n - 1, s="s" * (n != 2)
        )
    if (pieces := connected_components(kneighbors_graph(Z, m))[0]) > 1:
        more = (min(each, n - 1) for each in (15, 20, 30, 50, MOST_NEIGHBORS) if each > m)
        joining = (each for each in more if connected_components(kneighbors_graph(Z, each))[0] == 1)
        enough = next(joining, None)
        advice = (
            tr("Raise Neighbours ({enough} joins them), or choose another method.", enough=enough)
            if enough
            else tr("Choose another method.")
        )
        raise InputError(
            "With {m:,} neighbour{s}, the graph falls into {pieces:,} pieces, and Isomap has no "
            "path between them. The rows may form separate groups, or repeat each other. {advice}",
            m=m,
            s="s" * (m != 1),
            pieces=pieces,
            advice=advice,
        )
    # The default solver starts at random, and so could turn the map from one run to the next.
    model = Isomap(n_neighbors=m, n_components=choices.k, eigen_solver="dense")
    with suppress(ValueError):  # of negative eigenvalues
        if (Y := model.fit_transform(Z)).any(axis=0).sum() == choices.k:
            return Map(Y, subtitle=tr("a graph of {m:,} neighbour{s}", m=m, s="s" * (m != 1)))
    raise InputError("The paths between these rows give fewer than {k} axes. Lower k.", k=choices.k)


def _by_tsne(Z: pd.DataFrame, _: object, choices: Choices) -> Map:
    from sklearn.manifold import TSNE

    _require_plain_numbers(Z)
    n, perplexity = len(Z), choices.perplexity
    if perplexity >= n - 1:
        lower = tr(
            "Lower Perplexity, to {perplexity} for example.", perplexity=max(2, (n - 1) // 3)
        )
        raise InputError(
            "A perplexity of {perplexity} asks for about that many neighbours, and each row has "
            "only {n:,} other{s}. {advice}",
            perplexity=perplexity,
            n=n - 1,
            s="s" * (n != 2),
            advice=lower if n > 3 else tr("Choose PCA."),
        )
    model = TSNE(perplexity=perplexity, random_state=0, verbose=2)  # the panel reads what it prints
    remark = tr(
        "Do not trust the sizes of t-SNE's groups, or the gaps between them: see lesson 16."
    )
    subtitle = tr(
        "perplexity {perplexity}; sizes and gaps can mislead (lesson 16)", perplexity=perplexity
    )
    return Map(model.fit_transform(Z).astype(float), remark=remark, subtitle=subtitle)


def _by_factors(Z: pd.DataFrame, _: object, choices: Choices) -> Map:
    from sklearn.decomposition import FactorAnalysis

    (n, p), k = Z.shape, choices.k
    if Z.size > MOST_FACTOR_CELLS:
        raise InputError(
            "The panel runs factor analysis on at most {most:,} cells, not {cells:,}. Choose PCA, "
            "or use lesson 13's recipe on the cleaned table.",
            most=MOST_FACTOR_CELLS,
            cells=Z.size,
        )
    # Ledermann's bound: with more factors, there are more unknowns than correlations.
    most = min(int((2 * p + 1 - np.sqrt(8 * p + 1)) / 2), n - 2)
    if k > most:
        raise InputError(
            "{p} columns and {n} rows can settle at most {most:,} factor{s}. {advice}",
            p=p,
            n=n,
            most=most,
            s="s" * (most != 1),
            advice=tr("Lower k.") if most else tr("Choose PCA."),
        )
    model = FactorAnalysis(k, rotation="varimax", svd_method="lapack", tol=1e-6)
    with warnings.catch_warnings(action="ignore"):  # its one warning is given below
        scores, cautions = model.fit_transform(standardize(Z)), []
    if model.n_iter_ == model.max_iter:
        cautions.append(tr("The factor analysis did not settle. Try fewer factors."))
    if (noiseless := Z.columns[model.noise_variance_ < LEAST_NOISE]).size:
        cautions.append(
            tr(
                "The factors leave almost no noise in {columns}. There may be too many factors, "
                "too few rows, or columns that nearly copy each other.",
                columns=listing(noiseless),
            )
        )
    if n <= p:
        cautions.append(tr("There are no more rows than columns, so the factors may be accidents."))
    remark = tr(
        "The factors hold {share:.1%} of the variance. They are fitted to z-scores, and rotated "
        "by varimax. Their order and their signs mean nothing.",
        share=(model.components_**2).sum() / p,
    )
    return Map(scores, tuple(cautions), model.components_.T, remark)


def _by_lda(Z: pd.DataFrame, labels: Any, choices: Choices) -> Map:
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
    from sklearn.model_selection import StratifiedKFold, cross_val_predict

    y = _classes(labels)
    labelled, sizes = Z.loc[y.index], y.value_counts()
    known = labelled.to_numpy()
    spreads = labelled.groupby(y).transform(lambda column: column - column.iloc[0])
    if (fixed := Z.columns[~spreads.any() & ~is_constant(known)]).size:
        raise InputError(
            "{columns} never changes within a class of {label!r}, so it is the label in another "
            "form. Give it the role category.",
            columns=listing(fixed),
            label=labels.name,
        )
    model = LinearDiscriminantAnalysis().fit(known, y)
    scores = model.transform(Z.to_numpy())[:, : choices.k]
    folds = StratifiedKFold(min(FOLDS, sizes.max()), shuffle=True, random_state=0)
    with warnings.catch_warnings(action="ignore"):  # of rare classes, whose rows count as missed
        is_right = y == cross_val_predict(model, known, y, cv=folds)
    honest, guessing = is_right.mean(), sizes.max() / len(y)
    remark = tr(
        "LDA names the {label!r} of {accuracy:.1%} of held-out rows rightly, in {n_splits}-fold "
        "cross-validation with all its axes. Always guessing the largest class gives "
        "{guessing:.1%}.",
        label=labels.name,
        accuracy=honest,
        n_splits=folds.n_splits,
        guessing=guessing,
    )
    if scores.shape[1] < choices.k:
        remark += " " + tr(
            "With these {n} classes, k can be at most {most}.", n=len(sizes), most=scores.shape[1]
        )
    cautions = _doubts_of_lda(model.score(known, y), is_right, y)
    units = [center(each) / (each.std(axis=0) + 1e-300) for each in (Z.to_numpy(), scores)]
    subtitle = tr(
        "cross-validated accuracy {accuracy:.0%}, from all its axes\n(guessing gives "
        "{guessing:.0%})",
        accuracy=honest,
        guessing=guessing,
    )
    return Map(scores, tuple(cautions), units[0].T @ units[1] / len(Z), remark, subtitle)


def _doubts_of_lda(
    fitted: float, is_right: "pd.Series[bool]", y: "pd.Series[str]"
) -> Iterator[str]:
    if fitted - is_right.mean() > FLATTERY:
        yield tr(
            "Do not trust the groups on this map: LDA is right for {fitted:.0%} of the rows "
            "that it was fitted to, and {held_out:.0%} of held-out rows. Lesson 14 explains "
            "why.",
            fitted=fitted,
            held_out=is_right.mean(),
        )
    sizes = y.value_counts()
    balanced, chance = is_right.groupby(y).mean().mean(), 1 / len(sizes)
    standard_error = chance * np.sqrt((chance * (1 - chance) / sizes).sum())
    if balanced < chance + 2 * standard_error:
        yield tr(
            "With each class counting alike, LDA is right for {balanced:.0%} of held-out "
            "rows, which is not clearly above the {chance:.0%} of guessing. The classes may "
            "overlap, or one may be too rare to be named.",
            balanced=balanced,
            chance=chance,
        )


def _classes(labels: Any) -> "pd.Series[str]":
    """The labels that are not blank."""
    if labels is None:
        raise InputError("LDA needs classes. Give the column that holds them the role label.")
    known = labels.dropna()
    if known.size and not is_category_target(known):
        raise InputError(
            "LDA needs classes, and {label!r} holds amounts. Choose another label, or see partial "
            "least squares in lesson 14.",
            label=labels.name,
        )
    y: pd.Series[str] = known.astype(str)
    if (y.value_counts() >= 3).sum() < 2:
        raise InputError(
            "LDA needs two classes of three rows or more in {label!r}.", label=labels.name
        )
    return y


_FACTOR_CODE = """from sklearn.decomposition import FactorAnalysis
model = FactorAnalysis({k}, rotation="varimax", svd_method="lapack", tol=1e-6)
scores = model.fit_transform(cl.standardize(X))"""
_LDA_CODE = """from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
labels = table.loc[X.index, {label!r}]
Z, known = {Z}, labels.notna().to_numpy()
model = LinearDiscriminantAnalysis().fit(Z[known], labels[known].astype(str))
scores = model.transform(Z)[:, :{k}]"""
_ISOMAP_CODE = """from sklearn.manifold import Isomap
model = Isomap(n_neighbors={neighbors}, n_components={k}, eigen_solver="dense")
scores = model.fit_transform({Z})"""
_TSNE_CODE = """from sklearn.manifold import TSNE
scores = TSNE(perplexity={perplexity}, random_state=0).fit_transform({Z})"""

METHODS = {
    "PCA": Method(
        "PCA", "PC", "fit = cl.pca(X, {k}, standardize={standardize})\nscores = fit.scores"
    ),
    "kernel PCA": Method(
        tr_later("kernel PCA"),
        "KPC",
        "scores = cl.kernel_pca({Z}, {k}, cl.GaussianKernel({gamma})).scores",
        _by_kernel,
    ),
    "stress MDS": Method(
        tr_later("stress MDS"),
        "MDS",
        "scores = cl.stress_mds(cl.distances({Z}), {k}).coordinates",
        _by_stress,
        MOST_MDS_ROWS,
    ),
    "factor analysis": Method(tr_later("factor analysis"), "F", _FACTOR_CODE, _by_factors),
    "LDA": Method("LDA", "LD", _LDA_CODE, _by_lda),
    "Isomap": Method("Isomap", "ISO", _ISOMAP_CODE, _by_isomap, MOST_ISOMAP_ROWS),
    "t-SNE": Method("t-SNE", "TSNE", _TSNE_CODE, _by_tsne, MOST_TSNE_ROWS),
}
