"""Pictures of points in a plane, drawn with equal scales so that angles and lengths are true."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Patch, Rectangle
from matplotlib.patheffects import withStroke

from course_lib.figures.canvas import BLUE, COLORS, GREY, MARKERS, ORANGE, PURPLE, prepare
from course_lib.methods.inputs import Array, Data, InputError, as_rows_like
from course_lib.methods.pca import PCAResult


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
    """Two-column points, split by `groups` or called `name`. Each set gets its own marker."""
    xy = _pairs(points)
    ax = prepare(ax, labels, title, (6.4, 4.2))
    marks = np.full(len(xy), name) if groups is None else np.asarray(groups).astype(str)
    if marks.shape != (len(xy),):
        raise InputError(f"groups has shape {marks.shape}. Give one for each of {len(xy)} points.")
    crowded = len(xy) > 60
    for group in np.unique(marks):
        turn = sum(layer.get_gid() == "points" for layer in ax.collections) % len(COLORS)
        ax.scatter(
            xy[marks == group, 0],
            xy[marks == group, 1],
            s=22 if crowded else 38,
            alpha=0.6 if crowded else 1,
            color=COLORS[turn],
            marker=MARKERS[turn],
            linewidths=0,
            label=group,
            gid="points",
            zorder=3,
        )
    if equal:
        # Panels with shared ranges cannot widen them, so their boxes give way instead.
        shared = len(ax.get_shared_x_axes().get_siblings(ax)) > 1
        ax.set_aspect("equal", adjustable="box" if shared else "datalim")
    return _with_legend(ax)


def highlight(point: Data, name: str, *, ax: Axes) -> Axes:
    """One point, picked out with a star."""
    x, y = _pairs(point)[0]
    ax.scatter(x, y, s=260, marker="*", color="black", edgecolors="white", label=name, zorder=5)
    return _with_legend(ax)


def links(starts: Data, ends: Data, *, ax: Axes, name: str = "") -> Axes:
    """A thin line from each start to its end."""
    pairs = list(np.stack([_pairs(starts), _pairs(ends)], axis=1))
    ax.add_collection(LineCollection(pairs, colors=PURPLE, linewidths=1, label=name))
    return _with_legend(ax)


def arrows(vectors: Mapping[str, Data], *, ax: Axes, origin: Data = (0, 0)) -> Axes:
    """Named arrows from one origin, each labelled at its tip."""
    start = _pairs(origin)[0]
    style = {"arrowstyle": "-|>", "color": ORANGE, "lw": 1.8, "shrinkA": 0, "shrinkB": 0}
    for name, vector in vectors.items():
        step = _pairs(vector)[0]
        ax.annotate("", tuple(start + step), tuple(start), arrowprops=style, zorder=4)
        _label(name, start + step, step, ax, color=ORANGE, fontweight="bold")
        ax.update_datalim([start + 1.2 * step])
    ax.autoscale_view()
    return ax


def shadows(
    points: Data,
    w: Data,
    labels: tuple[str, str] = ("x (centred)", "y (centred)"),
    *,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Centred points, the axis along the unit vector `w`, and each point's shadow on it."""
    xy, unit = _pairs(points), _pairs(w)[0]
    feet = np.outer(xy @ unit, unit)
    ax = scatter(xy, labels, title=title, ax=ax)
    links(xy, feet, ax=ax)
    ax.scatter(feet[:, 0], feet[:, 1], color=ORANGE, marker="D", s=22, zorder=4)
    ax.axline((0, 0), tuple(unit), color=ORANGE, lw=1.2)
    reach = 1.1 * np.linalg.norm(xy, axis=1).max()
    ax.set_aspect("equal", adjustable="box")
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach))
    return ax


def rectangles(
    points: Data, labels: tuple[str, str] = ("x", "y"), *, title: str = "", ax: Axes | None = None
) -> Axes:
    """The rectangle between each point and the mean, hatched where its area is negative."""
    xy = _pairs(points)
    mean = xy.mean(axis=0)
    ax = scatter(xy, labels, title=title, ax=ax)
    looks = {
        "positive": Patch(facecolor=(BLUE, 0.1), edgecolor=(BLUE, 0.6)),
        "negative": Patch(facecolor=(ORANGE, 0.1), edgecolor=(ORANGE, 0.6), hatch="///"),
    }
    for width, height in xy - mean:
        rectangle = Rectangle(tuple(mean), width, height)
        rectangle.update_from(looks["positive" if width * height >= 0 else "negative"])
        rectangle.set_transform(ax.transData)
        ax.add_patch(rectangle)
    ax.axvline(mean[0], color=GREY, lw=0.8)
    ax.axhline(mean[1], color=GREY, lw=0.8)
    ax.legend(
        looks.values(), looks.keys(), loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=2
    )
    return ax


def biplot(fit: PCAResult, names: Sequence[str] = (), *, ax: Axes | None = None) -> Axes:
    """Rows as points on PC1 and PC2, and columns as arrows. Rows with a non-empty name show it."""
    if fit.axes.shape[1] < 2:
        raise InputError("A biplot needs two components. Fit the PCA with k=2 or more.")
    scores, weights = fit.scores[:, :2], fit.axes[:, :2]
    labels = (f"PC1 ({fit.shares[0]:.1%})", f"PC2 ({fit.shares[1]:.1%})")
    ax = scatter(scores, labels, ax=prepare(ax, labels, "", (6.6, 5)))
    for name, point in zip(names, scores, strict=False):
        _label(name, point, point, ax, size=9)
    stretch = 1.15 * np.abs(scores).max() / np.abs(weights).max()
    columns = fit.columns or range(len(weights))
    ax.margins(0.1)
    return arrows(dict(zip(map(str, columns), stretch * weights, strict=True)), ax=ax)


def _label(text: str, point: Array, away: Array, ax: Axes, **look: Any) -> None:
    """Text just beyond a point, on the side that `away` points to."""
    x, y = away / (np.linalg.norm(away) or 1)
    ax.annotate(
        text,
        (point[0], point[1]),
        (5 * x, 5 * y),
        textcoords="offset points",
        ha=("right", "center", "left")[1 + round(x)],
        va=("top", "center", "bottom")[1 + round(y)],
        path_effects=[withStroke(linewidth=3, foreground="white")],
        zorder=5,
        **look,
    )


def _pairs(points: Data) -> Array:
    return np.atleast_2d(as_rows_like(points, 2, None, "points"))


def _with_legend(ax: Axes) -> Axes:
    if ax.get_legend_handles_labels()[0]:
        # Outside the axes, where a marker in the legend cannot be taken for a point.
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return ax
