"""Lift flat points into a third dimension."""

from course_lib.inputs import Data
from course_lib.language import tr, tr_later
from course_lib.widgets.base import CourseWidget, Number, as_cloud, labels_for
from course_lib.widgets.panels import layers_for


class LiftPoints(CourseWidget):
    """Raise two-column `points`, marked by `labels`, to `lift` times the height x² + y².

    The view is from `turn` degrees round and `tilt` degrees above.
    """

    script = "lift_points.js"
    summary = tr_later(
        "lift each point by its squared distance from the origin, and turn the view."
    )

    turn = Number()
    tilt = Number(-90, 90)
    lift = Number(0, 1)

    def __init__(
        self, points: Data, labels: Data, turn: float = 30, tilt: float = 20, lift: float = 0
    ) -> None:
        cloud = as_cloud(points, 2)
        scene = {
            "groups": [layer.of(cloud) for layer in layers_for(labels, points)],
            "names": [*labels_for(points, 2), tr("height")],
        }
        super().__init__(scene, turn=turn, tilt=tilt, lift=lift)
