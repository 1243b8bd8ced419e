"""What the number of neighbours does to a graph, and to the map that is made from it."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from scipy.linalg import orthogonal_procrustes
from scipy.sparse.csgraph import connected_components

from course_lib.inputs import Array, Data, InputError, as_count, as_samples, in_row_order
from course_lib.language import tr, tr_later
from course_lib.methods.pairwise import distances
from course_lib.methods.scaling import center
from course_lib.widgets.base import as_cloud, labels_for
from course_lib.widgets.panels import Chart, Layer, Marks, View, layers_for, spans_of
from course_lib.widgets.slide_and_watch import Control, Position, SlideAndWatch

MOST_POINTS = 600
COUNTS = (2, 3, 4, 6, 8, 10, 15, 20, 30)


class SlideNeighbors(SlideAndWatch):
    """Link each of 4 to 600 rows of `X` to its `m` nearest, for round values of `m` from 2 to 30.

    `sheet` holds the rows' true places, in two columns. A link is a shortcut if its ends are over
    twice as far apart there as in `X`. `make_map(m)` returns two columns, and is called only
    where the graph is in one piece. Its map is turned to face the same way as the sheet.
    """

    summary = tr_later("slide the number of neighbours, and see the graph and its map.")

    m = Position()

    def __init__(
        self, X: Data, sheet: Data, make_map: Callable[[int], Data], m: int | None = None
    ) -> None:
        table = as_cloud(X, None, MOST_POINTS)
        if len(table) < 4 or table.shape[1] < 2:
            raise InputError(
                "X has shape {shape}. Pass at least 4 rows and 2 columns.", shape=table.shape
            )
        if not callable(make_map):
            raise InputError("make_map must be a function of m, which returns a map.")
        flat = _as_map(in_row_order(sheet, X), len(table), "sheet")
        counts = [count for count in COUNTS if count < len(table)]
        start = counts[0] if m is None else as_count(m, "m")
        D, layers = distances(table), _shades(flat)
        needed, jumps = _neighbors_needed(D), distances(flat) > 2 * D
        # Each step's new links are one array, so a link is sent to the browser only once.
        steps = {
            high: flat[np.argwhere(np.triu((low < needed) & (needed <= high) & ~jumps))]
            for low, high in pairwise([0, *counts])
        }
        across, up, *_ = labels_for(X, table.shape[1])

        def view(m: int) -> View:
            linked = np.triu((needed > 0) & (needed <= m))
            pieces, shortcuts = connected_components(linked)[0], np.argwhere(linked & jumps)
            end, name = table[:, :2], tr("shortcut") if len(shortcuts) else ""
            marks = [*Marks.for_layers(end, layers), Marks("lines", end[shortcuts], "orange", name)]
            rolled = Chart(
                tr("The points"), marks, *spans_of(end), (across, up), True, size=(340, 250)
            )

            title, dots, Y = tr("No map: the graph is in pieces"), [], center(flat)
            if pieces == 1:
                Y = center(_as_map(make_map(m), len(table), tr("The map for m = {m}", m=m)))
                Y = Y @ orthogonal_procrustes(Y, center(flat))[0]
                title, dots = (
                    tr("The map"),
                    Marks.for_layers(Y, [each._replace(label="") for each in layers]),
                )
            drawn = Chart(
                title, dots, *spans_of(Y), (tr("axis 1"), tr("axis 2")), True, size=(340, 250)
            )

            links = [Marks("lines", steps[step], "grey hair") for step in counts if step <= m]
            links.append(Marks("lines", flat[shortcuts], "orange"))
            title = tr("The links, drawn on the true sheet")
            graph = Chart(
                title, links, *spans_of(flat), (tr("along"), tr("across")), True, size=(692, 150)
            )
            numbers = {
                tr("links"): linked.sum(),
                tr("pieces"): pieces,
                tr("shortcuts"): len(shortcuts),
            }
            return View([rolled, drawn, graph], {key: str(n) for key, n in numbers.items()})

        super().__init__([Control("m", tr("Neighbours, m"), counts)], view, m=start)


def _shades(sheet: Array) -> list[Layer]:
    """By the place along the sheet. The dots have no outline, which would hide a crowd."""
    return [
        layer._replace(label=f"{float(layer.label):.3g}", style=f"{layer.style} unlined")
        for layer in layers_for(sheet[:, 0], sheet)
    ]


def _neighbors_needed(D: Array) -> Array:
    """The smallest m at which each pair is linked, and 0 for a row with itself."""
    itself_first = D - np.eye(len(D))  # even before an exact copy
    ranks = np.argsort(np.argsort(itself_first, kind="stable"))
    return np.asarray(np.minimum(ranks, ranks.T), dtype=np.float64)


def _as_map(points: Data, rows: int, name: str) -> Array:
    values = as_samples(points, name)
    if values.shape != (rows, 2):
        raise InputError(
            "{name} has shape {shape}, but needs {rows} rows and 2 columns.",
            name=name,
            shape=values.shape,
            rows=rows,
        )
    if not np.ptp(values, axis=0).any():
        raise InputError(
            "{name} has every point in one place, so there is nothing to draw.", name=name
        )
    return values
