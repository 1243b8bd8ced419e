"""The lasso's weights as its penalty grows."""

import numpy as np

from course_lib.inputs import Data, InputError, as_vector, require_same_length
from course_lib.language import tr, tr_later
from course_lib.methods.scaling import center, standardize
from course_lib.widgets.base import as_cloud, labels_for
from course_lib.widgets.panels import Chart, View
from course_lib.widgets.slide_and_watch import Control, Position, SlideAndWatch

MOST_COLUMNS = 12
STEPS = 40


class SlidePenalty(SlideAndWatch):
    """The lasso for `y` on up to 12 standardised columns of `X`, at each `penalty`."""

    summary = tr_later("slide the lasso's penalty, and watch the weights.")

    penalty = Position()

    def __init__(self, X: Data, y: Data, penalty: float | None = None) -> None:
        from sklearn.linear_model import lasso_path  # slow to import, and only this widget uses it

        p = as_cloud(X, None).shape[1]
        if p > MOST_COLUMNS:
            raise InputError(
                "X has {p} columns. Pass at most {most}, one a bar.", p=p, most=MOST_COLUMNS
            )
        Z, target = standardize(X), center(as_vector(y, "y"))
        require_same_length(X=Z, y=target)
        largest = np.abs(target @ Z).max() / len(Z)  # from here on, every weight is zero
        if not largest:
            raise InputError("y is constant, or has no trend with any column. There is no path.")
        penalties = [float(f"{at:.2g}") for at in largest * np.geomspace(1e-3, 1.1, STEPS)]
        _, path, _ = lasso_path(Z, target, alphas=penalties, tol=1e-9, max_iter=100_000)
        weights = dict(zip(penalties, path.T[::-1], strict=True))
        names, reach = labels_for(X, p), 1.1 * np.abs(path).max()

        def view(penalty: float) -> View:
            w = weights[penalty]
            chart = Chart.of_bars(
                tr("The weights"), w, names, (-reach, reach), tr("weight"), (560, 280)
            )
            explained = 1 - ((target - Z @ w) ** 2).sum() / (target**2).sum()
            numbers = {
                tr("features kept"): str(np.count_nonzero(w)),
                tr("variance of y explained"): f"{explained:z.1%}",
            }
            return View([chart], numbers)

        start = penalties[0] if penalty is None else penalty
        super().__init__([Control("penalty", tr("Penalty α"), penalties)], view, penalty=start)
