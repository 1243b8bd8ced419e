"""Pictures of points in a plane, drawn with equal scales so that angles and lengths are true."""

from collections.abc import Mapping
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Patch, Rectangle

from course_lib.figures.canvas import BACKING, BLUE, GREY, ORANGE, PURPLE, prepare
from course_lib.figures.keys import add_colour_bar, look_of, with_legend
from course_lib.groups import BLANK, as_amounts, one_for_each, split
from course_lib.inputs import (
    Array,
    Data,
    as_rows_like,
    column_names,
    in_column_order,
    in_row_order,
    row_labels,
)
from course_lib.language import tr, tr_later

CENTRED = (tr_later("x (centred)"), tr_later("y (centred)"))


def scatter(
    points: Data,
    labels: tuple[str, str] = ("x", "y"),
    *,
    groups: Data = None,
    name: str = "",
    title: str = "",
    equal: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Two-column points, called `name` or split by `groups`.

    Up to twenty groups get a colour and a shape each. Numbers with more values get a colour bar.
    """
    xy = as_pairs(points)
    x, y = xy.T
    if groups is not None:
        groups = one_for_each(groups, len(xy), row_labels(points), "groups")
    ax = prepare(ax, labels, title, (5.4, 4.4))
    size, alpha = (38, 1) if len(xy) <= 60 else (22, 0.6) if len(xy) <= 1000 else (11, 0.5)
    dots: dict[str, Any] = {"s": size, "alpha": alpha, "gid": "points", "zorder": 3}
    if groups is not None and (amounts := as_amounts(groups)) is not None:
        known = np.isfinite(amounts)
        dots["alpha"] = 0.85
        layer = ax.scatter(x[known], y[known], c=amounts[known], lw=0, **dots)
        add_colour_bar(layer, str(getattr(groups, "name", None) or name), ax)
        if not known.all():
            ax.scatter(
                x[~known], y[~known], color=GREY, marker="x", lw=0.8, label=tr(BLANK), **dots
            )
    else:
        sets = [(name, np.full(len(xy), True))] if groups is None else split(groups)
        if len(sets) > 5:  # small, pale marks could not be told apart
            dots |= {"s": 1.6 * min(size, 22), "alpha": 0.9}
        # In a crowd the groups take turns, or the last one would hide the others.
        turns = 12 if len(xy) > 1000 and len(sets) > 1 else 1
        for turn, (label, members) in product(range(turns), sets):
            rows, look = np.flatnonzero(members)[turn::turns], look_of(label, ax)
            ax.scatter(x[rows], y[rows], label="" if turn else label, **look, **dots)
    if equal:
        # Panels with shared ranges cannot widen them, so their boxes give way instead.
        shared = len(ax.get_shared_x_axes().get_siblings(ax)) > 1
        ax.set_aspect("equal", adjustable="box" if shared else "datalim")
    return with_legend(ax)


def highlight(points: Data, name: str, *, ax: Axes) -> Axes:
    """One point or several, picked out with stars."""
    x, y = as_pairs(points).T
    ax.scatter(x, y, s=260, marker="*", color="black", edgecolors="white", label=name, zorder=5)
    return with_legend(ax)


def links(starts: Data, ends: Data, *, ax: Axes, name: str = "") -> Axes:
    """A thin line from each start to its end."""
    if np.ndim(starts) == np.ndim(ends) == 2:
        ends = in_row_order(in_column_order(ends, column_names(starts)), starts)
    pairs = list(np.stack([as_pairs(starts), as_pairs(ends)], axis=1))
    ax.add_collection(LineCollection(pairs, colors=PURPLE, linewidths=1, label=name))
    return with_legend(ax)


def arrows(
    vectors: Mapping[str, Data], *, ax: Axes, origin: Data = (0, 0), color: str = ORANGE
) -> Axes:
    """Named arrows from one origin, each labelled at its tip."""
    start = as_pairs(origin)[0]
    for name, vector in vectors.items():
        step = as_pairs(vector)[0]
        arrow(start, start + step, ax, color, 1.8)
        _write_beside(name, start + step, step, ax, color)
        ax.update_datalim([start, start + 1.2 * step])
    ax.autoscale_view()
    return ax


def arrow(start: Array, tip: Array, ax: Axes, color: str, width: float) -> None:
    style = {"arrowstyle": "-|>", "color": color, "lw": width, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tuple(tip), tuple(start), arrowprops=style, zorder=4)
    ax.update_datalim([start, tip])


def shadows(
    points: Data,
    w: Data,
    labels: tuple[str, str] = CENTRED,
    *,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Points, the axis along the unit vector `w`, and each point's shadow on it."""
    xy, unit = as_pairs(points), as_pairs(in_column_order(w, column_names(points)))[0]
    feet = np.outer(xy @ unit, unit)
    if labels is CENTRED:
        labels = tr(CENTRED[0]), tr(CENTRED[1])
    ax = scatter(xy, labels, title=title, ax=ax)
    links(xy, feet, ax=ax)
    ax.scatter(feet[:, 0], feet[:, 1], color=ORANGE, marker="D", s=22, zorder=4)
    ax.axline((0, 0), tuple(unit), color=ORANGE, lw=1.2)
    # The frame does not depend on w, so that it holds still while the axis turns.
    middles, radii = xy / 2, np.linalg.norm(xy, axis=1, keepdims=True) / 2
    low, high = 1.1 * (middles - radii).min(), 1.1 * (middles + radii).max()
    ax.set_aspect("equal", adjustable="box")
    ax.set(xlim=(low, high), ylim=(low, high))
    return ax


def rectangles(
    points: Data, labels: tuple[str, str] = ("x", "y"), *, title: str = "", ax: Axes | None = None
) -> Axes:
    """The rectangle between each point and the mean, hatched where its area is negative."""
    xy = as_pairs(points)
    mean = xy.mean(axis=0)
    ax = scatter(xy, labels, title=title, ax=ax)
    looks = {
        tr_later("positive"): Patch(facecolor=(BLUE, 0.1), edgecolor=(BLUE, 0.6)),
        tr_later("negative"): Patch(facecolor=(ORANGE, 0.1), edgecolor=(ORANGE, 0.6), hatch="///"),
    }
    for width, height in xy - mean:
        rectangle = Rectangle(tuple(mean), width, height)
        rectangle.update_from(looks["positive" if width * height >= 0 else "negative"])
        rectangle.set_transform(ax.transData)
        ax.add_patch(rectangle)
    ax.axvline(mean[0], color=GREY, lw=0.8)
    ax.axhline(mean[1], color=GREY, lw=0.8)
    ax.legend(
        looks.values(), map(tr, looks), loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=2
    )
    return ax


def _write_beside(text: str, point: Array, away: Array, ax: Axes, color: str) -> None:
    """Text just beyond a point, on the side that `away` points to."""
    x, y = away / (np.linalg.norm(away) or 1)
    ax.annotate(
        text,
        (point[0], point[1]),
        (5 * x, 5 * y),
        textcoords="offset points",
        ha=("right", "center", "left")[1 + round(x)],
        va=("top", "center", "bottom")[1 + round(y)],
        bbox=BACKING,
        parse_math=False,
        zorder=5,
        color=color,
        fontweight="bold",
    )


def as_pairs(points: Data) -> Array:
    """An n×2 table, from one point or many."""
    return np.atleast_2d(as_rows_like(points, 2, None, "points"))
