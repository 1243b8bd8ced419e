"""Watch SMACOF untangle a map."""

import numpy as np
from scipy.spatial.distance import pdist

from course_lib.inputs import Data, InputError, as_array
from course_lib.language import tr, tr_later
from course_lib.methods.mds import stress_between, stress_mds
from course_lib.methods.pairwise import as_pair_distances
from course_lib.widgets.base import names_in
from course_lib.widgets.panels import Chart, Marks, View
from course_lib.widgets.slide_and_watch import Control, Position, SlideAndWatch

MOST_PLACES = 50
MOST_STEPS = 100


class StepSmacof(SlideAndWatch):
    """The map of up to 50 places after each `step` of SMACOF from `start`, for up to 100 steps."""

    summary = tr_later("step through SMACOF, and watch the map and its stress.")

    step = Position()

    def __init__(self, D: Data, start: Data, step: int = 0) -> None:
        pairs = as_pair_distances(D)
        if len(D) > MOST_PLACES:
            raise InputError("D has {n} places. Pass at most {most}.", n=len(D), most=MOST_PLACES)
        first = as_array(start, "start")
        history = stress_mds(D, start=first, max_steps=MOST_STEPS).history
        maps = np.concatenate([[first - first.mean(axis=0)], history])
        stresses = np.array([stress_between(pairs, pdist(layout)) for layout in maps])
        curve = np.column_stack([np.arange(len(maps)), stresses])
        low, high = 1.12 * maps.min(axis=(0, 1)), 1.12 * maps.max(axis=(0, 1))
        x, y = zip(low, high, strict=True)

        def view(step: int) -> View:
            places = [Marks("dots", maps[step], names=names_in(D))]
            labels = (tr("axis 1"), tr("axis 2"))
            progress = [Marks("line", curve[: step + 1]), Marks.here(curve[step])]
            steps, heights = (-1, len(maps)), (0, 1.05 * stresses.max() or 1)
            charts = [
                Chart(tr("The map"), places, x, y, labels, equal=True, size=(430, 380)),
                Chart(
                    tr("Its stress"),
                    progress,
                    steps,
                    heights,
                    (tr("step"), tr("stress")),
                    size=(260, 380),
                ),
            ]
            return View(charts, {tr("stress"): f"{stresses[step]:.3f}"})

        super().__init__([Control("step", tr("Step"), range(len(maps)))], view, step=step)
