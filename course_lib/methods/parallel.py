"""Parallel analysis: how many components are larger than chance alone would make them."""

from dataclasses import dataclass

import numpy as np

from course_lib import inputs
from course_lib.inputs import Array, Data
from course_lib.language import tr
from course_lib.methods.eigen import NEAR_TIE
from course_lib.methods.pca import pca
from course_lib.results import Result


def parallel_analysis(
    X: Data, *, standardize: bool = False, shuffles: int = 100, seed: int = 0
) -> "ParallelAnalysisResult":
    """Lesson 05's rule: keep components while they are above 95% of those of shuffled columns.

    Give it the same `standardize` as your PCA. The shuffled tables are scaled as the real one is.

    >>> t = np.arange(20.0)
    >>> parallel_analysis(np.column_stack([t, t**2, t % 2]), standardize=True).k
    1
    """
    rng = np.random.default_rng(inputs.as_count(seed, "seed", least=0))
    fit = pca(X, 1, standardize=standardize)
    Z = (inputs.as_samples(X) - fit.mean) / fit.scale
    tables = (rng.permuted(Z, axis=0) for _ in range(inputs.as_count(shuffles, "shuffles")))
    spectra = [pca(table, 1).spectrum for table in tables]
    chance = np.quantile(spectra, 0.95, axis=0, method="higher")
    # The totals are equal, so at least one component is not above chance.
    k = int((fit.spectrum <= chance * (1 + NEAR_TIE)).argmax())
    cautions = _wide_column(Z, X, fit.spectrum[0])
    return ParallelAnalysisResult(k=k, spectrum=fit.spectrum, chance=chance, cautions=cautions)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ParallelAnalysisResult(Result):
    """A table's variances beside those of its shuffled columns."""

    k: int
    """How many components come before the first that is not above chance. It may be 0."""
    spectrum: Array
    """All the table's variances, descending."""
    chance: Array
    """For each component, the variance that 95% of the shuffled tables do not exceed."""

    def _summary(self) -> tuple[str, list[list[str]]]:
        shown = range(max(0, self.k - 5), min(self.k + 2, len(self.spectrum)))
        rows = [[f"PC{j + 1}", f"{self.spectrum[j]:.4g}", f"{self.chance[j]:.4g}"] for j in shown]
        title = tr("Parallel analysis: k = {k}", k=self.k)
        return title, [[tr("component"), tr("variance"), tr("chance")], *rows]


def _wide_column(Z: Array, X: Data, largest: float) -> tuple[str, ...]:
    variances = Z.var(axis=0, ddof=1)
    if variances.max() < max(largest / 2, 2 * np.quantile(variances, 0.5, method="lower")):
        return ()
    return (
        tr(
            "The spread of {column} is so large that it makes a component by itself, shuffled or "
            "not, and k may mislead. Try standardize=True.",
            column=inputs.name_column(X, int(variances.argmax())),
        ),
    )
