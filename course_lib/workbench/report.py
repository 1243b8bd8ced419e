"""An analysis as HTML. Every piece of a user's text passes through `escape`."""

from collections.abc import Iterable
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from course_lib.groups import BLANK
from course_lib.inputs import InputError
from course_lib.language import tr, tr_later
from course_lib.methods.f_tests import anova, pearson
from course_lib.tables.kinds import is_category_target
from course_lib.tables.ranking import rank_features
from course_lib.tables.reading.sheet import as_text, listing
from course_lib.workbench.analysis import Analysis
from course_lib.workbench.options import suggests_an_option

MOST_RANKED = 12
HOW_TO_PASS = tr_later("Where a note says to pass an option, type it under Reading options.")


def sentences(texts: Iterable[str], lead: str = "") -> str:
    start = f"<b>{lead}</b> " if lead else ""
    return _plain(
        "".join(f'<p style="margin:0 0 .4em">{start}{escape(text)}</p>' for text in texts)
    )


def what_was_read(title: str, origin: str, frame: pd.DataFrame) -> str:
    (n, p), notes = frame.shape, frame.attrs["notes"]
    rows = tr("{n:,} row{s}", n=n, s="s" * (n != 1))
    columns = tr("{n:,} column{s}", n=p, s="s" * (p != 1))
    size = tr("{file}, with {rows} and {columns}.", file=title, rows=rows, columns=columns)
    advice = sentences([tr(HOW_TO_PASS)] * any(map(suggests_an_option, notes)))
    noted = sentences(notes, tr("Note:"))
    return (
        sentences([f"{size} {origin}"], tr("File:"))
        + f'<div style="max-height:16em;overflow-y:auto">{noted}{advice}</div>'
        + table(frame.head(3), with_labels=not isinstance(frame.index, pd.RangeIndex))
    )


def what_was_used(analysis: Analysis) -> str:
    (n, p), choices, source = analysis.cleaned.shape, analysis.choices, analysis.source
    text = tr(
        "Using {n:,} of {total:,} rows, and {p:,} columns of numbers.",
        n=n,
        total=len(source.table),
        p=p,
    )
    if others := [name for name, role in choices.roles.items() if role != "number"]:
        text += " " + tr("Not in the map, by their roles: {columns}.", columns=listing(others, 12))
    if rows := [source.name(row, choices.named("id")) for row in choices.left_out[:12]]:
        named = ", ".join(rows)
        if len(choices.left_out) > 12:
            text += " " + tr("Left out: {rows} and more.", rows=named)
        else:
            text += " " + tr("Left out: {rows}.", rows=named)
    if (dropped := analysis.blanks.index.difference(analysis.cleaned.columns, sort=False)).size:
        text += " " + tr("Dropped for their blanks: {columns}.", columns=listing(dropped, 30))
    if choices.blanks == "fill with the median":
        text += " " + tr("Blanks filled: {n:,}.", n=analysis.blanks.sum())
    return text


def neighbors(analysis: Analysis) -> str:
    kept, n = analysis.kept, len(analysis.cleaned)
    chance = tr("under 1%") if kept.chance < 0.01 else f"{kept.chance:.0%}"
    if analysis.is_distances:
        text = tr(
            "on average, {share:.0%} of a row's {m} nearest by the file's distances are among its "
            "{m} nearest on this map.",
            share=kept.share,
            m=kept.m,
        )
    else:
        text = tr(
            "on average, {share:.0%} of a row's {m} nearest in the table are among its {m} "
            "nearest on this map.",
            share=kept.share,
            m=kept.m,
        )
    text += " " + tr("Chance would give {chance}.", chance=chance)
    if kept.rows_scored < n:
        text += " " + tr(
            "The average is over {rows_scored:,} random rows of the {n:,}.",
            rows_scored=kept.rows_scored,
            n=n,
        )
    return sentences([text], tr("Neighbours kept:"))


def ranking(analysis: Analysis) -> str:
    labels = analysis.labels
    if labels is None:
        return sentences(
            [tr("Give one column the role label, to colour the map and rank the others.")]
        )
    kinds = analysis.choices.named("category")
    # A blank category is a category of its own here, so that every feature has the same rows.
    cells = analysis.source.table[kinds].loc[labels.index]
    categories = cells.astype(str).where(cells.notna(), tr(BLANK)).astype("category")
    known = labels.dropna()
    try:
        numbers = _strongest(analysis.cleaned.loc[known.index], known)
        features = pd.concat([numbers, categories.loc[known.index]], axis=1)
        ranked = rank_features(features, known)
    except InputError as error:
        return sentences(
            [tr("No ranking against {label!r}: {error}", label=labels.name, error=error)]
        )
    ranked["log₁₀ p"] = ranked.pop("log_pvalue") / np.log(10)
    shown = ranked.head(MOST_RANKED)[["type", "score", "value", "log₁₀ p", "caution"]]
    shown = shown.round({"value": 2, "log₁₀ p": 1})
    shown["log₁₀ p"] += 0.0  # turns −0 into 0
    lead = tr(
        "Features by their link to {label!r}, best first, on {n:,} rows:",
        label=labels.name,
        n=len(features),
    )
    shown["type"] = shown["type"].map(tr)
    heads = [tr("feature"), tr("type"), tr("score"), tr("value"), "log₁₀ p", tr("caution")]
    return sentences([lead]) + table(shown.reset_index().set_axis(heads, axis=1))


def _strongest(X: pd.DataFrame, labels: "pd.Series[Any]") -> pd.DataFrame:
    """Scoring a wide table all at once is far quicker than ranking each of its columns."""
    if X.shape[1] <= 4 * MOST_RANKED:
        return X
    test = anova if is_category_target(labels) else pearson
    return X.iloc[:, np.sort(np.argsort(test(X, labels).log_pvalue)[:MOST_RANKED])]


def table(frame: pd.DataFrame, with_labels: bool = False) -> str:
    def number(value: float) -> str:
        return as_text(value) if value % 1 == 0 else f"{value:.6g}"

    style = "overflow-x:auto;contain:inline-size"  # it scrolls, and does not widen the panel
    html = frame.to_html(index=with_labels, border=0, na_rep="", float_format=number, max_cols=20)
    return _plain(f'<div class="jp-RenderedHTMLCommon" style="{style}">{html}</div>')


def code(lines: str) -> str:
    style = "white-space:pre-wrap;overflow-wrap:anywhere;font-family:monospace"
    return sentences([tr("These lines give the same scores:")]) + _plain(
        f'<pre style="{style}">{escape(lines)}</pre>'
    )


def _plain(html: str) -> str:
    return f'<div class="mathjax_ignore" style="line-height:1.4">{html}</div>' if html else ""
