"""What γ does to a Gaussian kernel matrix, and to its kernel PCA."""

import numpy as np

from course_lib.inputs import Array, Data
from course_lib.language import tr, tr_later
from course_lib.methods.kernel_pca import kernel_pca
from course_lib.methods.kernels import GaussianKernel, typical_gamma
from course_lib.widgets.base import as_cloud
from course_lib.widgets.panels import Chart, Image, Marks, View, layers_for
from course_lib.widgets.slide_and_watch import Control, Position, SlideAndWatch, round_numbers

MOST_POINTS = 500
MATRIX_ROWS = 50


class SlideGamma(SlideAndWatch):
    """Gaussian kernel PCA of up to 500 rows of `X`, marked by `labels`, at round values of `gamma`.

    They run from about a hundredth of one over the median squared distance to 1,000 times it.
    """

    summary = tr_later("slide γ, and see the kernel matrix and the first two components.")

    gamma = Position()

    def __init__(self, X: Data, labels: Data, gamma: float | None = None) -> None:
        table = as_cloud(X, None, MOST_POINTS)
        layers = layers_for(labels, X)
        power = round(np.log10(typical_gamma(table)))
        gammas = round_numbers(power - 2, power + 3)
        by_group = np.concatenate([table[layer.rows] for layer in layers])
        some = by_group[:: 1 + (len(table) - 1) // MATRIX_ROWS]
        fits = {value: kernel_pca(table, 2, GaussianKernel(value)) for value in gammas}
        maps = dict(zip(gammas, _steadied([fit.scores for fit in fits.values()]), strict=True))

        def view(gamma: float) -> View:
            kernel, scores = GaussianKernel(gamma), maps[gamma]
            title = tr("K for {n} points (black is 1)", n=len(some))
            matrix = Image(title, kernel(some, some), (0, 1), size=(280, 300))
            reach = 1.1 * np.abs(scores).max()
            marks, span = Marks.for_layers(scores, layers), (-reach, reach)
            chart = Chart(tr("The scores"), marks, span, span, ("PC1", "PC2"), equal=True)
            similarities = kernel(table, table)[np.triu_indices(len(table), 1)]
            numbers = {
                tr("average similarity"): f"{similarities.mean():.3f}",
                tr("share of PC1"): f"{fits[gamma].shares[0]:.1%}",
            }
            return View([matrix, chart], numbers)

        start = gammas[0] if gamma is None else gamma
        super().__init__([Control("gamma", "γ", gammas)], view, gamma=start)


def _steadied(maps: list[Array]) -> list[Array]:
    """Flip each map's axes to agree with the one before, so that the picture does not jump."""
    steady = maps[:1]
    for scores in maps[1:]:
        steady.append(scores * np.where((scores * steady[-1]).sum(axis=0) < 0, -1, 1))
    return steady
