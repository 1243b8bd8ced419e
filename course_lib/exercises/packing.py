"""Answers and probes as JSON text, which can be read back without running anything."""

import json
from numbers import Number
from typing import Any

import numpy as np

from course_lib.exercises.compare import numbers_in
from course_lib.language import tr

MOST_LETTERS = 200_000
_KINDS = {"f": float, "i": int, "u": int, "b": bool, "U": str}


def pack(value: Any) -> str:
    """Raises ValueError for anything but numbers, text, and lists or arrays of them."""
    if isinstance(value, np.ndarray) and value.size > MOST_LETTERS:
        raise ValueError(tr("it is too long"))
    text = json.dumps(value, default=_plain)
    if len(text) > MOST_LETTERS:
        raise ValueError(tr("it is too long"))
    return text


def unpack(text: str) -> Any:
    def as_array(found: dict[str, Any]) -> Any:
        return np.array(found["array"], _KINDS[found["kind"]]) if "array" in found else found

    if len(text) > MOST_LETTERS:
        raise ValueError(tr("it is too long"))
    return json.loads(text, object_hook=as_array)


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic) and value.dtype.kind in _KINDS:
        return value.item()
    if isinstance(value, set | range):
        return sorted(value)
    array = np.asarray(value)
    if array.dtype.kind not in _KINDS:  # perhaps fractions, or SymPy's numbers
        if (numbers := numbers_in(value)) is None:
            if isinstance(value, Number):
                raise ValueError(tr("it holds a number that is not made of real numbers"))
            kind = type(value).__name__
            raise ValueError(tr("it holds a {kind} that is not made of real numbers", kind=kind))
        array = numbers
    return {"array": array.tolist(), "kind": array.dtype.kind} if array.ndim else array.item()
