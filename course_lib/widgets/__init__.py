"""The course's widgets. Each draws in the browser, and keeps its state in traits."""

from course_lib.widgets.drag_covariance import DragCovariance
from course_lib.widgets.place_sample import PlaceSample
from course_lib.widgets.rebuild_image import RebuildImage
from course_lib.widgets.rotate_axis import RotateAxis
from course_lib.widgets.split_gradient import SplitGradient
from course_lib.widgets.turn_axes import TurnAxes
from course_lib.widgets.turn_cloud import TurnCloud
from course_lib.widgets.units import ChangeUnit, RescaleColumn

__all__ = [
    "ChangeUnit",
    "DragCovariance",
    "PlaceSample",
    "RebuildImage",
    "RescaleColumn",
    "RotateAxis",
    "SplitGradient",
    "TurnAxes",
    "TurnCloud",
]
