"""Two faces of the curse of dimensionality."""

from collections.abc import Mapping

import numpy as np
from scipy.spatial.distance import pdist

from course_lib.inputs import Data, InputError, as_count, as_samples
from course_lib.language import tr, tr_later
from course_lib.widgets.base import as_cloud
from course_lib.widgets.panels import Chart, Marks, View
from course_lib.widgets.slide_and_watch import Control, Position, SlideAndWatch, round_numbers

MOST_POINTS = 500


class BunchDistances(SlideAndWatch):
    """The distances between up to 500 `points`, using only their first `p` columns."""

    summary = tr_later("slide the number of dimensions, and watch the distances.")

    p = Position()

    def __init__(self, points: Data, p: int = 1) -> None:
        table = as_cloud(points, None, MOST_POINTS)
        width = table.shape[1]
        if not np.ptp(table[:, 0]):
            raise InputError("The first column is constant, so its distances are all 0. Drop it.")
        counts = [int(count) for count in round_numbers(0, 6) if count < width] + [width]
        edges = np.linspace(0, 3, 61)

        def view(p: int) -> View:
            gaps = pdist(table[:, :p])
            relative = gaps / gaps.mean()
            heights = 100 * np.histogram(relative.clip(max=3), edges)[0] / len(gaps)
            tops = np.column_stack([edges[:-1] + 0.025, heights])
            bars = [Marks("bars", tops, "blue solid", width=0.045)]
            labels = (tr("distance, as a multiple of the average"), tr("% of the pairs"))
            span = (0, max(10, 1.05 * heights.max()))
            chart = Chart(tr("Every pair of points"), bars, (0, 3), span, labels, size=(520, 280))
            extremes = {tr("closest pair"): relative.min(), tr("farthest pair"): relative.max()}
            return View(
                [chart],
                {
                    name: tr("{value:.2f} × average", value=value)
                    for name, value in extremes.items()
                },
            )

        super().__init__([Control("p", tr("Dimensions p"), counts)], view, p=p)


class MovePeak(SlideAndWatch):
    """Accuracy against the number of features, for each number of training samples `n`.

    `accuracies` maps each n to a table with a row for each trial and a column for each number of
    features, from 1 up.
    """

    summary = tr_later("slide the number of samples, and watch the curve of accuracy.")

    n = Position()

    def __init__(self, accuracies: Mapping[int, Data], n: int | None = None) -> None:
        if not isinstance(accuracies, Mapping) or not accuracies:
            raise InputError("accuracies must be a dict, from each n to its table of trials.")
        trials = {
            as_count(size, tr("Each n")): 100 * as_samples(table, f"accuracies[{size}]")
            for size, table in accuracies.items()
        }
        counts = {size: np.arange(1, table.shape[1] + 1) for size, table in trials.items()}
        means = {
            size: np.column_stack([counts[size], trials[size].mean(axis=0)]) for size in trials
        }
        bands = {size: np.quantile(table, [0.25, 0.75], axis=0) for size, table in trials.items()}
        everything = np.hstack(list(bands.values()))
        x, y = (0, max(map(len, means.values())) + 1), (everything.min() - 2, everything.max() + 2)

        def view(n: int) -> View:
            low, high = (np.column_stack([counts[n], edge]) for edge in bands[n])
            peak = means[n][means[n][:, 1].argmax()]
            fewer = sizes[: sizes.index(n)]
            marks = [
                *(
                    Marks("line", means[m], "grey thin", tr("smaller n") * (m == sizes[0]))
                    for m in fewer
                ),
                Marks("area", np.vstack([low, high[::-1]]), label=tr("middle half of the trials")),
                Marks("line", means[n], "blue bold", tr("average")),
                Marks.here(peak, tr("peak")),
            ]
            labels = (tr("features used, p"), tr("% right on new samples"))
            chart = Chart(tr("Trained on {n} samples", n=n), marks, x, y, labels, size=(520, 300))
            numbers = {
                tr("best number of features"): f"{peak[0]:.0f}",
                tr("accuracy there"): f"{peak[1]:.1f}%",
                tr("with all the features"): f"{means[n][-1, 1]:.1f}%",
            }
            return View([chart], numbers)

        sizes = sorted(trials)
        super().__init__(
            [Control("n", tr("Samples n"), sizes)], view, n=sizes[0] if n is None else n
        )
