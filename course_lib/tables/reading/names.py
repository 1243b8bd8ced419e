"""Whether a line that looks like the rows beneath it names the columns, and lines of names."""

import re
from itertools import accumulate, zip_longest

import numpy as np

from course_lib.inputs import Array, InputError
from course_lib.tables.reading.numbers import POINT
from course_lib.tables.reading.sheet import Row, Sheet


def joined(lines: list[Row]) -> Row:
    """One name for each column. In an upper line, a blank continues the name to its left."""
    columns = list(zip_longest(*lines, fillvalue=""))
    spread = accumulate(columns, lambda left, own: own if any(own[:-1]) else left[:-1] + own[-1:])
    return [" ".join(dict.fromkeys(filter(None, parts))) for parts in spread]


def words_are_names(sheet: Sheet, start: int, stop: int) -> bool:
    """Not if most of them turn up again beneath."""
    columns = list(zip_longest(*sheet.head[start:stop]))
    return 2 * sum(cells[0] in cells[1:] for cells in columns if cells[0]) <= len(columns)


def numbers_are_names(sheet: Sheet, start: int, stop: int) -> bool:
    """Years, doses and wavelengths are, and so is anything beside a saved index's empty corner."""
    row, *below = sheet.head[start:stop]
    if below and row[0] == "" and all(cells[0] for cells in below) and "" not in row[1:]:
        return True
    numbers, others = _numbers(row), list(map(_numbers, below))
    if not _is_ordered(numbers) or (below and are_years(below[0])):
        return False
    if are_years(row) or len(numbers) < 3 or len(below) < 2:
        return are_years(row)
    pool, shapes = np.concatenate([[0], *others]), {_shape(cells[0]) for cells in below}
    stands_out = [
        len(numbers) >= 8 and 10 * sum(map(_is_ordered, others)) < len(others),
        np.abs(numbers).min() > 10 * np.abs(pool).max(),
        sheet.marks.is_word(row[0]) and len(shapes) == 1 and _shape(row[0]) not in shapes,
        row == list(map(str, range(len(row)))) and (pool % 1).any(),  # as pandas numbers them
    ]
    if not any(stands_out) and _counts_up(numbers) and not all(map(_counts_up, others)):
        raise InputError(
            "At the top, {line} counts in even steps, so it may name the columns. "
            "If so, pass header={header}, and if not, header=None.",
            line=sheet.quote(start),
            header=sheet.lines[start] - 1,
        )
    return any(stands_out)


def are_years(row: Row) -> bool:
    numbers = _numbers(row)
    return len(set(numbers)) > 1 and all(year in range(1900, 2101) for year in numbers)


def _numbers(row: Row) -> Array:
    return POINT.parse(filter(POINT.pattern.fullmatch, (cell.replace(",", ".") for cell in row)))


def _is_ordered(numbers: Array) -> bool:
    return len(numbers) > 1 and abs(np.sign(np.diff(numbers)).sum()) == len(numbers) - 1


def _counts_up(numbers: Array) -> bool:
    steps = set(np.diff(numbers))
    return len(steps) == 1 and min(steps) > 0 and numbers[0] >= 0 and not (numbers % 1).any()


def _shape(label: str) -> str:
    """What labels such as s1 and s12 have in common."""
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]", "a", label))
