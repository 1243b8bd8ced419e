"""What ANOVA, correlation and mutual information respond to."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from course_lib.inputs import Array, Data, InputError, as_vector, in_row_order
from course_lib.language import tr, tr_later
from course_lib.methods.f_tests import anova, pearson
from course_lib.methods.neighbors import knn_mutual_information
from course_lib.methods.scaling import standardize
from course_lib.widgets.base import as_cloud, as_groups
from course_lib.widgets.panels import Chart, Marks, View
from course_lib.widgets.slide_and_watch import Control, Position, SlideAndWatch

MOST_POINTS = 500
STEPS_BETWEEN_SHAPES = 10


class PullMeans(SlideAndWatch):
    """Up to 500 `values` in `groups`, with the gaps between the means and the spread rescaled.

    `gap` and `spread` are multiples of the data's own.
    """

    summary = tr_later("pull the groups' means apart or widen the groups, and see F respond.")

    gap = Position()
    spread = Position()

    def __init__(self, values: Data, groups: Data, gap: float = 1, spread: float = 1) -> None:
        x = as_cloud(as_vector(values, "values")[:, None], 1, MOST_POINTS)[:, 0]
        members, groups = as_groups(groups, values), in_row_order(groups, values)
        between_df, within_df = anova(x, groups).df
        means = sum(rows * x[rows].mean() for _, rows in members)
        offsets, residuals = means - x.mean(), x - means
        lanes = sum(rows * lane for lane, (_, rows) in enumerate(members))
        across = lanes + np.random.default_rng(0).uniform(-0.25, 0.25, len(x))
        reach = 2.1 * (np.abs(offsets).max() + np.abs(residuals).max())
        names = [name for name, _ in members]
        unit = str(getattr(values, "name", None) or tr("value"))
        frame = Chart.of_bars(
            tr("The groups"), x, names, (x.mean() - reach, x.mean() + reach), unit
        )

        def view(gap: float, spread: float) -> View:
            centres = x.mean() + gap * offsets
            moved = np.column_stack([across, centres + spread * residuals])
            marks = [Marks("dots", moved, "blue faint")]
            for lane, (_, rows) in enumerate(members):
                level = np.array([[lane + side, centres[rows][0]] for side in (-0.35, 0.35)])
                marks.append(Marks("line", level, "orange bold", "" if lane else tr("group mean")))
            chart = replace(frame, marks=marks, size=(460, 300))
            numbers = {
                tr("variance between"): f"{((gap * offsets) ** 2).sum() / between_df:.4g}",
                tr("variance within"): f"{((spread * residuals) ** 2).sum() / within_df:.4g}",
                "F": f"{anova(moved[:, 1], groups).statistic:.1f}",
            }
            return View([chart], numbers)

        controls = [
            Control("gap", tr("Gaps between means"), [step / 10 for step in range(21)], "× {:g}"),
            Control("spread", tr("Spread within groups"), [0.25, 0.5, 1, 1.5, 2], "× {:g}"),
        ]
        super().__init__(controls, view, gap=gap, spread=spread)


class MorphShape(SlideAndWatch):
    """Blend named `shapes`, each the same number of points, from one into the next.

    `position` is 0 at the first shape, 1 at the second, and so on.
    """

    summary = tr_later("morph one shape into the next, and see which score notices.")

    position = Position()

    def __init__(self, shapes: Mapping[str, Data], position: float = 0) -> None:
        if not isinstance(shapes, Mapping) or len(shapes) < 2:
            raise InputError("shapes must be a dict of two or more names, each with its points.")
        clouds = [standardize(as_cloud(points, 2, MOST_POINTS)) for points in shapes.values()]
        if len({len(cloud) for cloud in clouds}) > 1:
            raise InputError("The shapes differ in their numbers of points. Make them equal.")
        names = list(shapes)
        stops = np.arange((len(names) - 1) * STEPS_BETWEEN_SHAPES + 1) / STEPS_BETWEEN_SHAPES

        def blend(at: float) -> Array:
            weights = np.maximum(0, 1 - np.abs(np.arange(len(clouds)) - at))
            return np.tensordot(weights, clouds, 1)

        blends = {at: blend(at) for at in stops.tolist()}
        r = {at: pearson(*points.T).r for at, points in blends.items()}
        bits = {at: knn_mutual_information(*points.T) for at, points in blends.items()}
        curves = [np.column_stack([stops, list(score.values())]) for score in (r, bits)]
        reach = 1.1 * np.abs(clouds).max()

        def view(position: float) -> View:
            span = (-reach, reach)
            cloud = Chart(
                tr("The points"), [Marks("dots", blends[position])], span, span, ("x", "y")
            )
            marks = [
                Marks("line", curves[0][stops <= position], "blue dashed", tr("correlation r")),
                Marks(
                    "line",
                    curves[1][stops <= position],
                    "green bold",
                    tr("mutual information (bits)"),
                ),
                Marks("dots", np.array([[position, r[position]]]), "blue"),
                Marks("dots", np.array([[position, bits[position]]]), "green", shape="square"),
            ]
            heights = (min(0, *r.values()) - 0.1, max(1, *bits.values()) + 0.1)
            along = (-0.2, len(names) - 0.8)
            scores = Chart(
                tr("The two scores"), marks, along, heights, ("", tr("score")), categories=names
            )
            numbers = {
                tr("correlation r"): f"{r[position]:z.2f}",
                tr("mutual information"): tr("{bits:.2f} bits", bits=bits[position]),
            }
            return View([cloud, scores], numbers)

        super().__init__([Control("position", tr("Shape"), list(blends))], view, position=position)
