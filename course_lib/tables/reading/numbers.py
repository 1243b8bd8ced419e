"""How a cell writes a number (decimal and thousands marks, signs, units), or a blank."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from course_lib.inputs import Array, InputError

MISSING = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "?")
# Among words these may be answers: a pain of "None", a result of "-".
MISSING_AMONG_NUMBERS = (
    "None",
    "none",
    "na",
    "N.A.",
    "n.a.",
    "missing",
    "--",
    "..",
    "...",
    *"-–—.…:",
)

GROUP_MARKS = ",. '’_"
_NARROW = {0x2212: "-", 0x2013: "-"} | {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
_UNIT = re.compile(r"^([-+(]?)([$€£¥₩￦]) ?|()(?: ?([$€£¥₩원%]))(?=\)?$)")


@dataclass(frozen=True)
class Notation:
    """A decimal mark, and the marks that may stand between thousands."""

    decimal: str
    thousands: str

    @classmethod
    def of(cls, decimal: str, thousands: str | None = None) -> "Notation":
        usual = GROUP_MARKS.replace(decimal, "").replace("_", "")  # 1_234 is usually a code
        return cls(decimal, usual if thousands is None else thousands)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        point, mark = re.escape(self.decimal), re.escape(self.thousands)
        grouped = rf"|[1-9]\d?\d?([{mark}])\d\d\d(?:\1\d\d\d)*" if mark else ""
        digits = rf"(?:\d++{grouped})(?:{point}\d*+)?|{point}\d++"
        return re.compile(rf"[+-]?(?:{digits})(?:[eE][+-]?\d+)?", re.ASCII)

    def parse(self, texts: Iterable[str]) -> Array:
        """The values of texts that fit the pattern."""
        plain = str.maketrans(self.decimal, ".", self.thousands)
        return np.array("\n".join(texts).translate(plain).split(), dtype=np.float64)


POINT, COMMA = Notation.of("."), Notation.of(",")


@dataclass(frozen=True)
class Marks:
    """What counts as a blank: among text, among numbers, and as a number such as −999."""

    in_text: frozenset[str]
    in_numbers: frozenset[str]
    values: tuple[float, ...] = ()

    @classmethod
    def of(cls, missing: Any, also: Any = None) -> "Marks":
        texts = frozenset(["", *as_marks(missing), *as_marks(also)])
        numbers = tuple(map(float, filter(Notation(".", "").pattern.fullmatch, texts)))
        if missing is None:
            return cls(texts.union(MISSING), texts.union(MISSING, MISSING_AMONG_NUMBERS), numbers)
        return cls(texts, texts, numbers)

    def is_word(self, cell: str) -> bool:
        """Neither a number nor a blank."""
        return cell not in self.in_numbers and not is_number(cell)


def as_marks(given: Any) -> list[str]:
    """One mark for a blank, or several, or None."""
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return [] if given is None else list(map(str, given if several else [given]))


def notation_from(decimal: str | None, thousands: str | None) -> Notation | None:
    """What the caller's options settle, if anything."""
    if decimal not in (None, ".", ","):
        raise InputError("decimal must be '.' or ',', not {decimal!r}.", decimal=decimal)
    if thousands not in (None, "", *GROUP_MARKS) or (thousands and thousands == decimal):
        raise InputError(
            "thousands must differ from decimal, and be one of {marks}, not {thousands!r}.",
            marks=list(GROUP_MARKS),
            thousands=thousands,
        )
    if decimal is None and thousands is None:
        return None
    return Notation.of(decimal or ("," if thousands == "." else "."), thousands)


def undress(text: str) -> tuple[str, str]:
    """A number with its sign in front, and apart from it any per cent or currency sign."""
    text, unit = text.translate(_NARROW), ""
    if found := _UNIT.search(text):
        unit = found[2] or found[4]
        text = text[: found.start()] + (found[1] or "") + text[found.end() :]
    if text[:1] + text[-1:] == "()":  # as accountants write a negative
        return f"-{text[1:-1]}", unit
    return (f"-{text[:-1]}" if text.endswith("-") else text), unit


@lru_cache(2**14)  # each step of the reading asks about the first rows again
def notations_of(text: str) -> list[Notation]:
    """Those in which the text is a number. If there is only one, the text is a witness for it."""
    bare = "" if text[:1].isalpha() else undress(text)[0]
    return [each for each in (POINT, COMMA) if each.pattern.fullmatch(bare)] if bare else []


def is_number(text: str) -> bool:
    return bool(POINT.pattern.fullmatch(text) or notations_of(text))


def is_code(text: str) -> bool:
    """Digits that a number would not keep."""
    return text.isdigit() and (len(text) > 15 or (text[0] == "0" and len(text) > 1))
