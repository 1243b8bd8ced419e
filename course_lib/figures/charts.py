"""Curves, bars, histograms and small pictures."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from math import isqrt

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from course_lib.figures.canvas import BLUE, DASHES, GREY, ORANGE, legend_entries, prepare
from course_lib.frames import as_pandas
from course_lib.groups import PALETTE
from course_lib.inputs import (
    Data,
    InputError,
    as_array,
    as_samples,
    column_names,
    in_column_order,
    row_labels,
)
from course_lib.language import tr, tr_later

MOST_TICKS = 45
HATCHES = ("", "///", "...", "xx")
SIGNED = LinearSegmentedColormap.from_list("signed", [BLUE, "white", ORANGE])
EIGENVALUE = tr_later("eigenvalue")


def curves(
    x: Data,
    lines: Mapping[str, Data],
    labels: tuple[str, str],
    *,
    marks: Mapping[str, float] | None = None,
    bands: Mapping[str, Data] | None = None,
    log: bool = False,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Named curves over the same x. `marks` names places along x, drawn as upright lines.

    `bands` gives a named curve a low and a high edge to shade between. `log` spaces x by ratios.
    """
    ax = prepare(ax, labels, title)
    for (name, y), color, dash in zip(lines.items(), cycle(PALETTE), cycle(DASHES)):
        ax.plot(x, y, color=color, linestyle=dash, label=name)
        if bands and name in bands:
            ax.fill_between(x, *bands[name], color=color, alpha=0.15, linewidth=0)
    for name, place in (marks or {}).items():
        ax.axvline(place, color=GREY, lw=1, linestyle=":")
        above = ax.get_xaxis_transform()
        ax.text(place, 1.01, name, transform=above, ha="center", va="bottom", size=9)
    if log:
        ax.set_xscale("log")
        ax.xaxis.set_major_formatter("{x:g}")
    elif np.asarray(x).dtype.kind == "i":
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    if len(lines) > 1:
        _add_legend(ax)
    return ax


def _add_legend(ax: Axes) -> None:
    entries = legend_entries(ax)
    ax.legend(entries.values(), entries)


def bars(
    names: Sequence[str], values: Data, label: str, *, title: str = "", ax: Axes | None = None
) -> Axes:
    """One level bar for each name, with its value beside it."""
    ax = prepare(ax, (label, ""), title)
    places, values = np.arange(len(names)), in_column_order(values, tuple(names))
    lengths = np.where(np.abs(values) < 1e-3 * np.abs(values).max(), 0, values)  # too short to see
    decimals = 3 if 0 < np.abs(values).max() < 0.1 else 2
    ax.bar_label(
        ax.barh(places, lengths, color=BLUE),
        [f"{value:z.{decimals}f}" for value in values],
        padding=3,
        size=9,
    )
    ax.set_yticks(places, list(map(shortened, names)))
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.axvline(0, color=GREY, lw=0.8)
    ax.margins(x=0.3 if lengths.min() < 0 else 0.2)
    ax.grid(False, axis="y")
    return ax


def histograms(
    samples: Mapping[str, Data],
    label: str,
    *,
    bins: Data = 20,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Named sets of values, counted in the same bins."""
    ax = prepare(ax, (label, tr("count")), title)
    edges = np.histogram_bin_edges(np.concatenate(list(samples.values())), bins).tolist()
    for (name, values), color, hatch in zip(samples.items(), cycle(PALETTE), cycle(HATCHES)):
        ax.hist(
            values,
            edges,
            histtype="stepfilled",
            facecolor=(color, 0.3),
            edgecolor=color,
            hatch=hatch,
            label=name,
        )
    ax.locator_params(nbins=6)
    if len(samples) > 1:
        _add_legend(ax)
    return ax


def spectrum(eigenvalues: Data, label: str = EIGENVALUE, *, ax: Axes | None = None) -> Axes:
    """Eigenvalues in order, as bars above and below zero."""
    values = as_array(eigenvalues, "eigenvalues")
    ax = prepare(ax, (tr("axis"), tr(EIGENVALUE) if label == EIGENVALUE else label), "")
    ax.bar(np.arange(1, len(values) + 1), values, color=np.where(values < 0, ORANGE, BLUE).tolist())
    ax.axhline(0, color=GREY, lw=0.8)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.set_xlim(0.3, len(values) + 0.7)
    return ax


def cells(points: Data, bins: int, *, ax: Axes | None = None) -> Axes:
    """Points between 0 and 1, in one or two columns, on a grid whose empty cells are shaded."""
    values = as_samples(points, "points")
    if values.shape[1] > 2:
        raise InputError("points has {n} columns. Pass one or two.", n=values.shape[1])
    flat = values.shape[1] == 1
    x, y = values[:, 0], np.full(len(values), 0.5 / bins) if flat else values[:, 1]
    across = np.linspace(0, 1, bins + 1)
    up = across[:2] if flat else across
    empty = np.histogram2d(x, y, [across, up])[0].T == 0
    labels = (tr("feature {number}", number=1), "" if flat else tr("feature {number}", number=2))
    ax = prepare(
        ax, labels, tr("{empty} of {total} cells empty", empty=empty.sum(), total=empty.size)
    )
    ax.pcolormesh(across, up, empty, cmap="gray_r", vmin=0, vmax=5, edgecolors=GREY, lw=0.6)
    ax.scatter(x, y, color=BLUE, s=24)
    ax.set(aspect=1, yticks=[] if flat else up)
    return ax


def heatmap(
    matrix: Data,
    labels: tuple[str, str] = ("", ""),
    *,
    title: str = "",
    bar: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """A matrix as a picture, with a colour bar, and with a DataFrame's names along its sides.

    Zero is white, and the largest entry black. If any entry is negative, those below zero are
    blue and those above it orange. A blank is hatched.
    """
    cells = np.asarray(as_pandas(matrix)) if np.ndim(matrix) == 2 else np.atleast_2d(matrix)
    blank = np.isnan(cells) if cells.dtype.kind == "f" else np.zeros(cells.shape, bool)
    values = np.atleast_2d(as_array(np.where(blank, 0, cells) if blank.any() else matrix, "matrix"))
    rows, columns = row_labels(matrix), column_names(matrix)
    high, wide = np.clip(0.17 * np.array(values.shape) + 1.2, 3.6, 8) if columns else (3.6, 3.6)
    ax = prepare(ax, labels, title, (wide + 1, high))
    largest = np.abs(values).max() or 1
    is_signed = values.min() < -1e-12 * largest
    colors, low = (SIGNED, -largest) if is_signed else ("gray_r", 0)
    ax.patch.set(hatch="////" if blank.any() else "", edgecolor=GREY)  # it shows through a blank
    shown = np.where(blank, np.nan, values)
    picture = ax.imshow(shown, colors, vmin=low, vmax=largest, interpolation="nearest")
    if values.shape[0] != values.shape[1]:
        ax.set_aspect("auto")
    for axis, names in ((ax.xaxis, columns), (ax.yaxis, rows if columns else None)):
        if names is None:
            axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
        else:
            places = range(0, len(names), 1 + (len(names) - 1) // MOST_TICKS)
            axis.set_ticks(places, [shortened(names[i]) for i in places], size=9)
    if columns and sum(len(str(name)) + 2 for name in columns) > 8 * wide:
        ax.tick_params("x", labelrotation=90)
    if bar:
        ax.figure.colorbar(picture, ax=ax, shrink=0.8)
    ax.grid(False)
    return ax


def shortened(name: object) -> str:
    """A long name loses its middle, since names often differ only at the end."""
    text = str(name)
    return text if len(text) <= 32 else f"{text[:19]}…{text[-12:]}"


def images(
    rows: Mapping[str, Data],
    titles: Sequence[str] = (),
    *,
    span: tuple[float, float] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Named rows of square pictures, each given flat, with `titles` over the columns.

    Values run from white to black over `span`. With no span, they are signed: blue below zero
    and orange above.
    """
    stacks = np.array([as_array(pictures, name) for name, pictures in rows.items()])
    side = isqrt(stacks.shape[-1])
    if stacks.ndim != 3 or side**2 != stacks.shape[-1]:
        raise InputError("Each row needs a table whose own rows are flattened square pictures.")
    high, wide, _ = stacks.shape
    ax = prepare(ax, ("", ""), "", (0.85 * wide + 1.2, 0.85 * high + 0.35))
    largest = np.abs(stacks).max()
    low, top = span or (-largest, largest)
    for row, column in np.ndindex(high, wide):
        box = (column - 0.46, column + 0.46, row + 0.46, row - 0.46)
        picture = stacks[row, column].reshape(side, side)
        ax.imshow(picture, "gray_r" if span else SIGNED, vmin=low, vmax=top, extent=box)
        ax.add_patch(Rectangle((box[0], box[3]), 0.92, 0.92, fill=False, color="#cccccc", lw=0.6))
    ax.set(xlim=(-0.5, wide - 0.5), ylim=(high - 0.5, -0.5), frame_on=False)
    ax.set_xticks(range(len(titles)), titles)
    ax.set_yticks(range(high), list(rows))
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.grid(False)
    return ax
