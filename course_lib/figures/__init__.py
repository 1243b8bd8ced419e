"""Still pictures in the course's style. Each takes `ax=` and returns it; `show` ends a figure."""

from course_lib.figures.canvas import panels, show
from course_lib.figures.charts import bars, curves, histograms, images, scree
from course_lib.figures.clouds import arrows, biplot, highlight, links, rectangles, scatter, shadows

__all__ = [
    "arrows",
    "bars",
    "biplot",
    "curves",
    "highlight",
    "histograms",
    "images",
    "links",
    "panels",
    "rectangles",
    "scatter",
    "scree",
    "shadows",
    "show",
]
