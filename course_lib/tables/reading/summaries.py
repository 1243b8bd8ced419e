"""Rows that summarise the others. A name raises the question, and the numbers settle it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from course_lib.inputs import Array
from course_lib.language import tr, tr_later
from course_lib.tables.reading.sheet import Sheet
from course_lib.tables.reading.values import Column

Statistics: TypeAlias = list[Callable[[Array], Any]]

_SD: Statistics = [partial(np.std, ddof=1), np.std]
_TOTAL: Statistics = [np.sum, np.mean]  # a total of rates is their average
_NAMES: dict[str, Statistics] = {
    r"(.+ |sub-?)?totals?|sum|all|summe|(ins)?gesamt|(.+ )?(총?합|총|소)?계|전체|전국": _TOTAL,
    r"mean|average|avg|(.+ )?평균": [np.mean],
    r"median|중앙값|중위수": [np.median],
    r"s\.?d|std?\.? ?(dev)?|standard deviation|표준 ?편차": _SD,
    r"sem?|standard error|표준 ?오차": [lambda x: np.std(x, ddof=1) / np.sqrt(len(x))],
    r"var(iance)?|분산": [partial(np.var, ddof=1), np.var],
    r"min(imum)?|최[소솟]값?": [np.min],
    r"max(imum)?|최[대댓]값?": [np.max],
    r"n|count|개수": [len],
}
SUMMARY_NAME = re.compile(f"({'|'.join(_NAMES)})[.: ]*", re.IGNORECASE)
_SKIPPED = tr_later(
    "Skipped, as summaries of the other rows: {lines}. To keep them, pass keep_summaries=True."
)


def without_summaries(sheet: Sheet, rows: range, columns: Iterable[Column]) -> Sequence[int]:
    """The other rows. A note names each that was left out."""
    numbers, labels = [], dict[int, str]()
    for position, column in enumerate(columns):
        numbers += [column.numbers] if column.mostly_numbers else []
        if position < 3 and (names := set(filter(SUMMARY_NAME.fullmatch, column.words))):
            cells = zip(column.rows.tolist(), column.texts, strict=True)
            labels |= {row: text for row, text in cells if text in names}
    found, doubtful = _find(numbers, labels) if numbers else ([], [])
    sheet.note_skipped([rows[row] for row in found], _SKIPPED)
    for row in doubtful:
        sheet.notes.append(
            tr(
                "Kept {line}: it is named like a summary, but does not match the other rows. "
                "If it is one, delete it.",
                line=sheet.quote(rows[row]),
            )
        )
    return np.delete(rows, found).tolist() if found else rows


def _find(columns: list[Array], labels: dict[int, str]) -> tuple[list[int], list[int]]:
    """The rows that are summaries, and those at an end of the table that only sound like one."""
    rows, uses = np.arange(len(columns[0])), Counter(labels.values())
    unlabelled = np.delete(rows, list(labels))
    if not unlabelled.size:
        return [], []
    # Anywhere else, or more than once, SD is a state and Average is a grade. A total can be either.
    ends = {r for r in labels if uses[labels[r]] == 1 and not unlabelled[0] < r < unlabelled[-1]}
    named = {row: _statistics(label) for row, label in labels.items()}
    named = {row: each for row, each in named.items() if row in ends or each is _TOTAL}
    plain = np.delete(rows, list(named))
    found = _unnamed(columns, plain)
    plain = np.delete(rows, [*named, *found])
    runs = np.split(plain, np.flatnonzero(np.diff(plain) > 1) + 1)
    starts = np.array([run[0] for run in runs])
    for row, statistics in named.items():
        # A subtotal covers the run of rows just above it, or just below.
        after = int(starts.searchsorted(row))
        covered = [*runs[max(after - 1, 0) : after + 1], *[plain] * (uses[labels[row]] == 1)]
        if any(_summarises(columns, row, others, statistics) for others in covered):
            found.append(row)
    return sorted(found), sorted(ends - set(found))


def _statistics(label: str) -> Statistics:
    return next(_NAMES[name] for name in _NAMES if re.fullmatch(f"({name})[.: ]*", label, re.I))


def _summarises(columns: list[Array], row: int, others: Any, statistics: Statistics) -> bool:
    pairs = list(_beside(columns, row, others))
    matches = [_is_one_of(statistics, value, rest) for value, rest in pairs]
    # A total stands far above its rows in what can be added, even if the file lists only some.
    towers = [abs(value) > 1.2 * np.abs(rest).max() for value, rest in pairs]
    is_total = statistics is _TOTAL and pairs and (all(towers) or np.dot(matches, towers))
    return bool(is_total) or sum(matches) > len(pairs) / 2


def _unnamed(columns: list[Array], rows: Any) -> list[int]:
    """With no name to go on, every column must agree, and far more closely than luck would."""

    def is_certain(row: int, others: Any) -> bool:
        luck = 1.0
        for value, rest in _beside(columns, row, others):
            if not _is_one_of(_TOTAL + _SD, value, rest):
                return False
            spread = np.ptp([*np.percentile(rest, [25, 75]), value])
            luck *= _rounding(value) / max(_rounding(value), spread / 2)
        return len(others) > 2 and luck < 1e-5

    for ends, others in [(rows[:1], rows[1:]), *((rows[-k:], rows[:-k]) for k in (3, 2, 1))]:
        if all(is_certain(row, others) for row in ends):
            return [int(row) for row in ends]
    return []


def _beside(columns: list[Array], row: int, others: Any) -> Iterator[tuple[float, Array]]:
    """Each of a row's numbers, with two or more that the other rows have in its column."""
    for column in columns:
        rest = column[others]
        if not np.isnan(column[row]) and len(rest := rest[~np.isnan(rest)]) > 1:
            yield column[row], rest


def _is_one_of(statistics: Statistics, value: float, rest: Array) -> bool:
    return any(abs(statistic(rest) - value) <= _rounding(value) for statistic in statistics)


def _rounding(value: float) -> float:
    """Half of its last digit, or the thousandth by which rounded rows may miss their total."""
    decimals = np.format_float_positional(value, 9, trim="-").partition(".")[2]
    return max(0.501 * 0.1 ** len(decimals), 1e-3 * abs(value))
