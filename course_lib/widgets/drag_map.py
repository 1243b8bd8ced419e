"""Lay out a map by hand, against springs."""

from typing import Any

import numpy as np
import traitlets

from course_lib.inputs import Data, InputError
from course_lib.language import tr_later
from course_lib.methods.mds import stress_mds
from course_lib.methods.pairwise import as_pair_distances
from course_lib.widgets.base import CourseWidget, as_cloud, names_in

MOST_PLACES = 12


class DragMap(CourseWidget):
    """Up to 12 places joined by springs whose rest lengths are the distances `D`.

    `coordinates` is the map. It starts with the places round a circle. `show_best` draws the
    algorithm's map beside it.
    """

    script = "drag_map.js"
    summary = tr_later("drag places joined by springs, and try to match the algorithm's stress.")

    coordinates = traitlets.Any().tag(sync=True)
    show_best = traitlets.Bool(False).tag(sync=True)

    def __init__(self, D: Data, coordinates: Data = None) -> None:
        pairs = as_pair_distances(D)
        self._count = n = len(D)
        if n > MOST_PLACES:
            raise InputError(
                "D has {n} places. Pass at most {most}, or use StepSmacof.", n=n, most=MOST_PLACES
            )
        best = stress_mds(D)
        angles = np.linspace(0, 2 * np.pi, n, endpoint=False)
        radius = np.linalg.norm(best.coordinates, axis=1).max()
        circle = radius * np.column_stack([np.cos(angles), np.sin(angles)])
        springs = zip(*np.triu_indices(n, 1), pairs, strict=True)
        scene = {
            "names": names_in(D),
            "springs": [[int(i), int(j), float(length)] for i, j, length in springs],
            "circle": circle.tolist(),
            "best": {"coordinates": best.coordinates.tolist(), "stress": best.stress},
        }
        super().__init__(scene, coordinates=circle if coordinates is None else coordinates)

    @traitlets.validate("coordinates")
    def _one_for_each_place(self, proposal: Any) -> Any:
        points = as_cloud(proposal["value"], 2)
        if len(points) != self._count:
            raise InputError(
                "coordinates has {rows} rows. Give all {n} places.", rows=len(points), n=self._count
            )
        return points.tolist()
