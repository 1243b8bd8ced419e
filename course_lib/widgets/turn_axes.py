"""Turn both axes, and watch the covariance matrix in the new coordinates."""

from course_lib.inputs import Data
from course_lib.language import tr_later
from course_lib.methods.scaling import center
from course_lib.widgets.base import CourseWidget, Number, as_cloud, labels_for


class TurnAxes(CourseWidget):
    """Describe two-column `points` on two perpendicular axes, the first at `angle` degrees."""

    script = "turn_axes.js"
    summary = tr_later("turn both axes, and watch the covariance matrix of the scores.")

    angle = Number()

    def __init__(self, points: Data, angle: float = 0) -> None:
        scene = {"points": center(as_cloud(points, 2)).tolist(), "names": labels_for(points, 2)}
        super().__init__(scene, angle=angle)
