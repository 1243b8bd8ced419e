"""The course's widgets. Each draws in the browser, and keeps its state in traits."""

from course_lib.widgets.curse import BunchDistances, MovePeak
from course_lib.widgets.drag_covariance import DragCovariance
from course_lib.widgets.drag_map import DragMap
from course_lib.widgets.drag_threshold import DragThreshold
from course_lib.widgets.drag_vector import DragVector
from course_lib.widgets.edit_table import EditTable
from course_lib.widgets.filter_scores import MorphShape, PullMeans
from course_lib.widgets.lift_points import LiftPoints
from course_lib.widgets.move_selection import MoveSelection
from course_lib.widgets.place_sample import PlaceSample
from course_lib.widgets.rebuild_image import RebuildImage
from course_lib.widgets.rotate_axis import RotateAxis
from course_lib.widgets.slide_gamma import SlideGamma
from course_lib.widgets.slide_penalty import SlidePenalty
from course_lib.widgets.split_gradient import SplitGradient
from course_lib.widgets.step_smacof import StepSmacof
from course_lib.widgets.turn_axes import TurnAxes
from course_lib.widgets.turn_cloud import TurnCloud
from course_lib.widgets.units import ChangeUnit, RescaleColumn

__all__ = [
    "BunchDistances",
    "ChangeUnit",
    "DragCovariance",
    "DragMap",
    "DragThreshold",
    "DragVector",
    "EditTable",
    "LiftPoints",
    "MorphShape",
    "MovePeak",
    "MoveSelection",
    "PlaceSample",
    "PullMeans",
    "RebuildImage",
    "RescaleColumn",
    "RotateAxis",
    "SlideGamma",
    "SlidePenalty",
    "SplitGradient",
    "StepSmacof",
    "TurnAxes",
    "TurnCloud",
]
