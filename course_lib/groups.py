"""How labels split points into groups that can be told apart, in figures and in widgets."""

import re
import warnings
from collections import Counter
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from course_lib.inputs import Array, Data, InputError, in_order_of, is_blank, row_labels
from course_lib.language import tr, tr_later

# The first seven follow Okabe and Ito's, which stay distinct under the common colour blindnesses.
PALETTE = (
    *("#0072b2", "#c65300", "#00815e", "#a8508a", "#6b6b6b"),
    *("#e69f00", "#56b4e9", "#542a96", "#86b300", "#8b0032"),
    *("#e6194b", "#00a9a5", "#8c510a", "#f06ec8", "#1b2a78"),
    *("#8a8a00", "#222222", "#2ca02c", "#9b8cf0", "#ff7f50"),
)
SHAPES_A_LAP = 10  # the first ten groups have filled shapes, and the next ten the same ones hollow
BLANK, OTHERS = tr_later("(blank)"), tr_later("(others)")

Groups: TypeAlias = list[tuple[str, NDArray[np.bool_]]]


def one_for_each(labels: Data, n: int, rows: Any, name: str) -> Any:
    """The labels of n rows, matched by `rows` if both sides have row labels."""
    given, labels = row_labels(labels), in_order_of(labels, rows)
    was_moved = given is not None and not given.equals(row_labels(labels))
    if was_moved and list(rows) == list(range(n)):
        warnings.warn(
            tr(
                "{name} was put in the order of its row labels, since the points are labelled 0, "
                "1, 2… If they were in the same order already, pass {name}.to_numpy().",
                name=name,
            ),
            stacklevel=3,
        )
    if np.shape(labels) != (n,):
        raise InputError(
            "{name} has shape {shape}. Give one for each of {n} rows.",
            name=name,
            shape=np.shape(labels),
            n=n,
        )
    return labels


def as_amounts(labels: Data) -> Array | None:
    """Numbers that call for a colour bar, with NaN for a blank. A few are taken as groups."""
    cells = _cells(labels)
    present = {cell for cell in cells if cell is not None}
    if str(getattr(labels, "dtype", "")) == "category" or not _are_numbers(present):
        return None
    are_levels = len(present) <= max(5, len(cells) / 2) or not any(cell % 1 for cell in present)
    if are_levels and len(present) <= len(PALETTE):
        return None
    return np.array(cells, dtype=np.float64)


def split(labels: Data) -> Groups:
    """Each label in order, with its rows. Past twenty, the rarest share one group."""
    cells = _cells(labels)
    counts = Counter(cell for cell in cells if cell is not None)
    room = len(PALETTE) - (None in cells)
    kept = [cell for cell, _ in counts.most_common(room - (len(counts) > room))]
    names = {
        cell: _name(cell) for cell in sorted(kept, key=None if _are_numbers(kept) else _natural)
    }
    if (order := getattr(getattr(labels, "dtype", None), "categories", None)) is not None:
        names = {cell: names[cell] for cell in order if cell in names}
    blank, others = tr(BLANK), tr(OTHERS)
    marks = np.array([blank if cell is None else names.get(cell, others) for cell in cells])
    groups = [(name, marks == name) for name in dict.fromkeys([*names.values(), others, blank])]
    return [(name, rows) for name, rows in groups if rows.any()]


def _cells(labels: Data) -> list[Any]:
    """In a list, NumPy would turn a blank among words into the word "nan"."""
    kind = getattr(labels, "dtype", None)
    if kind == np.float32:  # or 0.1 would become 0.10000000149
        labels = np.asarray(labels).astype(str).astype(float)
    elif isinstance(kind, np.dtype) and kind.kind == "M":
        labels = np.datetime_as_string(np.asarray(labels), unit="auto")
    cells = np.asarray(labels, dtype=object).tolist()
    return [None if not isinstance(cell, str) and is_blank(cell) else cell for cell in cells]


def _are_numbers(cells: Any) -> bool:
    return all(isinstance(cell, Real) for cell in cells)


def _natural(cell: Any) -> str:
    """So that day 2 comes before day 10."""
    return re.sub(r"(?<![\d.])\d+", lambda digits: digits[0].zfill(20), str(cell))


def _name(cell: Any) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
