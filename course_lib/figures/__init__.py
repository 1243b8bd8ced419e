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

__all__ = [
    "arrows",
    "bars",
    "biplot",
    "cells",
    "curves",
    "heatmap",
    "highlight",
    "histograms",
    "images",
    "links",
    "name_points",
    "panels",
    "rectangles",
    "scatter",
    "scree",
    "shadows",
    "show",
    "spectrum",
]
