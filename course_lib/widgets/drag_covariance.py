"""Drag points, and watch their covariance follow."""

from typing import Any

import traitlets

from course_lib.inputs import Data
from course_lib.language import tr_later
from course_lib.widgets.base import CourseWidget, as_cloud, labels_for

MOST_HANDLES = 100


class DragCovariance(CourseWidget):
    """Up to 100 two-column `points` to drag, with their rectangles, matrix and ellipse."""

    script = "drag_covariance.js"
    summary = tr_later(
        "drag the points, and see the rectangles, the matrix and the ellipse follow."
    )

    points = traitlets.Any().tag(sync=True)

    def __init__(self, points: Data) -> None:
        super().__init__({"names": labels_for(points, 2)}, points=points)

    @traitlets.validate("points")
    def _as_pairs(self, proposal: Any) -> Any:
        return as_cloud(proposal["value"], 2, MOST_HANDLES).tolist()
