"""Still pictures in the course's style. Each takes `ax=` and returns it; `show` ends a figure."""

from course_lib.figures.canvas import panels, show
from course_lib.figures.charts import (
    bars,
    cells,
    curves,
    heatmap,
    histograms,
    images,
    scree,
    spectrum,
)
from course_lib.figures.clouds import arrows, highlight, links, rectangles, scatter, shadows
from course_lib.figures.labels import biplot, name_points
from course_lib.figures.selection import counts, folds, intervals, paths

__all__ = [
    "arrows",
    "bars",
    "biplot",
    "cells",
    "counts",
    "curves",
    "folds",
    "heatmap",
    "highlight",
    "histograms",
    "images",
    "intervals",
    "links",
    "name_points",
    "panels",
    "paths",
    "rectangles",
    "scatter",
    "scree",
    "shadows",
    "show",
    "spectrum",
]
