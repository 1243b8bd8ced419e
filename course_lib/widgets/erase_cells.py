"""Erase cells of a table, and watch a low-rank fit fill them in."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import traitlets

from course_lib.inputs import Data, InputError, as_count
from course_lib.language import tr_later
from course_lib.methods.scaling import standardize
from course_lib.widgets.base import CourseWidget, as_cloud, labels_for, names_in

MOST_ROWS, MOST_COLUMNS, MOST_ROUNDS = 16, 6, 30


class EraseCells(CourseWidget):
    """The z-scores of a small `table`, with its `erased` cells guessed from `k` components.

    A cell is a row and a column, counted from 0. `rounds` is how often the guesses are improved.
    """

    script = "erase_cells.js"
    summary = tr_later("erase cells of a table, and watch them being guessed, round by round.")

    erased = traitlets.Any().tag(sync=True)
    k = traitlets.Any().tag(sync=True)
    rounds = traitlets.Any().tag(sync=True)

    def __init__(
        self, table: Data, erased: Sequence[Sequence[int]] = (), k: int = 1, rounds: int = 0
    ) -> None:
        self._shape = n, p = as_cloud(table, None).shape
        if not (3 <= n <= MOST_ROWS and 3 <= p <= MOST_COLUMNS):
            raise InputError(
                "table is {n}×{p}. Pass one from 3×3 to {most_rows}×{most_columns}.",
                n=n,
                p=p,
                most_rows=MOST_ROWS,
                most_columns=MOST_COLUMNS,
            )
        self._limits = {"k": (1, min(n, p) - 1), "rounds": (0, MOST_ROUNDS)}
        scene = {
            "truth": standardize(table).tolist(),
            "rows": names_in(table),
            "columns": labels_for(table, p),
            "limits": self._limits,
        }
        super().__init__(scene, erased=erased, k=k, rounds=rounds)

    @traitlets.validate("k", "rounds")
    def _as_count(self, proposal: Any) -> int:
        name = proposal["trait"].name
        least, most = self._limits[name]
        if (count := as_count(proposal["value"], name, least)) > most:
            raise InputError(
                "{name} must be at most {most}, not {count}.", name=name, most=most, count=count
            )
        return count

    @traitlets.validate("erased")
    def _as_cells(self, proposal: Any) -> Any:
        is_erased = np.zeros(self._shape, bool)
        try:
            for row, column in proposal["value"]:
                is_erased[range(self._shape[0])[row], range(self._shape[1])[column]] = True
        except (IndexError, TypeError, ValueError):
            raise InputError("erased must list cells of the table, as in [(0, 1)].") from None
        if is_erased.all(axis=0).any():
            raise InputError("erased holds a whole column, which leaves nothing to guess it from.")
        return np.argwhere(is_erased).tolist()
