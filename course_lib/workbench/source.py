"""A file that the workbench has read, and how to point to its rows."""

import re
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from course_lib.inputs import InputError
from course_lib.language import tr, tr_later
from course_lib.tables.export import unused_name
from course_lib.tables.reading.sheet import as_text
from course_lib.tables.reading.table import Places, read_with_places
from course_lib.workbench.roles import guess_roles, suspicions

_PLACES = {
    "line": tr_later("line {number}"),
    "row": tr_later("row {number}"),
    "column": tr_later("column {number}"),
}
_UNITS = {"line": tr_later("lines"), "row": tr_later("rows"), "column": tr_later("columns")}


@dataclass(frozen=True)
class Source:
    """A table as it was read, with what was guessed about its columns."""

    table: pd.DataFrame
    places: Places
    roles: dict[str, str]
    suspicions: dict[str, str]
    """For each column of numbers that may be an id or a code, a reason."""
    sample_column: str
    """The name given to the rows' labels, if they repeat and so had to become a column."""
    maps: dict[object, Any] = field(default_factory=dict)
    """Those made from it so far, with their scores, since one may take a minute."""

    @classmethod
    def read(cls, data: bytes, options: dict[str, Any]) -> "Source":
        table, places = read_with_places(data, quiet=True, **options)
        table, column = table.copy(), ""  # a copy joins the columns, which makes a wide table quick
        if not table.index.is_unique:
            column = unused_name("sample", table.columns)
            table = table.reset_index(names=column)
        return cls(table, places, guess_roles(table), suspicions(table), column)

    @property
    def units(self) -> str:
        """What the samples are in the file: "lines"."""
        return tr(_UNITS[self.places.unit])

    def with_unit(self, number: object) -> str:
        return tr(_PLACES[self.places.unit], number=number)

    def place(self, label: Any) -> str:
        """Where the row with this label is in the file: "line 51"."""
        return self.with_unit(self.number(label))

    def number(self, label: Any) -> int:
        return self.places.numbers[list(self.table.index).index(label)]

    def name(self, label: Any, ids: list[str]) -> str:
        """Its place, and its id or label if it has one: "line 51 (ring 837485)"."""
        cells = ((name, self.table[name][label]) for name in ids)
        known = [f"{name} {as_text(cell)}" for name, cell in cells if pd.notna(cell)]
        known += [label] if isinstance(label, str) else []
        return self.place(label) + "".join(f" ({text})" for text in known[:1])

    def rows_at(self, typed: str) -> tuple[Any, ...]:
        """The labels of the rows at the places that were typed, such as "51; 60-62"."""
        unit, numbers = self.places
        labels = dict(zip(numbers, self.table.index.tolist(), strict=True))
        # A place may be typed as the warnings write it, and Korean puts the unit last.
        before, after = (re.escape(word.strip()) for word in self.with_unit("#").split("#"))
        pattern = rf"(?i:{unit}s?|{before})? *(\d{{1,9}})(?: *[-–] *(\d{{1,9}}))? *(?:{after})?"
        wanted: list[int] = []
        for part in filter(None, map(str.strip, re.split("[;,]", typed))):
            found = re.fullmatch(pattern, part)
            ends = [int(end) for end in found.groups() if end] if found else []
            if not ends or not set(ends) <= labels.keys():
                raise InputError(
                    "Leave out takes the numbers of {units} in the file, with ; between them. The "
                    "samples are in {units} {first} to {last}, and none is in {place}.",
                    units=self.units,
                    first=numbers[0],
                    last=numbers[-1],
                    place=self.with_unit(repr(part)),
                )
            wanted += [number for number in numbers if min(ends) <= number <= max(ends)]
        return tuple(labels[number] for number in dict.fromkeys(wanted))
