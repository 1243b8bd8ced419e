"""Ranking features by the filter score that suits each one's type and the target's."""

import warnings
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from course_lib.frames import as_pandas
from course_lib.inputs import (
    Data,
    InputError,
    as_codes,
    as_samples,
    as_vector,
    in_row_order,
    require_same_length,
)
from course_lib.language import tr
from course_lib.methods.counts import chi_square, cross_table, mutual_information
from course_lib.methods.f_tests import anova, pearson
from course_lib.methods.neighbors import FOR_COLUMN, knn_mutual_information
from course_lib.methods.scaling import is_constant
from course_lib.tables.kinds import is_category, is_category_target, overrides


@dataclass(frozen=True)
class _Variable:
    """Codes for a category, or floats for a number."""

    values: Any
    is_category: bool

    @classmethod
    def of(cls, column: "pd.Series[Any]", name: str, category: bool) -> "_Variable":
        return cls((as_codes if category else as_vector)(column, name), category)

    @property
    def kind(self) -> str:
        return "category" if self.is_category else "number"

    def why_unusable(self) -> str:
        if is_constant(self.values):
            return tr("It is constant.")
        if self.is_category and (np.bincount(self.values) == 1).sum() > len(self.values) / 2:
            return tr("It looks like an id: most rows have a category of their own.")
        return ""


@dataclass(frozen=True)
class _Row:
    score: str = "none"
    value: float = np.nan
    log_pvalue: float = np.nan
    caution: str = ""


def rank_features(
    X: Data, y: Data, score: str = "auto", *, categorical: object = None
) -> pd.DataFrame:
    """A row for each feature of `X`, best first: its type, the score used, its value, any caution.

    `"auto"` uses chi-square, ANOVA or Pearson by the two types, and orders by `log_pvalue`.
    `"mutual_information"` orders by that, in bits. `categorical` lists columns to treat as
    categories, or maps names to True or False. The target answers to its own name, or to "y".
    """
    if score not in ("auto", "mutual_information"):
        raise InputError(
            'score must be "auto" or "mutual_information", not {score!r}.', score=score
        )
    table, y = _as_frame(as_pandas(X)), as_pandas(y)
    if np.ndim(y) != 1:
        raise InputError("y must be one flat column of values, such as table['name'].")
    labels = pd.Series(in_row_order(y, X))
    require_same_length(X=table, y=labels)
    y_names = [name for name in (labels.name, "y") if name is not None and name not in table]
    chosen = overrides(categorical, [*table.columns, *y_names])
    choices = [chosen[name] for name in y_names if name in chosen]
    target = _Variable.of(labels, "y", choices[0] if choices else is_category_target(labels))
    if is_constant(target.values):
        raise InputError("y is constant, so no feature can be scored against it.")
    if target.why_unusable():
        raise InputError(
            "y looks like an id: most rows have a category of their own, so no feature can be "
            "scored against it."
        )

    rows = []
    for name, column in table.items():
        place = "X, " + tr("column {name!r}", name=name)
        feature = _Variable.of(column, place, chosen.get(name, is_category(column)))
        if reason := feature.why_unusable():
            row = _Row(caution=reason)
        else:
            row = _test(feature, target) if score == "auto" else _information(feature, target)
            row = replace(row, caution=f"{_doubt(column, feature)} {row.caution}".strip())
        rows.append({"type": feature.kind, "target": target.kind, **asdict(row)})
    ranking = pd.DataFrame(rows, index=pd.Index(table.columns, name="feature"))
    if score == "auto":
        return ranking.sort_values("log_pvalue", kind="stable")
    return ranking.drop(columns="log_pvalue").sort_values("value", ascending=False, kind="stable")


def _as_frame(X: Data) -> pd.DataFrame:
    if isinstance(X, pd.DataFrame | dict):
        table = pd.DataFrame(X)
    else:
        cells = X if isinstance(X, np.ndarray) else np.asarray(X, dtype=object)
        table = pd.DataFrame(cells if cells.ndim == 2 else as_samples(X))
    if table.empty:
        raise InputError("X is empty: its shape is {shape}.", shape=table.shape)
    return table


def _test(feature: _Variable, target: _Variable) -> _Row:
    x, y = feature.values, target.values
    if feature.is_category and target.is_category:
        counted = chi_square(cross_table(x, y))
        return _Row("chi_square", counted.statistic, counted.log_pvalue, " ".join(counted.cautions))
    if feature.is_category or target.is_category:
        compared = anova(y, x) if feature.is_category else anova(x, y)
        return _Row("anova", compared.statistic, compared.log_pvalue)
    correlated = pearson(x, y)
    return _Row("pearson", correlated.r, correlated.log_pvalue)


def _information(feature: _Variable, target: _Variable) -> _Row:
    caution = ""
    if feature.is_category and target.is_category:
        table = cross_table(feature.values, target.values)
        bits = mutual_information(table)
        if table.mean() < 5:
            caution = tr("With under 5 rows to a cell, chance alone inflates this.")
    else:
        number, other = (target, feature) if feature.is_category else (feature, target)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            is_label = other.is_category
            bits = knn_mutual_information(number.values, other.values, categorical_y=is_label)
        lead = tr(FOR_COLUMN, column="x", finding="")
        caution = " ".join(str(each.message).replace(lead, "") for each in caught)
    return _Row("mutual_information", bits, caution=caution)


def _doubt(column: "pd.Series[Any]", feature: _Variable) -> str:
    """A sign that a column is not what its type says."""
    if not feature.is_category:
        counts_up = len(column) >= 10 and (np.diff(np.sort(feature.values)) == 1).all()
        return tr("It counts up in ones, like a row number.") if counts_up else ""
    if pd.api.types.infer_dtype(column) not in ("string", "mixed", "mixed-integer"):
        return ""
    numeric = pd.to_numeric(pd.Series(column.unique()), errors="coerce").notna().mean() > 0.5
    return tr("It is text, but mostly looks like numbers.") if numeric else ""
