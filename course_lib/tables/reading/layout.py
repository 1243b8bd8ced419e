"""Where the table is on a sheet: what lies above and below it, and which lines name its columns."""

import re
from dataclasses import dataclass
from itertools import zip_longest
from statistics import median_high
from typing import Literal, TypeAlias

import numpy as np

from course_lib.inputs import InputError
from course_lib.language import tr, tr_later
from course_lib.tables.reading.names import are_years, joined, numbers_are_names, words_are_names
from course_lib.tables.reading.numbers import is_number
from course_lib.tables.reading.sheet import Row, Sheet, filled, plural

Header: TypeAlias = int | Literal["auto"] | None

SKIPPED_ABOVE = tr_later("Skipped, above the table: {lines}.")
SKIPPED_BELOW = tr_later("Skipped, below the table: {lines}.")
_SKIPPED_BETWEEN = tr_later("Skipped, between the header and the numbers: {lines}.")

_CREDIT = re.compile(r"(sources?|출처|자료) ?: ", re.IGNORECASE)
_REMARK = re.compile(r"[*※_=-]|(sources?|notes?|주|출처|자료)\b|.*: |(\S+ ){4}", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """Positions in a sheet's rows, and the header's names. Any name may be blank."""

    header: int | None
    names: Row
    body: range


class Surveyor:
    """Finds the layout from the first rows, judging each by the columns of numbers beneath."""

    def __init__(self, sheet: Sheet, transposed: bool) -> None:
        self.sheet, self.transposed, self.stop = sheet, transposed, end_of_table(sheet)
        self.head, self.is_word = sheet.head[: self.stop], sheet.marks.is_word
        self.lower = self.head[len(self.head) // 2 :]
        columns = zip_longest(*(row[:200] for row in self.lower), fillvalue="")
        votes = [sum(is_number(cell) - self.is_word(cell) for cell in cells) for cells in columns]
        self.numeric = [column for column, vote in enumerate(votes) if vote > 0]

    def layout(self, header: Header) -> Layout:
        sheet = self.sheet
        top = self._guess_header() if header == "auto" else header_row(sheet, header)
        lines = range(start := count_titles(sheet), start) if top is None else self._spanned(top)
        start, first, names = lines.start, lines.stop, joined(list(map(sheet.row, lines)))
        if len(lines) > 1:
            sheet.notes.append(
                tr(
                    "Joined {n} lines of names, from {line} on.",
                    n=len(lines),
                    line=sheet.line(start),
                )
            )
            if not names[0] and first < self.stop and filled(sheet.row(first)) == [0]:
                names[0], first = sheet.row(first)[0], first + 1  # where pandas names the index
        while names and (self._is_rule(first) or self._is_second_header(first)):
            sheet.note_skipped([first], _SKIPPED_BETWEEN)
            first += 1
        if first >= self.stop:
            raise InputError(
                "There are no rows below {line}. If that is data, pass header=None.",
                line=sheet.quote(start),
            )
        sheet.note_skipped(range(start), SKIPPED_ABOVE)
        sheet.note_skipped(range(self.stop, len(sheet)), SKIPPED_BELOW)
        jumps = start + 1 + np.flatnonzero(np.diff(sheet.lines[start : self.stop]) > 1)
        if gaps := sum(map(sheet.follows_gap, jumps.tolist())):
            sheet.notes.append(
                tr("Skipped empty lines in the table, in {n:,} place{s}.", n=gaps, s=plural(gaps))
            )
        if corner := [""] if names and self._lacks_corner(lines[-1]) else []:
            sheet.notes.append(
                tr("Moved the header right: it is a cell short, as in a file from R.")
            )
        return Layout(top, corner + names, range(first, self.stop))

    def _guess_header(self) -> int | None:
        sheet, start = self.sheet, self._first_wide_row()
        is_data = start and not self._has_names(start)
        if is_data and sheet.widths[start - 1] > 1 and self._lacks_corner(start - 1):
            return start - 1
        while self._is_wordy(start + 1) and self._is_block_above(start):
            start += 1
        if self._spanned(start).stop > start + 1:
            return start
        if self._is_second_header(start + 1):
            raise InputError(
                "Both {upper} and {lower} could be the header. "
                "Pass header={first} for the first, or header={second} for the second.",
                upper=sheet.quote(start),
                lower=sheet.quote(start + 1),
                first=sheet.lines[start] - 1,
                second=sheet.lines[start + 1] - 1,
            )
        if self._has_names(start):
            return start
        if (numbers_are_names if self.numeric else words_are_names)(sheet, start, self.stop):
            sheet.notes.append(
                tr(
                    "Took {line} as the header. If it is data, pass header=None.",
                    line=sheet.quote(start),
                )
            )
            return start
        if start:
            raise InputError(
                "At the top, {line} has fewer cells than the rows below. If it is a title and "
                "there is no header, pass header=None. If it is the header, give it a name for "
                "each column or, for one column with decimal commas, pass sep=';'.",
                line=sheet.quote(start - 1),
            )
        sheet.notes.append(
            tr(
                "Found no header, so {line} is data. If it holds names, pass header={header}.",
                line=sheet.line(0),
                header=sheet.lines[0] - 1,
            )
        )
        return None

    def _first_wide_row(self) -> int:
        """The first to reach as far right as the rows of the table do."""
        usual = median_high(filled(row)[-1] for row in self.lower)
        width = median_high(len(filled(row)) for row in self.lower)
        for index, row in enumerate(self.head):
            # A header may leave its last column unnamed, and a row of data may end in blanks.
            count, is_data = len(filled(row)), is_number(row[0]) or not any(map(self.is_word, row))
            reaches = filled(row)[-1] >= usual and 2 * count >= width
            if is_data or reaches or count > max(2, 0.7 * width):
                return index
        return 0

    def _spanned(self, top: int) -> range:
        """The header's lines: several, where a name spans columns that another line tells apart."""
        sheet, lines = self.sheet, range(top, top + 1)
        for _ in range(2):
            names, last = joined(list(map(sheet.row, lines))), filled(sheet.row(lines[-1]))
            is_distinct = len(set(names) - {""}) == len(filled(names))
            if lines.stop >= self.stop - 1 or (is_distinct and set(self.numeric[1:]) <= set(last)):
                break
            has_names, above = self._has_names(top), lines.start - 1
            if self._is_wordy(lines.stop) or (has_names and are_years(sheet.row(lines.stop))):
                lines = range(lines.start, lines.stop + 1)
            elif has_names and not is_distinct and above >= 0 and len(filled(sheet.row(above))) > 1:
                lines = range(above, lines.stop)
        return lines

    def _lacks_corner(self, row: int) -> bool:
        """R writes no name above the rows' own labels."""
        below, width = self.head[row + 1 :], self.sheet.widths[row]
        labels = {cells[0] for cells in below if len(cells) == width + 1}
        if not (self.sheet.sep and len(labels) == len(below) and any(r[-1] for r in below)):
            return False
        if '"' not in self.sheet.records[row]:  # R quotes its names, unless it is told not to
            has_remarks = 2 * sum(not cells[-1] for cells in below) >= len(below)
            may_be_decimals = self.sheet.sep == "," and all(r[-1].isdigit() for r in below)
            if has_remarks or may_be_decimals or any(map(is_number, self.head[row])):
                return False
        return all(label.isdigit() or not is_number(label) for label in labels)

    def _has_names(self, row: int) -> bool:
        cells = self.sheet.row(row)
        return any(self.is_word(cells[column]) for column in self.numeric if column < len(cells))

    def _is_wordy(self, row: int) -> bool:
        if row >= self.stop - 1 or self._is_rule(row):
            return False
        return self._has_names(row) and not any(map(is_number, self.sheet.row(row)))

    def _is_second_header(self, row: int) -> bool:
        return not self.transposed and self._is_wordy(row)  # once turned, it is a column of words

    def _is_rule(self, row: int) -> bool:
        """Only dashes: an underline, or a row of units in which nothing has one."""
        return row < self.stop and not "".join(self.sheet.row(row)).strip("-–—=: ")

    def _is_block_above(self, row: int) -> bool:
        """Whether an empty line soon parts this row from a later header, as with export details."""
        gap = next(filter(self.sheet.follows_gap, range(row + 1, min(row + 20, self.stop))), None)
        return gap is not None and not any(map(is_number, self.sheet.row(gap)))


def header_row(sheet: Sheet, header: object) -> int | None:
    """The row that the caller named, as the number of lines above it."""
    if header is None or header is False:
        return None
    if header is True:
        return 0
    if not isinstance(header, int) or header + 1 not in sheet.lines:
        raise InputError(
            "header={header!r} names no line that holds anything. Give the number of lines "
            "above the header (0 if it is first), or None if there is no header.",
            header=header,
        )
    return sheet.lines.index(header + 1)


def count_titles(sheet: Sheet) -> int:
    """How many rows at the top are one cell of words, above wider rows."""
    wide = next((index for index, row in enumerate(sheet.head) if len(filled(row)) > 1), 0)
    return next((i for i in range(wide) if not sheet.marks.is_word(max(sheet.head[i]))), wide)


def end_of_table(sheet: Sheet) -> int:
    """The row after the last, leaving out remarks: short lines of words at the foot."""
    stop, width = len(sheet), max(len(filled(row)) for row in sheet.head)
    for row in range(stop - 1, 1, -1):
        cells = list(filter(None, sheet.row(row)))
        is_credit = cells and _CREDIT.match(cells[0])
        if not is_credit and (len(cells) >= min(3, width) or any(map(is_number, cells))):
            break
        if is_credit or sheet.follows_gap(row) or (len(cells) == 1 and _REMARK.match(cells[0])):
            stop = row
    return stop
