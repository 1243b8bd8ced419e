"""Turn an axis through labelled points, and compare their variance with their separation."""

import numpy as np

from course_lib.inputs import Data, InputError
from course_lib.language import tr_later
from course_lib.methods.scaling import center
from course_lib.widgets.base import CourseWidget, Number, as_cloud, as_groups, labels_for
from course_lib.widgets.panels import Marks

MOST_CLASSES = 5


class SeparateClasses(CourseWidget):
    """Project two-column `points`, in the classes that `labels` gives, on an axis at `angle`.

    The separation is the scatter between the classes over the scatter within them.
    """

    script = "separate_classes.js"
    summary = tr_later(
        "turn an axis through the classes, and see their variance and their separation."
    )

    angle = Number()

    def __init__(self, points: Data, labels: Data, angle: float = 0) -> None:
        values, groups = center(as_cloud(points, 2)), as_groups(labels, points)
        if not 2 <= len(groups) <= MOST_CLASSES:
            raise InputError(
                "labels needs 2 to {most} classes, not {n}.", most=MOST_CLASSES, n=len(groups)
            )
        if np.linalg.matrix_rank(np.vstack([center(values[rows]) for _, rows in groups])) < 2:
            raise InputError("Within the classes, the points must spread in both directions.")
        classes = [
            {"label": it.label, "style": it.style, "shape": it.shape, "points": it.points.tolist()}
            for it in Marks.for_groups(values, groups)
        ]
        super().__init__({"classes": classes, "names": labels_for(points, 2)}, angle=angle)
