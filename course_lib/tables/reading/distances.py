"""`read_distances`: a square table, a triangle or a list of pairs, as a square DataFrame."""

import re
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_lib.inputs import Array, InputError
from course_lib.language import tr, tr_later
from course_lib.methods.pairwise import as_pair_distances, require_few_rows
from course_lib.tables.reading.layout import (
    SKIPPED_ABOVE,
    SKIPPED_BELOW,
    Header,
    count_titles,
    end_of_table,
    header_row,
)
from course_lib.tables.reading.numbers import Marks, is_number, notation_from
from course_lib.tables.reading.sheet import Sheet, as_cells, as_text, filled
from course_lib.tables.reading.sources import load
from course_lib.tables.reading.summaries import SUMMARY_NAME
from course_lib.tables.reading.values import Column, settle_notation

_PHYLIP_NAME = re.compile(r'^[^\s"]+( [^\W\d][^\s"]*)+')
_BLANK_LABEL = {
    "top": tr_later("Label {number} along the top is blank. Fill it in."),
    "side": tr_later("Label {number} along the side is blank. Fill it in."),
}
_REPEATED_LABEL = {
    "top": tr_later("The label {label!r} is repeated along the top. Rename one."),
    "side": tr_later("The label {label!r} is repeated along the side. Rename one."),
}


def read_distances(
    source: object,
    *,
    sep: str | None = None,
    decimal: str | None = None,
    thousands: str | None = None,
    encoding: str | None = None,
    header: Header = "auto",
    sheet: str | int | None = None,
    missing: object = None,
) -> pd.DataFrame:
    """Read a table of distances, with the sources, options and notes of `read_table`.

    It may be square or one triangle, with or without its diagonal. The labels may run along the
    top, down the side, or both, and then rows and columns are matched by label. It may also be a
    list of pairs, with two labels and a distance in each row.
    """
    page = Sheet(Marks.of(missing), notation_from(decimal, thousands))
    load(page, source, sep, encoding, sheet)
    _unwrap_phylip(page)
    top = _guess_header(page) if header == "auto" else header_row(page, header)
    start = count_titles(page) if top is None else top
    body = range(start + (top is not None), end_of_table(page))
    while len(body) > 2 and _is_summary(page, body):
        body = body[:-1]
    if not body:
        raise InputError("There are no distances below {line}.", line=page.quote(start))
    D = _from_pairs(page, body) if _lists_pairs(page, body) else _from_grid(page, top, body)
    above = [row for row in range(start) if max(page.row(row)) != D.index[0]]
    page.note_skipped(above, SKIPPED_ABOVE)
    page.note_skipped(range(body.stop, len(page)), SKIPPED_BELOW)
    D = _mirrored(D, page.notes)
    as_pair_distances(D)
    return page.attach_notes(D)


def _unwrap_phylip(page: Sheet) -> None:
    """PHYLIP's first line counts the places, and it wraps a long row on to further lines."""
    if page.sep and page.widths[0] == 1:
        starts = [row for row in range(1, len(page)) if not is_number(page.row(row)[0])]
        if starts[:1] == [1] and page.row(0) == [str(len(starts))]:
            spans = list(map(range, starts, [*starts[1:], len(page)]))
            page.records = [page.sep.join(page.records[row] for row in span) for span in spans]
            if page.sep == " ":  # a name may hold a space
                page.records = [_PHYLIP_NAME.sub(r'"\g<0>"', text) for text in page.records]
            page.widths = [len(page.row(row)) for row in range(len(spans))]
            page.lines = [page.lines[row] for row in starts]


def _guess_header(page: Sheet) -> int | None:
    def has_distances(row: list[str]) -> bool:
        words = sum(map(page.marks.is_word, row[filled(row)[0] + 1 :]))
        return sum(map(is_number, row)) > words or (len(row) == 3 and is_number(row[2]))

    first = next((index for index, row in enumerate(page.head) if has_distances(row)), None)
    if first is None:
        raise InputError("The file has no row of distances. If it should, pass sep.")
    above = page.row(first - 1)
    if first > 1 and filled(above) == [0] and above[0] in page.row(first - 2):
        return first - 2  # a triangle's first row may hold its label and no distance
    if first and (len(filled(above)) > 1 or above[0] == ""):
        return first - 1
    # Places may be numbered. Then the top repeats the side, after a corner that is no distance.
    row, below = page.head[first], page.head[first + 1 :]
    side = [cells[0] for cells in below]
    if page.widths[-1] == len(row) + 1 and (row[:3] == ["1", "2", "3"] or row[: len(side)] == side):
        return first  # or after none, as R writes it
    if {len(page) - first - 1, *(len(filled(cells)) for cells in [row, *below])} == {len(row)}:
        return first  # one row more than a square, as pandas writes it
    if is_number(row[0]) or not below or row[1 : len(below) + 1] != side:
        return None
    if row[0] in page.marks.in_numbers and below[0][1:2] == row[:1]:
        raise InputError(
            "At the top, {line} may be distances, or numbers that name the places. "
            "Pass header=None for distances, or header={header} for names.",
            line=page.quote(first),
            header=page.lines[first] - 1,
        )
    return first


def _is_summary(page: Sheet, body: range) -> bool:
    """Whether the last row is named like one, and there are enough rows without it."""
    label, *numbers = filter(None, page.row(body[-1]))
    is_place = len(body) <= len(numbers) + (page.widths[body[0]] < page.widths[body[-1]])
    return bool(SUMMARY_NAME.fullmatch(label)) and not is_place


def _lists_pairs(page: Sheet, body: range) -> bool:
    """Three columns, of which the second names places that the first names too."""
    if len(body) < 3 or {page.widths[row] for row in body} != {3}:
        return False
    first, second = (set(map(as_text, labels)) for labels in page.block(body).T[:2])
    return (
        bool(first & second)
        and (len(body) > 3 or all(map(page.marks.is_word, second)))
        and len(first | second) ** 2 <= 4 * len(body)
    )


def _from_pairs(page: Sheet, body: range) -> pd.DataFrame:
    first, second = (list(map(as_text, labels)) for labels in page.block(body).T[:2])
    pairs = pd.Series(_numbers(page, body, page.block(body), [2])[:, 0], [first, second])
    for pair in pairs.index[pairs.index.duplicated()]:
        raise InputError("The pair {pair} is listed twice. Remove one.", pair=pair)
    labels = list(dict.fromkeys(first + second))
    return pairs.unstack().reindex(index=labels, columns=labels)


def _from_grid(page: Sheet, top: int | None, body: range) -> pd.DataFrame:
    require_few_rows(page.lines[body.start : body.stop], tr("The file"))
    cells = page.block(body if top is None else [top, *body])
    used = np.flatnonzero((cells != "").any(axis=0)).tolist()
    names, cells = ([], cells) if top is None else (list(map(as_text, cells[0])), cells[1:])
    side = list(map(as_text, cells[:, used[0]]))
    has_side = sum(map(page.marks.is_word, side)) > len(side) / 2 or side == names[used[0] + 1 :]
    if top is not None and names[0] and page.widths[top] == used[-1]:
        names, has_side = ["", *names], True  # R writes no corner
    down, used = (_labels(side, "side"), used[1:]) if has_side else ([], used)
    across = _labels([names[column] for column in used], "top") if names else []
    values = _numbers(page, body, cells, used)
    if across and down:
        return _by_label(values, down, across)
    values = _with_diagonal(values)
    if down and len(down) == len(values) - 1 and body.start:
        down.insert(0, max(page.row(body.start - 1)))  # it stands alone, with no distance beside it
    labels = across or down or [str(number + 1) for number in range(len(values))]
    if len(labels) != len(values):
        raise InputError(
            "There are {labels} labels for {places} places.", labels=len(labels), places=len(values)
        )
    return pd.DataFrame(values, labels, labels)


def _labels(labels: list[str], edge: str) -> list[str]:
    if "" in labels:
        raise InputError(_BLANK_LABEL[edge], number=labels.index("") + 1)
    for label, count in Counter(labels).most_common(1):
        if count > 1:
            raise InputError(_REPEATED_LABEL[edge], label=label)
    return labels


def _numbers(page: Sheet, body: range, cells: NDArray[Any], used: list[int]) -> Array:
    def place(index: int) -> str:
        return page.cell(body[index // len(used)], used[index % len(used)])

    column = Column(page, "the distances", as_cells(cells[:, used].ravel()), place)
    settle_notation(page, [column])
    if reason := column.why_not_numbers():
        raise InputError("Among the distances, {reason}", reason=reason)
    return np.asarray(column.as_numbers(), np.float64).reshape(len(body), len(used))


def _by_label(values: Array, down: list[str], across: list[str]) -> pd.DataFrame:
    """A triangle without its diagonal lacks one label on each edge, and both edges are used."""
    side_first = across[0] in down or down[0] not in across
    labels = list(dict.fromkeys(down + across if side_first else across + down))
    if len(labels) > max(len(down), len(across)) + 1 or (
        len(labels) > len(down) == len(across) > 1 and not np.isnan(values).any()
    ):
        stray = next(label for label in labels if (label in down) != (label in across))
        raise InputError(
            "The label {label!r} is on only one edge. A table of distances has the same labels "
            "along the top and down the side. For a table of samples, use read_table.",
            label=stray,
        )
    return pd.DataFrame(values, down, across).reindex(index=labels, columns=labels)


def _with_diagonal(values: Array) -> Array:
    """A square, for a block whose places are known only by position."""
    n, p = values.shape
    present = ~np.isnan(values)
    if n == p and present.diagonal().all() and values.diagonal().any():
        if not np.triu(present, 1).any():
            return np.pad(values, [(1, 0), (0, 1)], constant_values=np.nan)
        if not np.tril(present, -1).any():
            return np.pad(values, [(0, 1), (1, 0)], constant_values=np.nan)
    if n == p + 1:  # a triangle's empty diagonal leaves one column empty, or one row
        lower = not present[0].any()
        return np.pad(values, [(0, 0), (0, 1) if lower else (1, 0)], constant_values=np.nan)
    if p == n + 1:
        upper = not present[:, 0].any()
        return np.pad(values, [(0, 1) if upper else (1, 0), (0, 0)], constant_values=np.nan)
    if n != p:
        raise InputError(
            "There are {n} rows of {p} numbers, but a table of distances is square. "
            "For a table of samples, use read_table.",
            n=n,
            p=p,
        )
    return values


def _mirrored(D: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    values = D.to_numpy(np.float64, copy=True)
    np.fill_diagonal(values, np.nan_to_num(values.diagonal()))
    for half in (np.tri(len(values), k=-1, dtype=bool), ~np.tri(len(values), dtype=bool)):
        if not values[half].any() and values.T[half].any():
            values[half] = np.nan  # a triangle of zeros stands for an empty one
    if np.isnan(values).any():
        values = np.where(np.isnan(values), values.T, values)
        notes.append(tr("Filled each blank with the distance in the other direction."))
    if np.isnan(values).any():
        first, second = D.index[np.argwhere(np.isnan(values))[0]]
        raise InputError(
            "There is no distance between {first!r} and {second!r}. Fill it in.",
            first=first,
            second=second,
        )
    return pd.DataFrame(values, D.index, D.columns)
