"""Split Cw into its part along w and its sideways part."""

import numpy as np

from course_lib.inputs import Data, InputError, as_array
from course_lib.language import tr_later
from course_lib.methods.eigen import NEAR_TIE
from course_lib.widgets.base import CourseWidget, Number


class SplitGradient(CourseWidget):
    """Drag a unit vector w, at `angle` degrees, round the circle for a 2×2 covariance `C`."""

    script = "split_gradient.js"
    summary = tr_later("drag w round the circle, and watch the two parts of Cw.")

    angle = Number()

    def __init__(self, C: Data, angle: float = 0) -> None:
        matrix = as_array(C, "C")
        if matrix.shape != (2, 2):
            raise InputError(
                "C must be 2×2, not {shape}. Pass covariance(points).", shape=matrix.shape
            )
        tolerance = NEAR_TIE * np.abs(matrix).max()
        lopsided = abs(matrix[0, 1] - matrix[1, 0]) > tolerance
        if lopsided or not matrix.any() or np.linalg.eigvalsh(matrix)[0] < -tolerance:
            raise InputError(
                "C is not a covariance matrix, which is symmetric, is not all zeros, and gives no "
                "direction a negative variance. Pass covariance(points)."
            )
        super().__init__({"C": matrix.tolist()}, angle=angle)
