"""Change the counts of a cross-table, and watch its scores."""

from typing import Any

import traitlets
from scipy.special import chdtri

from course_lib.inputs import Data, InputError, as_array, column_names
from course_lib.language import tr_later
from course_lib.methods.counts import chi_square
from course_lib.widgets.base import CourseWidget, names_in

MOST_CELLS = 9


class EditTable(CourseWidget):
    """A cross-`table` of up to nine counts, each with a slider."""

    script = "edit_table.js"
    summary = tr_later(
        "change a cross-table's counts, and see chi-square and mutual information follow."
    )

    table = traitlets.Any().tag(sync=True)

    def __init__(self, table: Data) -> None:
        self._shape = rows, columns = chi_square(table).expected.shape
        if rows * columns > MOST_CELLS or min(rows, columns) < 2:
            raise InputError(
                "table is {rows}×{columns}. Pass one from 2×2 to {most} cells.",
                rows=rows,
                columns=columns,
                most=MOST_CELLS,
            )
        scene = {
            "rows": names_in(table),
            "columns": [str(name) for name in column_names(table) or range(columns)],
            "critical": [float(chdtri(df, 0.05)) for df in range(1, MOST_CELLS)],
            "most": 2 * as_array(table, "table").max(),
        }
        super().__init__(scene, table=table)

    @traitlets.validate("table")
    def _as_counts(self, proposal: Any) -> Any:
        if chi_square(proposal["value"]).expected.shape != self._shape:
            raise InputError("table must keep its shape, {shape}.", shape=self._shape)
        return as_array(proposal["value"], "table").astype(int).tolist()
