"""Workbooks: choosing a sheet, and having calamine read the values that its cells show."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import islice
from math import inf
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from course_lib.inputs import InputError
from course_lib.language import tr
from course_lib.tables.reading.formulas import Faults, find_faults, open_archive
from course_lib.tables.reading.numbers import is_number
from course_lib.tables.reading.sheet import (
    HEAD_ROWS,
    Sheet,
    listing,
    require_few_cells,
    tidy,
)


def read_workbook(sheet: Sheet, data: bytes, wanted: object) -> None:
    helper = ThreadPoolExecutor(1)
    try:
        archive = open_archive(data)
        # Side by side, since each goes through the whole file.
        choice = helper.submit(_choose, data, wanted, sheet.notes)
        found, page = find_faults(archive, sheet.notes), choice.result()
    except (InputError, MemoryError):
        raise
    except PasswordError:
        raise InputError("The workbook has a password. Save a copy without one.") from None
    except Exception as error:  # a damaged workbook raises errors of many kinds
        require_few_cells(inf if "limit exceeded" in str(error) else 0)  # calamine's is the same
        raise InputError(
            "The file is a damaged workbook, or another kind of archive. Save it as XLSX or CSV."
        ) from error
    finally:
        helper.shutdown(wait=False)
    faults = found.get(page.name, Faults())
    faults.report(sheet.notes)
    rows = dict(_rows(page, faults))
    sheet.fill(list(rows), list(rows.values()), list(map(len, rows.values())))


def sheet_names(data: bytes) -> list[str]:
    try:
        open_archive(data)  # which refuses one that unpacks to too much
        return CalamineWorkbook.from_filelike(BytesIO(data)).sheet_names
    except Exception:  # reading it will name the cause
        return []


def _choose(data: bytes, wanted: object, notes: list[str]) -> CalamineSheet:
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    names = book.sheet_names
    if wanted is not None:
        positions = {str(position): name for position, name in enumerate(names)}
        titles = {name: name for name in names}
        known = positions | titles if isinstance(wanted, str) else titles | positions
        if str(wanted) in known:
            return book.get_sheet_by_name(known[str(wanted)])
        raise InputError(
            "There is no sheet {name!r}. Choose from {names}.",
            name=wanted,
            names=listing(names, 20),
        )
    shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    pages = {name: book.get_sheet_by_name(name) for name in shown}
    starts = {name: list(islice(_rows(pages[name], Faults()), HEAD_ROWS)) for name in shown}
    tables = [name for name in shown if sum(_is_table_row(row) for _, row in starts[name]) > 1]
    if len(tables) > 1:
        raise InputError(
            "The sheets {names} each hold a table. Choose one, as in sheet={first!r}.",
            names=listing(tables, 20),
            first=tables[0],
        )
    chosen = tables[0] if tables else max(shown, key=lambda name: len(starts[name]))
    if others := [name for name in names if name != chosen and starts.get(name) != []]:
        notes.append(
            tr(
                "Read the sheet {name!r}. For {others}, pass sheet.",
                name=chosen,
                others=listing(others),
            )
        )
    return pages[chosen]


def _is_table_row(row: list[Any]) -> bool:
    return len(row) - row.count("") > 1 and any(is_number(str(cell)) for cell in row)


def _rows(page: CalamineSheet, faults: Faults) -> Iterator[tuple[int, list[Any]]]:
    """Each filled row's line and cells. A cell merged down a column is in each row."""
    merged = defaultdict(list)
    for (top, column), (bottom, _) in page.merged_cell_ranges or ():
        for line in range(top + 2, bottom + 2):
            merged[line].append(column)
    margin, above = [""] * (page.start or (0, 0))[1], list[Any]()
    for line, cells in enumerate(page.iter_rows(), start=1):
        if cells.count("") == len(cells) and line not in faults.errors:
            continue
        row = margin + [cell if type(cell) is float else _as_cell(cell) for cell in cells]
        copies = {column: above[column] for column in merged.get(line, ()) if column < len(above)}
        for column, cell in (copies | faults.errors.get(line, {})).items():
            row[column] = cell
        while row and row[-1] == "":
            row.pop()
        if above := row:
            yield line, row


def _as_cell(value: object) -> Any:
    return float(value) if type(value) is int else tidy(str(value)).strip()
