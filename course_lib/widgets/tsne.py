"""Watch a t-SNE map form, and see what the perplexity does to data whose truth is known."""

from collections.abc import Mapping

import numpy as np
from scipy.spatial.distance import pdist

from course_lib.inputs import Array, Data, InputError, as_array, as_number
from course_lib.language import tr, tr_later
from course_lib.widgets.base import as_cloud, as_groups
from course_lib.widgets.panels import Chart, Layer, Marks, View, layers_for, spans_of
from course_lib.widgets.slide_and_watch import Control, Position, SlideAndWatch

MOST_POINTS = 1000
MOST_MAPS = 100


class PlayTsne(SlideAndWatch):
    """Play `maps`, from each `step` to its map, beside one of the `divergences` for each.

    It takes up to 100 maps of up to 1,000 points, which are marked by `labels`.
    """

    summary = tr_later("play the steps of t-SNE, and watch the map and its divergence.")

    step = Position()

    def __init__(
        self, maps: Mapping[int, Data], labels: Data, divergences: Data, step: int | None = None
    ) -> None:
        frames, heights = _as_maps(maps), as_array(divergences, "divergences")
        if heights.shape != (len(frames),):
            raise InputError("Give one of the divergences for each of the {n} maps.", n=len(frames))
        layers = layers_for(labels, next(iter(maps.values())))
        curve = np.array(sorted(zip(frames, heights, strict=True)))
        steps = sorted(frames)

        def view(step: float) -> View:
            at = steps.index(step)
            marks = [Marks("line", curve[: at + 1]), Marks.here(curve[at])]
            margin = 0.03 * (steps[-1] - steps[0])
            x, y = (steps[0] - margin, steps[-1] + margin), (0, 1.08 * heights.max() or 1)
            progress = Chart(
                tr("Its divergence"), marks, x, y, (tr("step"), tr("nats")), size=(260, 380)
            )
            numbers = {
                tr("divergence"): f"{curve[at, 1]:.2f}",
                tr("width of the map"): f"{np.ptp(frames[step], axis=0).max():.3g}",
            }
            return View(
                [_chart(tr("The map"), frames[step], layers, (430, 380)), progress], numbers
            )

        control = Control("step", tr("Step"), steps, plays=True)
        super().__init__([control], view, step=steps[0] if step is None else step)


class SlidePerplexity(SlideAndWatch):
    """Two-column `points` in three or more groups, beside `maps`, from each `perplexity` to a map.

    It takes up to 100 maps of up to 1,000 points.
    """

    summary = tr_later("slide the perplexity, and compare the map with the true points.")

    perplexity = Position()

    def __init__(
        self, points: Data, labels: Data, maps: Mapping[float, Data], perplexity: float = 30
    ) -> None:
        truth, frames = as_cloud(points, 2, MOST_POINTS), _as_maps(maps)
        if any(len(each) != len(truth) for each in frames.values()):
            raise InputError("Each map needs one row for each of the {n} points.", n=len(truth))
        groups, layers = [rows for _, rows in as_groups(labels, points)], layers_for(labels, points)
        # With an outline, the dots of a tight group would hide each other.
        layers = [layer._replace(style=f"{layer.style} unlined") for layer in layers]
        if len(groups) < 3:
            raise InputError("labels needs three groups or more, so that there are two gaps.")

        def ratios(Y: Array) -> Array:
            sizes = np.sqrt([Y[rows].var(axis=0).sum() for rows in groups])
            gaps = pdist([Y[rows].mean(axis=0) for rows in groups])
            if not (sizes.all() and gaps.all()):
                raise InputError("Each group needs some spread, and a mean of its own.")
            return np.array([sizes.max() / sizes.min(), gaps.max() / gaps.min()])

        def view(perplexity: float) -> View:
            shown = {tr("The truth"): truth, tr("Its t-SNE map"): frames[perplexity]}
            names = (tr("largest group ÷ smallest"), tr("longest gap ÷ shortest"))
            pairs = zip(names, ratios(truth), ratios(frames[perplexity]), strict=True)
            numbers = {
                name: tr("true {true:.1f}, map {drawn:.1f}", true=true, drawn=drawn)
                for name, true, drawn in pairs
            }
            return View([_chart(*each, layers, (340, 320)) for each in shown.items()], numbers)

        control = Control("perplexity", tr("Perplexity"), sorted(frames))
        start = np.clip(as_number(perplexity, "perplexity"), min(frames), max(frames))
        super().__init__([control], view, perplexity=start)


def _as_maps(maps: Data) -> dict[float, Array]:
    if not isinstance(maps, Mapping) or not 2 <= len(maps) <= MOST_MAPS:
        raise InputError(
            "maps must be a dictionary, from 2 to {most} numbers to their maps.", most=MOST_MAPS
        )
    frames = {
        as_number(at, tr("A key of maps")): as_cloud(Y, 2, MOST_POINTS) for at, Y in maps.items()
    }
    if len({len(Y) for Y in frames.values()}) > 1:
        raise InputError("The maps differ in their number of rows.")
    return frames


def _chart(title: str, Y: Array, layers: list[Layer], size: tuple[int, int]) -> Chart:
    """Each map fills its frame, since a t-SNE map grows. Its axes have no meaning to name."""
    marks = Marks.for_layers(Y, layers)
    return Chart(title, marks, *spans_of(Y), ("", ""), equal=True, size=size)
