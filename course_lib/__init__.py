"""The helper library of Fewer Dimensions: `import course_lib as cl`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from course_lib.exercises.checker import check
from course_lib.methods.covariance import correlation, covariance, variance_along
from course_lib.methods.inputs import InputError
from course_lib.methods.pca import pca
from course_lib.methods.scaling import center, min_max, standardize

if TYPE_CHECKING:
    from course_lib import datasets, figures
    from course_lib.widgets import (
        ChangeUnit,
        DragCovariance,
        PlaceSample,
        RebuildImage,
        RescaleColumn,
        RotateAxis,
        SplitGradient,
        TurnAxes,
        TurnCloud,
    )

__all__ = [
    "ChangeUnit",
    "DragCovariance",
    "InputError",
    "PlaceSample",
    "RebuildImage",
    "RescaleColumn",
    "RotateAxis",
    "SplitGradient",
    "TurnAxes",
    "TurnCloud",
    "center",
    "check",
    "correlation",
    "covariance",
    "datasets",
    "figures",
    "min_max",
    "pca",
    "standardize",
    "variance_along",
]


def __getattr__(name: str) -> Any:
    """Load pandas, matplotlib and the widgets only when they are first used."""
    if name in ("datasets", "figures"):
        return import_module(f"course_lib.{name}")
    if name in __all__:
        return getattr(import_module("course_lib.widgets"), name)
    raise AttributeError(f"module 'course_lib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
