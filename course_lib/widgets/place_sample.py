"""Set a new sample's values, and watch it move on a fitted map."""

from typing import Any

import numpy as np
import traitlets

from course_lib.inputs import Data, InputError, as_rows_like
from course_lib.language import tr_later
from course_lib.methods.pca import pca
from course_lib.widgets.base import CourseWidget, as_cloud, labels_for
from course_lib.widgets.panels import layers_for

MOST_SLIDERS = 20


class PlaceSample(CourseWidget):
    """The standardised two-component map of `X`, marked by `labels`, with a slider a column.

    `values` is the new sample. It starts at each column's median.
    """

    script = "place_sample.js"
    summary = tr_later("set a new sample's values, and see where it lands on the map.")

    values = traitlets.Any().tag(sync=True)

    def __init__(self, X: Data, labels: Data, values: Data = None) -> None:
        table = as_cloud(X, None)
        p = table.shape[1]
        if p > MOST_SLIDERS:
            raise InputError(
                "X has {p} columns. Pass at most {most}, one a slider.", p=p, most=MOST_SLIDERS
            )
        self._fit = pca(X, 2, standardize=True)
        scene = {
            "groups": [layer.of(self._fit.scores) for layer in layers_for(labels, X)],
            "columns": [
                {"label": label, "min": low, "max": high, "whole": whole}
                for label, low, high, whole in zip(
                    labels_for(X, p),
                    table.min(axis=0).tolist(),
                    table.max(axis=0).tolist(),
                    (table % 1 == 0).all(axis=0).tolist(),
                    strict=True,
                )
            ],
            "mean": self._fit.mean.tolist(),
            "weights": (self._fit.axes.T / self._fit.scale).tolist(),
        }
        median = np.quantile(table, 0.5, axis=0, method="lower")
        super().__init__(scene, values=median if values is None else values)

    @traitlets.validate("values")
    def _as_one_row(self, proposal: Any) -> Any:
        rows = as_rows_like(proposal["value"], len(self._fit.mean), self._fit.columns, "values")
        if rows.size != len(self._fit.mean):
            raise InputError("values has {rows} rows. Give one sample.", rows=len(rows))
        return rows.ravel().tolist()
