"""From a table and a learner's choices to the cleaned numbers, a PCA and a map."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from course_lib.inputs import Array, InputError
from course_lib.language import current_language, tr
from course_lib.methods.pairwise import as_pair_distances
from course_lib.methods.pca import PCAResult, pca
from course_lib.methods.scaling import is_constant, standardize
from course_lib.tables.export import csv_bytes, unused_name
from course_lib.tables.reading.sheet import listing
from course_lib.workbench.choices import BLANKS, Choices
from course_lib.workbench.kept import Kept, neighbors_kept
from course_lib.workbench.maps import METHODS, Map
from course_lib.workbench.source import Source


class TextColumnError(InputError):
    """A column that holds text was given the role number."""

    def __init__(self, message: str, column: str) -> None:
        super().__init__(message)
        self.column = column


@dataclass(frozen=True)
class Analysis:
    """The outcome. `cleaned` has the number columns, unscaled, for the rows that were kept."""

    source: Source
    choices: Choices
    blanks: "pd.Series[int]"
    """How many each number column had."""
    cleaned: pd.DataFrame
    fit: PCAResult
    map: Map
    kept: Kept
    is_distances: bool
    """Whether the file is a square table of distances. If so, `kept` goes by them."""

    @property
    def scores(self) -> pd.DataFrame:
        return self._on_the_axes(self.map.coordinates, self.cleaned.index)

    @property
    def loadings(self) -> pd.DataFrame:
        """The method's own, or else the PCA's."""
        if self.map.loadings is None:
            return pd.DataFrame(self.fit.table("loadings"))
        return self._on_the_axes(self.map.loadings, self.cleaned.columns)

    def _on_the_axes(self, values: Array, rows: "pd.Index[Any]") -> pd.DataFrame:
        axis = METHODS[self.choices.method].axis
        return pd.DataFrame(values, rows, [f"{axis}{j + 1}" for j in range(values.shape[1])])

    @property
    def labels(self) -> "pd.Series[Any] | None":
        return _labels(self.source, self.choices, self.cleaned)

    def scores_csv(self) -> bytes:
        """Each kept row's ids and label, then its scores."""
        names = self.source.table[self.choices.named("id", "label")].loc[self.cleaned.index]
        scores = self.scores.rename(columns=lambda name: unused_name(name, names.columns))
        # A blank turns a column of whole numbers into floats, and 7 into 7.0.
        return csv_bytes(pd.concat([names.convert_dtypes(), scores], axis=1))

    def loadings_csv(self) -> bytes:
        return csv_bytes(self.loadings, "column")


def analyse(source: Source, choices: Choices) -> Analysis:
    numbers = _numbers(source.table, choices)
    cleaned = _clean(numbers, choices)
    k, method = choices.k, METHODS[choices.method]
    if len(cleaned) > method.most_rows:
        raise InputError(
            "The panel runs {method} on at most {most_rows:,} rows, not {n:,}. Choose PCA, or "
            "give it a random sample of the rows.",
            method=tr(method.label),
            most_rows=method.most_rows,
            n=len(cleaned),
        )
    fit = pca(cleaned, 1, standardize=choices.standardize)
    rank = int(np.count_nonzero(fit.spectrum))
    if k > rank and not method.compute:
        raise InputError(_why_too_many(k, cleaned, rank))
    fit = pca(cleaned, min(rank, max(k, 2)), standardize=choices.standardize)  # pictures show two
    D = _own_distances(source.table[numbers.columns], cleaned.index)
    # A method's code names just the choices that its map depends on.
    code = method.code.format(Z="Z", label=choices.named("label"), **vars(choices))
    cleaning = (tuple(numbers.columns), choices.left_out, choices.blanks, choices.standardize)
    key = (code, cleaning, current_language())  # a map holds its cautions in words
    if key not in source.maps:
        Z = standardize(cleaned) if choices.standardize else cleaned.to_numpy()
        found = Map(fit.scores[:, :k], fit.cautions)
        if method.compute:
            named = pd.DataFrame(Z, cleaned.index, cleaned.columns, copy=False)
            found = method.compute(named, _labels(source, choices, cleaned), choices)
        kept = neighbors_kept(Z if D is None else D, found.coordinates[:, :2], D is not None)
        source.maps[key] = found, kept
    found, kept = source.maps[key]
    return Analysis(source, choices, numbers.isna().sum(), cleaned, fit, found, kept, D is not None)


def _own_distances(table: pd.DataFrame, rows: "pd.Index[Any]") -> Array | None:
    """Those between these rows, if the table is one of distances."""
    if len(table) == table.shape[1]:
        with suppress(InputError):
            as_pair_distances(D := table.to_numpy())
            is_kept = table.index.isin(rows)
            return np.asarray(D[is_kept][:, is_kept], dtype=np.float64)
    return None


def _labels(source: Source, choices: Choices, cleaned: pd.DataFrame) -> "pd.Series[Any] | None":
    names = choices.named("label")
    return source.table[names[0]].loc[cleaned.index] if names else None


def _why_too_many(k: int, X: pd.DataFrame, rank: int) -> str:
    most = tr("{n:,} component{s}", n=rank, s="s" * (rank != 1))
    if rank == X.shape[1]:
        return tr(
            "k = {k} is too many, since {n} columns of numbers have at most {components}. Lower k.",
            k=k,
            n=rank,
            components=most,
        )
    if rank == len(X) - 1:
        return tr(
            "k = {k} is too many, since {n} rows have at most {components}. Lower k.",
            k=k,
            n=len(X),
            components=most,
        )
    return tr(
        "k = {k} is too many, since some columns are made from the others, or dwarfed by them, "
        "which leaves at most {components}. Lower k.",
        k=k,
        components=most,
    )


def _numbers(table: pd.DataFrame, choices: Choices) -> pd.DataFrame:
    """The number columns as floats, without the rows that were left out."""
    names, is_text = choices.named("number"), table.dtypes.map(lambda kind: kind.kind not in "ifb")
    if (n := len(table) - len(choices.left_out)) < 2:
        rows = tr("{n:,} row{s}", n=n, s="s" * (n != 1))
        if choices.left_out:
            raise InputError(
                "Leave out leaves {rows} of data, and a map needs at least two.", rows=rows
            )
        raise InputError(
            "The file has only {rows} of data, and a map needs at least two.", rows=rows
        )
    if len(names) < 2:
        raise InputError(_why_too_few_columns(table, is_text))
    numbers = table[names].drop(index=list(choices.left_out))
    for name in is_text[names].index[is_text[names]]:
        column = numbers[name].dropna()
        if (texts := column[pd.to_numeric(column, errors="coerce").isna()]).size:
            raise TextColumnError(
                tr(
                    "The column {name!r} holds text, such as {examples}. Give it another role, or "
                    "list that text under missing in the reading options.",
                    name=name,
                    examples=listing(texts.unique(), 3),
                ),
                name,
            )
    return pd.DataFrame(numbers.astype(float).to_numpy(), numbers.index, numbers.columns)


def _why_too_few_columns(table: pd.DataFrame, is_text: "pd.Series[Any]") -> str:
    if (~is_text).sum() >= 2:
        return tr("A map needs two columns of numbers. Give more columns the role number.")
    if is_text.all() and not table.astype(str).head(50).stack().str.match(r"[-+.]?\d").any():
        return tr(
            "A map needs two columns of numbers, and this file holds only text. Is it the table "
            "that you meant?"
        )
    if table.shape[1] == 1:
        return tr(
            "A map needs two columns of numbers, and only one column was found. If the file has "
            "more, set sep."
        )
    return tr(
        "A map needs two columns of numbers, and {columns} came as text. Any notes above say why.",
        columns=listing(table.columns[is_text]),
    )


def _clean(numbers: pd.DataFrame, choices: Choices) -> pd.DataFrame:
    empty = numbers.columns[numbers.isna().all()]
    if empty.size and choices.blanks != "drop columns":
        raise InputError(
            "The column {name!r} is all blank. Give it the role constant.", name=empty[0]
        )
    treatment = BLANKS[choices.blanks]
    X = treatment.apply(numbers) if numbers.isna().any(axis=None) else numbers
    if min(X.shape) < 2:
        raise InputError(
            "The choice to {treatment} leaves {n} of the rows and {p} of the columns, and a map "
            "needs two of each. Treat the blanks in another way.",
            treatment=tr(treatment.label),
            n=len(X),
            p=X.shape[1],
        )
    if choices.standardize and (flat := X.columns[is_constant(X.to_numpy())]).size:
        raise InputError(
            "In the rows that are kept, {columns} never changes, so it cannot be standardised. "
            "Give it the role constant.",
            columns=listing(flat),
        )
    return X
