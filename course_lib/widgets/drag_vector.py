"""Drag v round a circle while Av follows."""

import numpy as np

from course_lib.inputs import Data, InputError, as_array
from course_lib.language import tr_later
from course_lib.widgets.base import CourseWidget, Number


class DragVector(CourseWidget):
    """A unit vector v at `angle` degrees, and its product with the 2×2 matrix `A`."""

    script = "drag_vector.js"
    summary = tr_later("drag v round a circle, and watch Av.")

    angle = Number()

    def __init__(self, A: Data, angle: float = 0) -> None:
        matrix = as_array(A, "A")
        if matrix.shape != (2, 2):
            raise InputError(
                "A must be 2×2, not {shape}. Try [[2, 1], [1, 2]].", shape=matrix.shape
            )
        values, vectors = np.linalg.eig(matrix)
        x, y = vectors[:, np.isreal(values)].real
        stops = np.degrees(np.arctan2([*y, *-y], [*x, *-x])) % 360
        super().__init__({"A": matrix.tolist(), "stops": stops.tolist()}, angle=angle)
