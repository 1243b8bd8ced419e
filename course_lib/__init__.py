"""The helper library of Fewer Dimensions: `import course_lib as cl`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from course_lib.exercises.checker import check
from course_lib.methods.bins import bin_values
from course_lib.methods.counts import chi_square, mutual_information, pmi
from course_lib.methods.covariance import correlation, covariance, variance_along
from course_lib.methods.f_tests import anova, pearson
from course_lib.methods.inputs import InputError
from course_lib.methods.kernel_pca import kernel_pca
from course_lib.methods.kernels import GaussianKernel, LinearKernel, PolynomialKernel
from course_lib.methods.mds import classical_mds, stress_mds
from course_lib.methods.neighbors import knn_mutual_information
from course_lib.methods.pairwise import distances
from course_lib.methods.pca import pca
from course_lib.methods.scaling import center, min_max, standardize

if TYPE_CHECKING:
    from course_lib import datasets, figures
    from course_lib.tables.ranking import rank_features
    from course_lib.tables.reading.distances import read_distances
    from course_lib.tables.reading.table import read_table
    from course_lib.widgets import (
        BunchDistances,
        ChangeUnit,
        DragCovariance,
        DragMap,
        DragThreshold,
        DragVector,
        EditTable,
        LiftPoints,
        MorphShape,
        MovePeak,
        MoveSelection,
        PlaceSample,
        PullMeans,
        RebuildImage,
        RescaleColumn,
        RotateAxis,
        SlideGamma,
        SlidePenalty,
        SplitGradient,
        StepSmacof,
        TurnAxes,
        TurnCloud,
    )
    from course_lib.workbench.panel import Workbench

__all__ = [
    "BunchDistances",
    "ChangeUnit",
    "DragCovariance",
    "DragMap",
    "DragThreshold",
    "DragVector",
    "EditTable",
    "GaussianKernel",
    "InputError",
    "LiftPoints",
    "LinearKernel",
    "MorphShape",
    "MovePeak",
    "MoveSelection",
    "PlaceSample",
    "PolynomialKernel",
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
    "Workbench",
    "anova",
    "bin_values",
    "center",
    "check",
    "chi_square",
    "classical_mds",
    "correlation",
    "covariance",
    "datasets",
    "distances",
    "figures",
    "kernel_pca",
    "knn_mutual_information",
    "min_max",
    "mutual_information",
    "pca",
    "pearson",
    "pmi",
    "rank_features",
    "read_distances",
    "read_table",
    "standardize",
    "stress_mds",
    "variance_along",
]

_HOMES = {
    "Workbench": "workbench.panel",
    "rank_features": "tables.ranking",
    "read_distances": "tables.reading.distances",
    "read_table": "tables.reading.table",
}


def __getattr__(name: str) -> Any:
    """Load pandas, matplotlib and the widgets only when they are first used."""
    if name in ("datasets", "figures"):
        return import_module(f"course_lib.{name}")
    if name in __all__:
        return getattr(import_module(f"course_lib.{_HOMES.get(name, 'widgets')}"), name)
    raise AttributeError(f"module 'course_lib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
