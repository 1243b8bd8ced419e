"""The cells of a file before any has been given a meaning, and how a message points to one."""

import csv
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from course_lib.inputs import Array, InputError
from course_lib.language import tr
from course_lib.tables.reading.numbers import Marks, Notation

Row: TypeAlias = list[str]
# A column: the numbers that are known already, with NaN where a cell is text, and those texts.
Cells: TypeAlias = tuple[Array, list[str]]

MOST_CELLS = 100_000_000
HEAD_ROWS, HEAD_CELLS = 200, 50_000


@dataclass
class Sheet:
    """The rows that hold something, each with the line that it starts on, counted from 1."""

    marks: Marks
    notation: Notation | None
    """None until the caller or the file has settled it."""
    sep: str | None = None
    """None for a workbook."""
    records: Any = field(default_factory=list)
    """A workbook's are lists of floats and texts. A text file's are `Lines`."""
    lines: list[int] = field(default_factory=list)
    widths: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    marks_seen: set[str] = field(default_factory=set)

    def __len__(self) -> int:
        return len(self.records)

    def fill(self, lines: ArrayLike, records: Any, widths: ArrayLike) -> None:
        if not records:
            raise InputError("The file is empty. Save the table again.")
        require_few_cells(np.max(widths) * len(records))
        self.lines, self.widths = np.asarray(lines).tolist(), np.asarray(widths).tolist()
        self.records = records

    def row(self, index: int) -> Row:
        record = self.records[index]
        return split(record, self.sep) if self.sep else list(map(as_text, record))

    def width_of(self, rows: Sequence[int]) -> int:
        return max(map(self.widths.__getitem__, rows))

    def block(self, rows: Sequence[int]) -> NDArray[Any]:
        """Those rows as one array, with the short ones padded. A workbook's numbers stay floats."""
        block = np.full((len(rows), self.width_of(rows)), "", dtype=object)
        for target, row in zip(block, rows, strict=True):
            target[: self.widths[row]] = self.row(row) if self.sep else self.records[row]
        return block

    @cached_property
    def head(self) -> list[Row]:
        """The first rows, from which the layout is judged."""
        count = min(len(self), HEAD_ROWS, max(20, HEAD_CELLS // max(self.widths)))
        return list(map(self.row, range(count)))

    def follows_gap(self, row: int) -> bool:
        skipped = self.lines[row] - self.lines[row - 1] - 1
        return skipped > 0 and not (self.sep and skipped == self.records[row - 1].count("\n"))

    def line(self, row: int) -> str:
        number = self.lines[row]
        return tr("line {number}", number=number) if self.sep else tr("row {number}", number=number)

    def cell(self, row: int, column: int) -> str:
        if self.sep:
            return tr("{line}, column {number}", line=self.line(row), number=column + 1)
        return tr("cell {cell}", cell=f"{_letters(column)}{self.lines[row]}")

    def quote(self, row: int) -> str:
        """A line's number, and how it begins."""
        return f"{self.line(row)} ({listing(filter(None, self.row(row)))})"

    def note_skipped(self, rows: Sequence[int], note: str) -> None:
        """The note is still in English, and has `{lines}` where the rows are to be quoted."""
        lines, more = "; ".join(map(self.quote, rows[:5])), len(rows) - 5
        if more > 0:
            lines = tr("{lines} and {n:,} more line{s}", lines=lines, n=more, s=plural(more))
        if rows:
            self.notes.append(tr(note, lines=lines))

    def missing_with(self, mark: object) -> str:
        """The option that adds a mark for a blank. It must repeat those that the file uses."""
        return f"missing={[mark, *sorted(self.marks_seen - {''})]}"

    def attach_notes(self, table: pd.DataFrame, quiet: bool = False) -> pd.DataFrame:
        table.attrs["notes"] = self.notes
        for note in () if quiet else self.notes:
            print(tr("Note: {note}", note=note))
        return table


def split(record: str, sep: str) -> Row:
    if '"' in record:
        cells = next(csv.reader([record], delimiter=sep, skipinitialspace=True))
    else:  # as bytes, since a string also splits at spaces that belong to a name, such as U+3000
        cells = record.split(sep) if sep != " " else [*map(bytes.decode, record.encode().split())]
    return list(map(str.strip, cells))


def as_cells(column: NDArray[Any]) -> Cells:
    """From an array of floats and texts."""
    if str not in set(map(type, column)):
        return column.astype(np.float64), []
    is_text = np.array([type(cell) is str for cell in column])
    return np.where(is_text, np.nan, column).astype(np.float64), column[is_text].tolist()


def as_text(cell: str | float) -> str:
    return cell if isinstance(cell, str) else str(cell).removesuffix(".0")


def tidy(text: str) -> str:
    """One spelling for text that looks the same: composed letters, plain spaces and line ends."""
    text = unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\u202f", " ")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def require_few_cells(count: float) -> None:
    if count > MOST_CELLS:
        raise InputError(
            "The table spans over {most:,} cells, which is the limit. "
            "Delete stray cells far to the right, or save a part of it.",
            most=MOST_CELLS,
        )


def filled(row: Row) -> list[int]:
    """The columns in which a row has something."""
    return [column for column, cell in enumerate(row) if cell]


def listing(things: Iterable[object], most: int = 6) -> str:
    """The first few, quoted and cut short."""
    listed = list(things)
    shown = [text if len(text) <= 60 else f"{text[:58]}…'" for text in map(repr, listed[:most])]
    first, more = ", ".join(shown), len(listed) - most
    return tr("{things} and {n:,} more", things=first, n=more) if more > 0 else first


def plural(count: int) -> str:
    """The ending of an English noun, for a message's `{s}`."""
    return "" if count == 1 else "s"


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
