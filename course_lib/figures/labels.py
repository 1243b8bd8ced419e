"""Names beside points. They keep clear of each other, and of the points where there is room."""

import warnings
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from course_lib.figures.canvas import BACKING, GREY, keep_text_as_typed
from course_lib.figures.charts import shortened
from course_lib.figures.clouds import as_pairs
from course_lib.figures.layout import laid_out
from course_lib.groups import one_for_each
from course_lib.inputs import Array, Data, InputError, is_blank, row_labels
from course_lib.language import tr

MOST_NAMES = 300
MOST_AVOIDED = 120  # among more points, a name would have to go far to find a gap


def name_points(points: Data, names: Sequence[str], *, ax: Axes) -> Axes:
    """Write each non-empty name beside its point. Call it last, once the panel's ranges are set."""
    xy = as_pairs(points)
    texts = as_names(names, len(xy), row_labels(points))
    ax.margins(0.08)
    warn_of_unplaced(texts, place_names(xy, texts, ["black"] * len(xy), ax))
    return ax


def as_names(names: Data, n: int, rows: Data) -> list[str]:
    matched = one_for_each(names, n, rows, "names")
    texts = ["" if not isinstance(name, str) and is_blank(name) else str(name) for name in matched]
    if (count := n - texts.count("")) > MOST_NAMES:
        raise InputError(
            '{count:,} names cannot be read in one picture. Give at most {most}, and "" for the '
            "other rows.",
            count=count,
            most=MOST_NAMES,
        )
    return texts


def warn_of_unplaced(names: Sequence[str], placed: Sequence[bool]) -> None:
    if lost := [name for name, done in zip(names, placed, strict=True) if name and not done]:
        warnings.warn(
            tr(
                "No room for {n} names, such as {name!r}. Name fewer, or draw on a larger panel.",
                n=len(lost),
                name=lost[0],
            ),
            stacklevel=3,
        )


def place_names(
    xy: Array, names: Sequence[str], colors: Sequence[str], ax: Axes, lines: Sequence[Array] = ()
) -> list[bool]:
    """Whether each name found a place. The first ones get the best, and `lines` are avoided."""
    import textalloc

    named = [i for i, name in enumerate(names) if name]
    if not named:
        return [False] * len(names)
    figure = ax.get_figure(root=True)
    assert figure is not None
    keep_text_as_typed(figure)
    layers = (layer for layer in ax.collections if layer.get_gid() == "points")
    drawn = [np.asarray(layer.get_offsets()) for layer in layers]
    dots = np.vstack([xy[named], *(drawn if sum(map(len, drawn)) <= MOST_AVOIDED else ())])
    with laid_out(figure):
        ax.apply_aspect()
        to_data = ax.transData.inverted().transform
        written = [text.get_window_extent().corners() for text in ax.texts if text.get_text()]
        avoided = [*lines, *(to_data(corners[[0, 1, 2, 3, 0, 2, 1, 3]]) for corners in written)]
        _, _, texts, leaders = textalloc.allocate(
            ax,
            *xy[named].T,
            [shortened(names[i]) for i in named],
            x_scatter=dots[:, 0],
            y_scatter=dots[:, 1],
            x_lines=[line[:, 0] for line in avoided] or None,
            y_lines=[line[:, 1] for line in avoided] or None,
            textsize=9,
            textcolor=[colors[i] for i in named],
            margin=0.006,
            min_distance=0.009,
            max_distance=0.14,
            nbr_candidates=400,
            linecolor=GREY,
            linewidth=0.6,
            plot_kwargs={"scalex": False, "scaley": False, "zorder": 4},
            va="center",
            parse_math=False,
            bbox=BACKING,
            zorder=6,
        )
    placed = {i for i, leader in zip(named, leaders, strict=True) if leader}
    for text, leader in zip(texts, leaders, strict=True):
        if not leader:  # textalloc would leave it on top of the others
            text.remove()
        elif _points_long(leader.get_xydata(), ax) < 6:  # it is plain whose name this is
            leader.remove()
    return [i in placed for i in range(len(names))]


def _points_long(line: Array, ax: Axes) -> float:
    start, end = ax.transData.transform(line)
    return float(np.linalg.norm(end - start) * 72 / ax.figure.dpi)
