"""Drag a threshold, and trade misses for false alarms."""

import numpy as np

from course_lib.inputs import Data, InputError, as_vector
from course_lib.language import tr, tr_later
from course_lib.widgets.base import CourseWidget, Number, as_cloud, as_groups


class DragThreshold(CourseWidget):
    """Flag the `scores` at or above `threshold`. `positive` is the label that should be flagged."""

    script = "drag_threshold.js"
    summary = tr_later("drag a threshold, and trade missed cases for false alarms.")

    threshold = Number()

    def __init__(self, scores: Data, labels: Data, positive: object, threshold: float = 0) -> None:
        values = as_cloud(as_vector(scores, "scores")[:, None], 1)[:, 0]
        groups = dict(as_groups(labels, scores))
        if len(groups) != 2 or str(positive) not in groups:
            raise InputError(
                "labels has {groups}. It needs {positive!r} and one other.",
                groups=list(groups),
                positive=positive,
            )
        edges = np.histogram_bin_edges(values, 40)
        ordered = sorted(groups, key=lambda name: name == str(positive))
        scene = {
            "axis": str(getattr(scores, "name", None) or tr("score")),
            "edges": edges.tolist(),
            "groups": [
                {
                    "label": name,
                    "scores": values[groups[name]].tolist(),
                    "counts": np.histogram(values[groups[name]], edges)[0].tolist(),
                }
                for name in ordered
            ],
        }
        super().__init__(scene, threshold=threshold)
