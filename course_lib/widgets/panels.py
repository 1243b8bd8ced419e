"""What a slide-and-watch widget can draw. Styles and shapes are the kit's, by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from course_lib.groups import BLANK, PALETTE, SHAPES_A_LAP, Groups, as_amounts, one_for_each, split
from course_lib.inputs import Array, Data, row_labels
from course_lib.language import tr

Span: TypeAlias = tuple[float, float]


# These follow the theme. Any other style is a colour of its own.
_NAMED_COLORS = ("blue", "orange", "green", "purple", "grey")
_SHAPES = (
    "circle",
    "triangle",
    "square",
    "diamond",
    "down",
    "plus",
    "cross",
    "left",
    "star",
    "right",
)
_SHADES = 11


class Layer(NamedTuple):
    """Rows that are drawn alike. A style with "shade" in it is one step of a colour bar."""

    label: str
    rows: NDArray[np.bool_]
    style: str
    shape: str

    def of(self, points: Array) -> dict[str, Any]:
        look = {"label": self.label, "style": self.style, "shape": self.shape}
        return look | {"points": points[self.rows].tolist()}


def layers_for(labels: Data, table: Data) -> list[Layer]:
    """The same colours and shapes as a figure gives these labels."""
    labels = one_for_each(labels, len(table), row_labels(table), "labels")
    if (amounts := as_amounts(labels)) is None:
        return _layers(split(labels))
    from matplotlib import colormaps
    from matplotlib.colors import to_hex

    known = np.isfinite(amounts)
    stops = np.linspace(amounts[known].min(), amounts[known].max(), _SHADES)
    nearest = np.abs(amounts[:, None] - stops).argmin(axis=1)
    shades = map(to_hex, colormaps["viridis"](np.linspace(0, 1, _SHADES)))
    layers = [
        Layer(f"{stops[i]:g}", known & (nearest == i), f"{shade} shade", "circle")
        for i, shade in enumerate(shades)
    ]
    return layers if known.all() else [*layers, Layer(tr(BLANK), ~known, "grey", "cross")]


def _layers(groups: Groups) -> list[Layer]:
    colors = (*_NAMED_COLORS, *PALETTE[len(_NAMED_COLORS) :])
    return [
        Layer(name, rows, colors[i] + " hollow" * (i >= SHAPES_A_LAP), _SHAPES[i % SHAPES_A_LAP])
        for i, (name, rows) in enumerate(groups)
    ]


def spans_of(points: Array) -> tuple[Span, Span]:
    """A frame that the points fill."""
    margin = 0.03 * np.ptp(points, axis=0).max() or 1.0
    (left, bottom), (right, top) = points.min(axis=0) - margin, points.max(axis=0) + margin
    return (left, right), (bottom, top)


@dataclass(frozen=True)
class Marks:
    """One layer of a chart. `points` is n×2; for bars, each is a position and a height.

    For lines it is n×2×2: the two ends of each.
    """

    kind: Literal["dots", "line", "lines", "area", "bars"]
    points: Array
    style: str = "blue"
    label: str = ""
    shape: str = "circle"
    names: Sequence[str] = ()
    """Written beside the points."""
    width: float = 0.76
    """Of each bar."""

    @classmethod
    def here(cls, point: Array, label: str = "") -> "Marks":
        """The one point that the controls have picked out."""
        return cls("dots", np.array([point]), "orange", label, "diamond")

    @classmethod
    def for_groups(cls, points: Array, groups: Groups) -> list["Marks"]:
        return cls.for_layers(points, _layers(groups))

    @classmethod
    def for_layers(cls, points: Array, layers: list[Layer]) -> list["Marks"]:
        return [
            cls("dots", points[rows], style, name, shape) for name, rows, style, shape in layers
        ]


@dataclass(frozen=True)
class Chart:
    """Marks on labelled axes. `categories` names the positions 0, 1, 2… along the bottom."""

    title: str
    marks: Sequence[Marks]
    x: Span
    y: Span
    labels: tuple[str, str]
    equal: bool = False
    categories: Sequence[str] = ()
    size: tuple[int, int] = (340, 300)

    @classmethod
    def of_bars(
        cls,
        title: str,
        heights: Array,
        names: Sequence[str],
        span: Span,
        unit: str,
        size: tuple[int, int] = (340, 300),
    ) -> "Chart":
        """One named bar for each height."""
        bars = Marks("bars", np.column_stack([np.arange(len(heights)), heights]), "blue solid")
        across = (-0.6, len(names) - 0.4)
        return cls(title, [bars], across, span, ("", unit), categories=names, size=size)


@dataclass(frozen=True)
class Image:
    """A grid of values, from white at `span[0]` to black, or in two colours if `signed`."""

    title: str
    pixels: Array
    span: Span
    signed: bool = False
    size: tuple[int, int] = (150, 170)


@dataclass(frozen=True)
class View:
    """All that is shown at one position of the controls. A change of height starts a new row."""

    panels: Sequence[Chart | Image]
    numbers: Mapping[str, str] = field(default_factory=dict)
