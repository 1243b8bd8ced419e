"""What a change of unit does to a covariance matrix, and to a PCA."""

from collections.abc import Hashable

import numpy as np

from course_lib.inputs import Data, InputError, column_names
from course_lib.language import tr, tr_later
from course_lib.methods.covariance import correlation, covariance
from course_lib.methods.pca import pca
from course_lib.methods.scaling import center
from course_lib.widgets.base import as_cloud, labels_for
from course_lib.widgets.panels import Chart, Marks, View
from course_lib.widgets.slide_and_watch import Control, Position, SlideAndWatch, round_numbers

MOST_BARS = 12


class ChangeUnit(SlideAndWatch):
    """Multiply the first of two columns by `factor`, from 0.25 to 3."""

    summary = tr_later(
        "multiply one column by a factor, and see the cloud and its covariance change."
    )

    factor = Position()

    def __init__(self, points: Data, factor: float = 1) -> None:
        cloud = center(as_cloud(points, 2))
        first, second = labels_for(points, 2)
        factors = [step / 4 for step in range(1, 13)]
        width, height = 1.1 * np.abs(cloud * [factors[-1], 1]).max(axis=0)
        extremes = covariance(cloud * [factors[-1], 1])
        heights = (1.05 * min(0, extremes.min()), 1.05 * extremes.max())
        names = [
            tr("variance of {name}", name=first),
            tr("covariance"),
            tr("variance of {name}", name=second),
        ]
        correlation(points)  # refuses a constant column by its name

        def view(factor: float) -> View:
            entries = covariance(cloud * [factor, 1])[np.triu_indices(2)]
            scatter = Chart(
                tr("The centred points"),
                [Marks("dots", cloud * [factor, 1])],
                x=(-width, width),
                y=(-height, height),
                labels=(f"{first} × {factor:g}", second),
                equal=True,
            )
            bars = Chart.of_bars(tr("The entries of C"), entries, names, heights, tr("value"))
            numbers = {name: f"{entry:#.4g}" for name, entry in zip(names, entries, strict=True)}
            numbers[tr("correlation")] = f"{correlation(cloud * [factor, 1])[0, 1]:z.3f}"
            return View([scatter, bars], numbers)

        control = Control("factor", tr("Multiply {name} by", name=first), factors)
        super().__init__([control], view, factor=factor)


class RescaleColumn(SlideAndWatch):
    """Multiply one `column` of `X` by `factor`, from 0.001 to 1,000, before a PCA.

    `standardize` turns the columns into z-scores after that.
    """

    summary = tr_later("rescale one column and watch PC1's weights, then standardise.")

    factor = Position()
    standardize = Position()

    def __init__(
        self, X: Data, column: Hashable = 0, factor: float = 1, standardize: bool = False
    ) -> None:
        table = as_cloud(X, None)
        p = table.shape[1]
        if p > MOST_BARS:
            raise InputError(
                "X has {p} columns. Pass at most {most}, one a bar.", p=p, most=MOST_BARS
            )
        correlation(X)  # refuses a constant column by its name
        names, index = labels_for(X, p), _index_of(column, X, p)
        components = [f"PC{number + 1}" for number in range(min(len(table) - 1, p))]

        def view(factor: float, standardize: bool) -> View:
            fit = pca(
                table * np.where(np.arange(p) == index, factor, 1), 1, standardize=standardize
            )
            shares = 100 * fit.spectrum / fit.spectrum.sum()
            panels = [
                Chart.of_bars(
                    tr("The weights of PC1"), fit.axes[:, 0], names, (-1.05, 1.05), tr("weight")
                ),
                Chart.of_bars(
                    tr("Each component's share"),
                    shares,
                    components,
                    (0, 105),
                    tr("% of the variance"),
                ),
            ]
            numbers = {
                tr("weight of {name}", name=names[index]): f"{fit.axes[index, 0]:z.3f}",
                tr("share of PC1"): f"{shares[0]:.1f}%",
            }
            return View(panels, numbers)

        controls = [
            Control("factor", tr("Multiply {name} by", name=names[index]), round_numbers(-3, 3)),
            Control("standardize", tr("Then standardise"), [False, True]),
        ]
        super().__init__(controls, view, factor=factor, standardize=standardize)


def _index_of(column: Hashable, X: Data, p: int) -> int:
    names = column_names(X) or ()
    if column in names:
        return names.index(column)
    if isinstance(column, int | np.integer) and 0 <= column < p:
        return int(column)
    raise InputError(
        "X has no column {column!r}. Choose from {columns}.",
        column=column,
        columns=list(names or range(p)),
    )
