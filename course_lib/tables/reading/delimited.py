"""Text files: which character separates the cells, and where each row begins and ends."""

import csv
import re
from contextlib import suppress
from itertools import chain, takewhile
from statistics import mode
from typing import Any

import numpy as np

from course_lib.inputs import InputError
from course_lib.language import tr
from course_lib.tables.reading.lines import Lines
from course_lib.tables.reading.numbers import is_number
from course_lib.tables.reading.sheet import (
    HEAD_ROWS,
    Row,
    Sheet,
    filled,
    listing,
    require_few_cells,
    split,
)

SEPARATORS = "\t;|,"  # a tie goes to the first, since commas also turn up inside numbers
_SPACES = "".join(filter(str.isspace, map(chr, range(0x3001))))


def read_delimited(sheet: Sheet, data: bytes, sep: str | None) -> None:
    """From UTF-8, with plain line ends."""
    if declared := re.match(rb'"?sep=([ -~\t])"?(?=\n)', data):  # Excel's own way to name it
        data, sep = data[declared.end() :], sep or declared[1].decode()
    if sep is not None and (not isinstance(sep, str) or len(sep) != 1 or sep in '"\r\n'):
        raise InputError("sep must be one character, such as ';' or '\\t', not {sep!r}.", sep=sep)
    sheet.sep = sep = sep or _guess_separator(data[:500_000].decode(errors="ignore"), sheet.notes)
    if sep == " ":  # it stands for any run of spaces and tabs
        data = b"\n".join(map(bytes.strip, data.replace(b"\t", b" ").split(b"\n")))
    if sep in " \t" and data.startswith(b'"'):  # R's write.table puts \ before an inner quote
        data = re.sub(rb'\\"(?![\t\n])', b'""', data)
    # Only the separators and line ends, and any quotation marks that may enclose one.
    others = bytes(set(range(256)) - set(f'{sep}\n"'.encode()))
    skeleton = Lines.of(data.translate(None, others).replace(b'""', b""))
    lines, widths = Lines.of(data), skeleton.ends - skeleton.starts + 1
    if sep == " " or not sep.isascii():
        widths[:] = [len(line.split(sep.strip().encode() or None)) for line in data.split(b"\n")]
    require_few_cells(widths.sum())
    quotes = np.flatnonzero(np.frombuffer(skeleton.data, np.uint8) == ord('"'))
    slips: list[str] = []
    for index in np.unique(skeleton.ends.searchsorted(quotes)).tolist():
        widths[index] = _read_quoted(lines, index, sep, slips)
    sheet.notes += slips
    _remove_comments(lines, widths, sep, sheet)
    kept = lines.holding_more_than(f'"{sep}{_SPACES}')
    sheet.fill(kept + 1, Lines(data, lines.starts[kept], lines.ends[kept]), widths[kept])


def _read_quoted(lines: Lines, start: int, sep: str, slips: list[str]) -> int:
    """The number of cells in a row. If its quotes span more lines, the first takes them in."""
    below = chain((f"{lines[index]}\n" for index in range(start, len(lines))), ["\n"])
    reader, cells = csv.reader(below, delimiter=sep, skipinitialspace=True), None
    with suppress(csv.Error):  # a cell too long for the csv module
        cells = next(reader)
    if cells is None or (stop := start + reader.line_num) > len(lines):
        raise InputError(
            "Line {number} has a quotation mark that is never closed, or a cell of over "
            "{most:,} characters. Correct it.",
            number=start + 1,
            most=csv.field_size_limit(),
        )
    if stop > start + 1:
        are_rows = all(lines[i].count(sep) == len(cells) - 1 > 0 for i in range(start, stop))
        if are_rows and not slips:
            slips.append(
                tr(
                    "Quotes join lines {first} to {last}. Is that a slip?",
                    first=start + 1,
                    last=stop,
                )
            )
        lines.ends[start] = lines.ends[stop - 1]
        lines.empty(range(start + 1, stop))
    return len(cells)


def _remove_comments(lines: Lines, widths: Any, sep: str, sheet: Sheet) -> None:
    """NumPy writes "# " before its header and its footer, and so do others before remarks."""
    written = np.flatnonzero(lines.ends > lines.starts)

    def is_comment(index: int) -> bool:
        if not lines[index].startswith("# "):
            return lines[index].strip() in ("", "#")
        is_even = sep != " " and widths[index] == widths[written[len(written) // 2]]
        return not (is_even and any(map(is_number, split(lines[index], sep))))

    top = list(takewhile(is_comment, written[:-1]))
    bottom = list(takewhile(is_comment, written[: len(top) : -1]))
    if top and (names := lines[top[-1]][2:].lstrip()):
        below, is_count = split(lines[written[len(top)]], sep), re.search("^of |#", names)
        fits = len(split(names, sep)) in (len(below), len(filled(below)))
        if fits and (is_count or top[-1] + 1 == written[len(top)]):
            header = top.pop()
            # In "# of rooms", it is a part of the name.
            if not is_count and (sep == " " or not any(map(sheet.marks.is_word, below))):
                lines.starts[header] = lines.ends[header] - len(names.encode())
                widths[header] = len(split(names, sep))
    if comments := [lines[index] for index in top + bottom[::-1] if lines[index].strip("# ")]:
        sheet.notes.append(tr("Skipped, as comments: {lines}.", lines=listing(comments)))
    lines.empty(top + bottom)


def _guess_separator(text: str, notes: list[str]) -> str:
    """The one that splits the most lines."""
    unquoted = re.sub(r'"([^"]*)"', lambda cell: re.sub(r"[\s;|,]", "_", cell[1]) or "_", text)
    start = unquoted.split("\n", HEAD_ROWS)[:HEAD_ROWS]
    lines = [line for line in start if line.strip() and not line.startswith("# ")] or [""]
    shares = {sep: sum(sep in line for line in lines) / len(lines) for sep in SEPARATORS}
    rivals = [sep for sep in SEPARATORS if shares[sep] > 0.25]
    # A title may hold a comma, and must not outvote the rows beneath it.
    best = max(rivals, key=lambda sep: shares[sep] * (0.75 if sep == "," else 1), default=",")
    if best not in lines[0] and {line.count(",") for line in lines} == {lines[0].count(",") or -1}:
        best = ","  # the other only parts a list inside a cell
    spaced = [line.split()[:100] for line in lines]
    if _do_better(spaced, lines, best) if rivals else _are_columns(spaced):
        best = " "
    if set(rivals) - {best, "\t"}:
        notes.append(tr("Took {sep!r} as the separator. If it is not, pass sep.", sep=best))
    return best


def _are_columns(spaced: list[Row]) -> bool:
    """Whether spaces part columns here, and not the words of one column of phrases."""
    widths = [len(row) for row in spaced]
    if all(len(row) == 1 or is_number(" ".join(row)) for row in spaced[1:]) and spaced[1:]:
        return False  # one column, perhaps with spaces between thousands
    numbers, usual = sum(is_number(cell) for row in spaced for cell in row), mode(widths)
    if numbers > len(spaced):
        return numbers > sum(widths) / 2 or widths.count(usual) >= len(spaced) / 2
    return numbers > 0 and set(widths[1:]) == {usual} and widths[0] >= max(2, usual - 1)


def _do_better(spaced: list[Row], lines: list[str], sep: str) -> bool:
    """Whether spaces give even rows, where `sep` is doubled, or leaves numbers together."""
    first, last = len(spaced[0]), len(spaced[-1])
    if {len(row) for row in spaced[1:]} != {last} or first < max(2, last - 1):
        return False
    if any(sep in cell and not is_number(cell) for row in spaced for cell in row):
        return False
    if sep == "\t" and len({line.rstrip().count(sep) for line in lines[1:]}) > 1:
        return first == last and all(map(is_number, spaced[-1]))
    cells = (cell for line in lines[-20:] for cell in line.split(sep)[:100] if not is_number(cell))
    return any(sum(map(is_number, cell.split())) > 1 for cell in cells)
