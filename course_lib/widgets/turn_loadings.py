"""Turn two factors, and watch their loadings change while the fit does not."""

from course_lib.inputs import Data, InputError, as_samples
from course_lib.language import tr_later
from course_lib.widgets.base import CourseWidget, Number, names_in

MOST_ITEMS = 16


class TurnLoadings(CourseWidget):
    """The `loadings` of up to 16 items on two factors, with both turned by `angle` degrees."""

    script = "turn_loadings.js"
    summary = tr_later("turn two factors, and watch the loadings, the varimax score and the fit.")

    angle = Number()

    def __init__(self, loadings: Data, angle: float = 0) -> None:
        values = as_samples(loadings, "loadings")
        if values.shape[1] != 2 or len(values) > MOST_ITEMS or not values.any():
            raise InputError(
                "loadings is {rows}×{columns}. Pass two columns and up to {most} rows, not all "
                "zero.",
                rows=len(values),
                columns=values.shape[1],
                most=MOST_ITEMS,
            )
        super().__init__({"loadings": values.tolist(), "names": names_in(loadings)}, angle=angle)
