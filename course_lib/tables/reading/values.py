"""Giving cells their values: blanks, numbers in the file's one notation, truth values and text."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import filterfalse
from typing import Any

import numpy as np
import pandas as pd

from course_lib.inputs import Array, InputError
from course_lib.language import tr
from course_lib.tables.reading.numbers import COMMA, POINT, Notation, is_code, notations_of, undress
from course_lib.tables.reading.sheet import Cells, Sheet, as_text, plural

ERRORS = {"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}


class Column:
    """One column's cells. `place` says where in the file its nth cell is."""

    def __init__(self, sheet: Sheet, name: str, cells: Cells, place: Callable[[int], str]) -> None:
        self.sheet, self.name, self.place = sheet, name, place
        self.known, self.texts = cells
        self.rows = np.flatnonzero(np.isnan(self.known))  # where the texts stand
        counts, marks = Counter(self.texts), sheet.marks.in_numbers
        self.present = list(filterfalse(marks.__contains__, counts))
        self.unusual = list(filterfalse(POINT.pattern.fullmatch, self.present))
        self.words = list(filterfalse(notations_of, self.unusual))
        filled = len(self.known) - sum(counts[mark] for mark in marks & counts.keys())
        self.mostly_numbers = 0 < filled >= 2 * sum(map(counts.__getitem__, self.words))
        sheet.marks_seen |= counts.keys() & (marks if self.mostly_numbers else sheet.marks.in_text)
        self.blanks = ""  # what `values` took as missing, in words

    def quote(self, text: str) -> str:
        place = self.place(int(self.rows[self.texts.index(text)]))
        return tr("{text!r} in {place}", text=text, place=place)

    @cached_property
    def numbers(self) -> Array:
        """The value of each cell, with NaN for any that is no number in the file's notation."""
        notation, misfits = self._misfits()
        plain = list(filterfalse(misfits.__contains__, self.present))
        value_of = dict(zip(plain, notation.parse(plain).tolist(), strict=True))
        for text, (bare, unit) in misfits.items():
            if notation.pattern.fullmatch(bare):
                value_of[text] = notation.parse([bare])[0] / (100 if unit == "%" else 1)
        self.known[self.rows] = [value_of.get(text, np.nan) for text in self.texts]
        marks = self.sheet.marks.values
        return np.where(np.isin(self.known, marks), np.nan, self.known) if marks else self.known

    def why_not_numbers(self) -> str:
        notation, misfits = self._misfits()
        for text in self.present if misfits else ():
            bare, unit = misfits.get(text, (text, ""))
            if not notation.pattern.fullmatch(bare):
                return tr(
                    "{cell} is no number. Correct it, or list it in missing.", cell=self.quote(text)
                )
            if unit != undress(self.present[0])[1]:
                first, second = self.quote(self.present[0]), self.quote(text)
                return tr("{first} and {second} differ in unit.", first=first, second=second)
        return ""

    def values(self) -> Any:
        """Numbers if they all are, and otherwise truth values or text."""
        for error in filter(ERRORS.__contains__, self.words):
            raise InputError(
                "There is a spreadsheet error: {cell}. Correct it, or take it as a blank with "
                "{option}.",
                cell=self.quote(error),
                option=self.sheet.missing_with(error),
            )
        if self.mostly_numbers or set(self.texts) <= self.sheet.marks.in_text:
            codes = map(self.quote, filter(is_code, self.present))
            lossy = (tr("as a number, {cell} would lose digits.", cell=code) for code in codes)
            if not (reason := self.why_not_numbers() or next(lossy, "")):
                return self.as_numbers()
            self.sheet.notes.append(
                tr("Kept {name!r} as text: {reason}", name=self.name, reason=reason)
            )
        text = pd.Series(self._as_typed(range(len(self.known))))
        blank = text.isin(self.sheet.marks.in_text)
        self.blanks, text = _tally(text[blank]), text.mask(blank)
        if all(str(word).lower() in ("true", "false") for word in text.dropna().unique()):
            truth = text.str.lower() == "true"
            return truth.astype("boolean").mask(blank) if blank.any() else truth
        return text

    def as_numbers(self) -> Any:
        values, notes = self.numbers, self.sheet.notes
        for text in list(self._misfits()[1])[:1]:
            value = values[self.rows[self.texts.index(text)]]
            notes.append(
                tr(
                    "Read {cell} as {value:g}, and others like it.",
                    cell=self.quote(text),
                    value=value,
                )
            )
        if (blank := np.isnan(values)).any():
            self.blanks = _tally(self._as_typed(np.flatnonzero(blank).tolist()))
        if (lowest := set(values[values < -100])) in ({-999}, {-9999}):
            notes.append(
                tr(
                    "Kept {value:g} in {place} as a number. If it marks a blank, pass {option}.",
                    value=min(lowest),
                    place=self.place(int(np.nanargmin(values))),
                    option=self.sheet.missing_with(int(min(lowest))),
                )
            )
        is_whole = not (values[:1] % 1).any() and (values == values.round()).all()
        return values.astype(np.int64) if is_whole and (np.abs(values) < 2**53).all() else values

    def _misfits(self) -> tuple[Notation, dict[str, tuple[str, str]]]:
        """The notation, and each text that is no bare number in it, parted from its unit."""
        notation = self.sheet.notation or POINT
        suspects = self.unusual if notation == POINT else self.present
        return notation, {t: undress(t) for t in filterfalse(notation.pattern.fullmatch, suspects)}

    def _as_typed(self, rows: Iterable[int]) -> list[str]:
        texts = dict(zip(self.rows.tolist(), self.texts, strict=True))
        return [texts[row] if row in texts else as_text(self.known[row]) for row in rows]


def _tally(blanks: Iterable[str]) -> str:
    marks = Counter(blanks)
    n = marks.pop("", 0)
    empty = [tr("{n:,} empty cell{s}", n=n, s=plural(n))] if n else []
    return ", ".join([*empty, *(f"{count:,} × {mark!r}" for mark, count in marks.items())])


def settle_notation(sheet: Sheet, columns: Iterable[Column]) -> None:
    """Unless the caller named the decimal mark, find the one that the numbers bear witness to."""
    if sheet.notation:
        return
    numeric = [column for column in columns if column.mostly_numbers and not column.words]
    written = "".join(text for column in numeric for text in column.present)

    def with_mark(mark: str, only: Notation | None = None) -> str | None:
        """The first cell that has this mark, and is a number in `only` that notation."""
        pools = ((c, c.unusual if only == COMMA else c.present) for c in numeric)
        marked = ((column, text) for column, pool in pools for text in pool if mark in text)
        inside = ((c, text) for c, text in marked if mark in undress(text)[0])  # not as in 5 %
        fitting = (c.quote(text) for c, text in inside if not only or notations_of(text) == [only])
        return next(fitting, None) if mark in written else None

    point, comma = (with_mark(n.decimal, n) or with_mark(n.thousands[0], n) for n in (POINT, COMMA))
    if point and comma:
        raise InputError(
            "The file mixes decimal marks: {point}, but {comma}. Correct one, or pass "
            "decimal='.' or decimal=',' to keep the columns that do not fit as text.",
            point=point,
            comma=comma,
        )
    # Programs that write decimal commas do not separate by commas, and seldom by spaces.
    for mark in "," if sheet.sep in (",", " ") else ",.":
        if not (point or comma) and with_mark(mark):
            raise InputError(
                "Nothing in the file says whether the mark of {cell} is for decimals "
                "or for thousands. Pass decimal={mark!r} or thousands={mark!r}.",
                cell=with_mark(mark),
                mark=mark,
            )
    if comma:
        sheet.notes.append(tr("Took ',' as the decimal mark, because of {cell}.", cell=comma))
    sheet.notation = COMMA if comma else POINT
    for mark in filter(with_mark, sheet.notation.thousands):
        sheet.notes.append(
            tr(
                "Took {mark!r} as a thousands mark, as with {cell}.",
                mark=mark,
                cell=with_mark(mark),
            )
        )
