"""Walk round a 3-D cloud, then flatten it on its best plane."""

import numpy as np

from course_lib.inputs import Data
from course_lib.language import tr_later
from course_lib.methods.covariance import covariance
from course_lib.methods.eigen import largest_eigenpairs
from course_lib.methods.scaling import center
from course_lib.widgets.base import CourseWidget, Number, as_cloud, labels_for


class TurnCloud(CourseWidget):
    """View three-column `points` from `turn` degrees round and `tilt` degrees above.

    `flatten`, from 0 to 1, moves the points on to the plane of the first two principal axes.
    """

    script = "turn_cloud.js"
    summary = tr_later(
        "turn a 3-D cloud, and flatten it on the plane that keeps the most variance."
    )

    turn = Number()
    tilt = Number(-90, 90)
    flatten = Number(0, 1)

    def __init__(
        self, points: Data, turn: float = 25, tilt: float = 15, flatten: float = 0
    ) -> None:
        cloud = as_cloud(points, 3)
        _, axes = largest_eigenpairs(covariance(cloud), 3)
        scene = {
            "points": center(cloud).tolist(),
            "axes": np.transpose(axes).tolist(),
            "names": labels_for(points, 3),
        }
        super().__init__(scene, turn=turn, tilt=tilt, flatten=flatten)
