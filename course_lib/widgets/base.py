"""What every widget shares on the Python side."""

from functools import cache
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import traitlets
from anywidget import AnyWidget

from course_lib.groups import OTHERS, PALETTE, Groups, one_for_each, split
from course_lib.inputs import (
    Array,
    Data,
    InputError,
    as_number,
    as_samples,
    column_names,
    require_squarable,
    row_labels,
)
from course_lib.language import tr
from course_lib.methods.scaling import center
from course_lib.scripts import with_labels
from course_lib.widgets.stills import PLACEHOLDER as PLACEHOLDER
from course_lib.widgets.stills import WithStandIn

MOST_POINTS = 2000  # beyond this a redraw falls behind the hand

_KIT = ("kit/numbers.js", "kit/plot.js", "kit/stage.js", "kit/gestures.js")


@cache
def _read(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


class CourseWidget(WithStandIn, AnyWidget):
    """A widget whose script is the shared kit followed by its own module."""

    script: ClassVar[str]
    summary: ClassVar[str]
    """One line, shown wherever the widget cannot run. It must answer no prediction."""

    _scene = traitlets.Dict().tag(sync=True)

    def __init__(self, scene: dict[str, Any], **traits: Any) -> None:
        # Joined, because anywidget resolves no relative import.
        self._esm = with_labels("\n".join(_read(name) for name in (*_KIT, self.script)))
        self._css = _read("kit/style.css")
        super().__init__(_scene=scene, **traits)

    def __repr__(self) -> str:
        return tr(PLACEHOLDER) + tr(self.summary)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle:
            bundle[0]["text/plain"] = repr(self)  # anywidget would cut it short
        return bundle


if TYPE_CHECKING:
    NumberTrait = traitlets.TraitType[float, float]
else:
    NumberTrait = traitlets.TraitType  # which Colab's traitlets cannot subscript


class Number(NumberTrait):
    """A synced trait that holds a finite number within bounds."""

    def __init__(self, low: float = -inf, high: float = inf) -> None:
        super().__init__(default_value=0.0)
        self.low, self.high = low, high
        self.tag(sync=True)

    def validate(self, widget: object, value: Any) -> float:
        return as_number(value, str(self.name), self.low, self.high)


def as_cloud(points: Data, width: int | None, most: int = MOST_POINTS) -> Array:
    """Points that can be drawn: `width` columns (any, if None), some spread, not too many."""
    values = as_samples(points, "points")
    if width is not None and values.shape[1] != width:
        raise InputError(
            "This widget draws {width} columns, but points has {columns}. Pass {width} columns.",
            width=width,
            columns=values.shape[1],
        )
    if len(values) > most:
        raise InputError(
            "This widget draws at most {most:,} points, not {rows:,}. Pass a sample.",
            most=most,
            rows=len(values),
        )
    centered = center(values)
    if not centered.any():
        raise InputError("All the points are the same, so there is no spread to show.")
    require_squarable(centered, "points")
    return values


def as_groups(labels: Data, table: Data) -> Groups:
    """Each distinct label, in order, with the rows of the table that have it."""
    labels = one_for_each(labels, len(table), row_labels(table), "labels")
    groups = split(labels)
    if any(name in (OTHERS, tr(OTHERS)) for name, _ in groups):
        raise InputError("labels has over {most} groups. Pass at most {most}.", most=len(PALETTE))
    return groups


def names_in(D: Data) -> list[str]:
    """The names of a table's rows, or their numbers."""
    return [str(name) for name in (D.index if hasattr(D, "loc") else range(len(D)))]


def labels_for(data: Data, width: int) -> list[str]:
    """The columns' names, or x, y and z for up to three unnamed ones."""
    numbered = [tr("column {index}", index=index) for index in range(width)]
    unnamed = list("xyz"[:width]) if width <= 3 else numbered
    return [str(name) for name in column_names(data) or unnamed]
