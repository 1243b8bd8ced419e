"""`read_table`: a sheet of samples, as a DataFrame."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_lib.inputs import InputError
from course_lib.language import tr
from course_lib.tables.reading.columns import columns_of
from course_lib.tables.reading.layout import Header, Layout, Surveyor
from course_lib.tables.reading.numbers import Marks, is_number, notation_from
from course_lib.tables.reading.sheet import Sheet, as_cells, as_text, filled, listing, plural
from course_lib.tables.reading.sources import load
from course_lib.tables.reading.summaries import without_summaries
from course_lib.tables.reading.values import Column, settle_notation


def read_table(
    source: object,
    *,
    sep: str | None = None,
    decimal: str | None = None,
    thousands: str | None = None,
    encoding: str | None = None,
    header: Header = "auto",
    sheet: str | int | None = None,
    missing: object = None,
    also_missing: object = None,
    transpose: bool = False,
    keep_summaries: bool = False,
    quiet: bool = False,
) -> pd.DataFrame:
    """Read a text file or a workbook from a path, an upload, an open file or bytes.

    What was guessed, skipped or taken as missing is printed unless `quiet`, and is kept in
    `.attrs["notes"]`. Where the file is ambiguous, the error names the option that settles it.
    `header` is the number of lines above the header, or None for no header. `sheet` is a name, or
    a position from 0. `missing` lists the marks for a blank, in place of the usual ones, and
    `also_missing` those to add to them. `transpose` is for a file with a column for each sample.
    `keep_summaries` keeps the rows that are totals or means of the others.
    """
    return read_with_places(**locals())[0]


class Places(NamedTuple):
    """Where each sample stands in the file, counted from 1."""

    unit: str
    """In every language, one of "line", "row" and "column"."""
    numbers: list[int]


def read_with_places(source: object, **options: Any) -> tuple[pd.DataFrame, Places]:
    """The same, with `read_table`'s options."""
    option = options.get
    marks = Marks.of(option("missing"), option("also_missing"))
    page = Sheet(marks, notation_from(option("decimal"), option("thousands")))
    load(page, source, option("sep"), option("encoding"), option("sheet"))
    transpose, keep_summaries = bool(option("transpose")), option("keep_summaries")
    try:
        layout = Surveyor(page, transpose).layout(option("header", "auto"))
        _require_even_rows(page, layout)
    except InputError:
        _refuse_prose(page)
        raise
    columns = _columns(page, layout.names, layout.body)
    if empty := max(len(layout.names), page.width_of(layout.body)) - len(columns):
        page.notes.append(
            tr("Skipped {n:,} column{s} with no name and no values.", n=empty, s=plural(empty))
        )
    settle_notation(page, columns.values())
    rows = layout.body if keep_summaries else without_summaries(page, layout.body, columns.values())
    if len(rows) < len(layout.body):
        columns = _columns(page, layout.names, rows)
    if transpose:
        table, places = _turned(page, layout, columns, rows)
    else:
        table = _upright(page, layout, columns)
        places = Places("line" if page.sep else "row", [page.lines[row] for row in rows])
    return page.attach_notes(table, bool(option("quiet"))), places


def _refuse_prose(sheet: Sheet) -> None:
    """Sentences have commas too, and advice about headers would not help with them."""
    cells = [cell for row in sheet.head for cell in row]
    if sheet.sep and not any(map(is_number, cells)):
        words = sum(len(cell.split()) for cell in cells)
        if words >= 4 * len(sheet.head) and words >= 2 * len(cells):
            raise InputError(
                "The file seems to hold sentences, and no table: it begins with {line}.",
                line=sheet.quote(0),
            ) from None


def _require_even_rows(sheet: Sheet, layout: Layout) -> None:
    """In a text file, a row of another length has its cells under the wrong names."""
    model = layout.body.start if layout.header is None else layout.header
    cells = layout.names or sheet.row(model)
    most, least = len(cells), filled(cells)[-1] + 1
    is_even = set(sheet.widths[layout.body.start : layout.body.stop]) == {most}
    for index in layout.body if sheet.sep and not is_even else ():
        width = sheet.widths[index]
        if width < least or (width > most and any(sheet.row(index)[most:])):
            values = {"line": sheet.quote(index), "least": least, "model": sheet.line(model)}
            finding = (
                tr("There is 1 cell in {line}, but {least} in {model}.", **values)
                if width == 1
                else tr(
                    "There are {n:,} cells in {line}, but {least} in {model}.", n=width, **values
                )
            )
            advice = (
                tr("Add the missing cells, even if they are empty.")
                if width < least
                else tr("Put quotes around any cell that holds {sep!r}.", sep=sheet.sep)
            )
            doubt = tr("If the separator or the header was guessed wrongly, pass sep or header.")
            raise InputError(" ".join([finding, advice, doubt]))


def _columns(sheet: Sheet, names: list[str], rows: Sequence[int]) -> dict[int, Column]:
    """Those that have a name or a value, by their position in the file."""

    def place(position: int, name: str, row: int) -> str:
        if sheet.sep:
            return tr("{line}, column {name!r}", line=sheet.line(rows[row]), name=name)
        return sheet.cell(rows[row], position)

    given, found = dict(enumerate(names)), columns_of(sheet, rows)
    found += [(np.full(len(rows), np.nan), [""] * len(rows))] * (len(names) - len(found))
    columns: dict[int, Column] = {}
    for position, (known, texts) in enumerate(found):
        if given.get(position) or len(texts) < len(rows) or any(texts):
            name = given.get(position) or f"column {len(columns) + 1}"
            columns[position] = Column(sheet, name, (known, texts), partial(place, position, name))
    return columns


def _upright(sheet: Sheet, layout: Layout, columns: dict[int, Column]) -> pd.DataFrame:
    table = _frame(sheet, {sheet.cell(layout.header or 0, i): c for i, c in columns.items()})
    given, first = dict(enumerate(layout.names)), table.iloc[:, 0]
    unnamed = [column.name for i, column in columns.items() if given and not given.get(i)]
    is_index = first.name in (*unnamed, "Unnamed: 0") and len(columns) > 1
    if is_index and first.is_unique and first.notna().all():
        table = table.set_index(first.name).rename_axis(index=None)
        unnamed = [name for name in unnamed if name != first.name]
        sheet.notes.append(
            tr("Took the first column, which has no name, as the labels of the rows.")
        )
    if unnamed:
        sheet.notes.append(
            tr("Named the columns that had no name: {names}.", names=listing(unnamed))
        )
    return table


def _turned(
    sheet: Sheet, layout: Layout, columns: dict[int, Column], rows: Sequence[int]
) -> tuple[pd.DataFrame, Places]:
    """A row for each column of numbers. The first column names the measurements, if it can."""
    side, first = next(iter(columns.items()))
    samples = [position for position, column in columns.items() if column.mostly_numbers]
    ids = pd.Series(first.numbers)
    is_scale = ids.is_monotonic_increasing or ids.is_monotonic_decreasing or (ids % 1 == 0).all()
    if layout.names and ids.is_unique and is_scale and samples[:1] == [side]:
        sheet.notes.append(
            tr("Took the numbers in {name!r} as the names of the measurements.", name=first.name)
        )
        samples.remove(side)
    if not samples:
        raise InputError("There is no column of numbers to turn into a row. Leave out transpose.")
    if others := [column.name for i, column in columns.items() if i not in (side, *samples)]:
        sheet.notes.append(
            tr("Left out {names}: a sample's column holds mostly numbers.", names=listing(others))
        )
    turned = {}
    for number, (row, cells) in enumerate(zip(rows, sheet.block(rows), strict=True), start=1):
        name = (side not in samples and as_text(cells[side])) or f"column {number}"
        place = partial(lambda row, sample: sheet.cell(row, samples[sample]), row)
        turned[sheet.cell(row, side)] = Column(sheet, name, as_cells(cells[samples]), place)
    table = _frame(sheet, turned)
    if layout.names:
        table = table.set_axis([columns[i].name for i in samples])
    return table, Places("column", [position + 1 for position in samples])


def _frame(sheet: Sheet, columns: dict[str, Column]) -> pd.DataFrame:
    """From each column, under the cell in which its name stands."""
    name, count = Counter(column.name for column in columns.values()).most_common(1)[0]
    if count > 1:
        twins = [cell for cell, column in columns.items() if column.name == name]
        raise InputError(
            "The name {name!r} is repeated, in {first} and {second}. Rename one or, if "
            "those are not the names, pass header.",
            name=name,
            first=twins[0],
            second=twins[1],
        )
    table = pd.DataFrame({column.name: column.values() for column in columns.values()}, copy=False)
    alike = defaultdict(list)
    for column in filter(lambda column: column.blanks, columns.values()):
        alike[column.blanks].append(column.name)
    for blanks, names in alike.items():
        listed = listing(names, 20)
        sheet.notes.append(
            tr("Took as missing {blanks} in each of {names}.", blanks=blanks, names=listed)
            if len(names) > 1
            else tr("Took as missing {blanks} in {name}.", blanks=blanks, name=listed)
        )
    return table
