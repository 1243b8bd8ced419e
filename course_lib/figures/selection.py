"""Pictures for selecting features and judging the result."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from course_lib.figures.canvas import BLUE, COLORS, DASHES, ORANGE, prepare
from course_lib.figures.charts import heatmap
from course_lib.inputs import Data, as_array
from course_lib.language import tr

PALE_BLUE = (BLUE, 0.25)


def counts(table: pd.DataFrame, *, title: str = "", ax: Axes | None = None) -> Axes:
    """A cross-table, with each count written in its cell and shaded by its size."""
    values = as_array(table, "table")
    labels = (str(table.columns.name or ""), str(table.index.name or ""))
    ax = heatmap(values, labels, title=title, bar=False, ax=ax)
    for (row, column), count in np.ndenumerate(values):
        color = "white" if count > values.max() / 2 else "black"
        ax.text(column, row, f"{count:g}", ha="center", va="center", color=color)
    ax.set_xticks(range(values.shape[1]), map(str, table.columns))
    ax.set_yticks(range(values.shape[0]), map(str, table.index))
    ax.set_aspect("auto")
    return ax


def folds(splits: Iterable[tuple[Data, Data]], *, ax: Axes | None = None) -> Axes:
    """Which rows are held out in each round, from a splitter's pairs of training and test rows."""
    held_out = np.array([np.isin(range(len(train) + len(test)), test) for train, test in splits])
    ax = prepare(ax, (tr("row"), tr("round")), "", (8, 2.2))
    ax.imshow(held_out, ListedColormap([PALE_BLUE, ORANGE]), aspect="auto", interpolation="nearest")
    ax.set_yticks(range(len(held_out)), map(str, range(1, len(held_out) + 1)))
    ax.hlines(np.arange(len(held_out)) - 0.5, -0.5, held_out.shape[1] - 0.5, color="white", lw=3)
    ax.grid(False)
    key = [Patch(color=PALE_BLUE, label=tr("training")), Patch(color=ORANGE, label=tr("held out"))]
    ax.figure.legend(handles=key, loc="outside upper center", ncols=2, frameon=False)
    return ax


def paths(
    x: Data, lines: Mapping[str, Data], labels: tuple[str, str], *, ax: Axes | None = None
) -> Axes:
    """Many curves over a logarithmic x, each named at its left end in place of a legend."""
    ax = prepare(ax, labels, "", (7, 4.4))
    left = int(np.argmin(x))
    room, floor = 0.045 * np.ptp(list(lines.values())), -np.inf
    for turn, (name, y) in enumerate(sorted(lines.items(), key=lambda line: line[1][left])):
        color = COLORS[turn % len(COLORS)]
        ax.plot(x, y, color=color, linestyle=DASHES[turn // len(COLORS) % len(DASHES)])
        floor = max(y[left], floor + room)  # each name clears the one below it
        ax.text(0.93 * x[left], floor, name, color=color, ha="right", va="center", size=9)
    ax.set_xscale("log")
    ax.set_xlim(left=0.55 * x[left])
    ax.xaxis.set_major_formatter("{x:g}")
    return ax


def intervals(
    ranges: Mapping[str, Data], label: str, *, title: str = "", ax: Axes | None = None
) -> Axes:
    """For each name, an estimate and its interval, given as (low, estimate, high)."""
    ax = prepare(ax, (label, ""), title)
    low, middle, high = as_array(list(ranges.values()), "ranges").T
    places = np.arange(len(ranges))
    ax.hlines(places, low, high, color=BLUE, lw=2)
    ax.scatter(middle, places, color=BLUE, zorder=3)
    ax.set_yticks(places, list(ranges))
    ax.set_ylim(len(ranges) - 0.5, -0.5)
    return ax
