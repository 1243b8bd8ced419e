"""What a learner can choose in the workbench. Each choice is one entry, under a fixed key."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from course_lib.language import tr_later


@dataclass(frozen=True)
class Choices:
    """Everything that the learner decides once the file is read."""

    roles: dict[str, str]
    left_out: tuple[Any, ...]
    """The labels of those rows."""
    blanks: str
    standardize: bool
    method: str
    k: int
    gamma: float
    neighbors: int = 10
    perplexity: int = 30

    def named(self, *roles: str) -> list[str]:
        return [name for name, role in self.roles.items() if role in roles]


class Treatment(NamedTuple):
    label: str
    code: str
    apply: Callable[[pd.DataFrame], pd.DataFrame]


BLANKS = {
    "drop rows": Treatment(tr_later("drop rows"), "X.dropna()", lambda X: X.dropna()),
    "fill with the median": Treatment(
        tr_later("fill with the median"), "X.fillna(X.median())", lambda X: X.fillna(X.median())
    ),
    "drop columns": Treatment(
        tr_later("drop columns"), 'X.dropna(axis="columns")', lambda X: X.dropna(axis="columns")
    ),
}
