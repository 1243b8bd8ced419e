"""Turn an axis through a cloud, and watch the spread of the shadows."""

import traitlets

from course_lib.inputs import Data
from course_lib.language import tr_later
from course_lib.methods.scaling import center
from course_lib.widgets.base import CourseWidget, Number, as_cloud, labels_for


class RotateAxis(CourseWidget):
    """Project two-column `points` on an axis at `angle` degrees, anticlockwise from the first.

    The curve of variance against angle is traced as the axis turns, or shown at once with
    `whole_curve`. `show_lost` adds the variance that the projection throws away.
    """

    script = "rotate_axis.js"
    summary = tr_later("turn an axis through the points, and see the variance of their shadows.")

    angle = Number()
    whole_curve = traitlets.Bool().tag(sync=True)

    def __init__(
        self, points: Data, angle: float = 0, *, whole_curve: bool = False, show_lost: bool = False
    ) -> None:
        scene = {
            "points": center(as_cloud(points, 2)).tolist(),
            "names": labels_for(points, 2),
            "showLost": show_lost,
        }
        super().__init__(scene, angle=angle, whole_curve=whole_curve)
