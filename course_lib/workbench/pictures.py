"""The pictures of an analysis, for the panel and for download. Each is a figure of its own."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from matplotlib.axes import Axes

from course_lib import figures
from course_lib.figures.canvas import prepare
from course_lib.figures.charts import shortened
from course_lib.figures.output import FORMATS, as_html, for_print, take_figure
from course_lib.groups import split
from course_lib.language import current_language, tr
from course_lib.workbench.analysis import Analysis
from course_lib.workbench.choices import Choices
from course_lib.workbench.maps import METHODS

MOST_WEIGHTS, MOST_LOADINGS = 12, 40
MOST_DRAWN = 5000


class Page:
    """The panel's pictures. Drawing is slow, so those that a change leaves alone are kept."""

    def __init__(self) -> None:
        self._images: dict[str, str] = {}
        self._drawn: Analysis | None = None
        self._note, self._language = "", current_language()

    def html(self, analysis: Analysis) -> str:
        """Side by side where there is room, and one under another where there is not."""
        old, self._drawn, pictures = self._drawn, None, _pictures(analysis)
        if self._language != current_language():
            old, self._language = None, current_language()
        unchanged = _unchanged(old, analysis) if old else set()
        stale = [name for name in pictures if name not in unchanged]
        self._note = self._note if unchanged else ""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            for name in stale:
                alt = pictures[name]()
                self._images[name] = as_html(take_figure(), alt)
        if any("missing from font" in str(warning.message) for warning in caught):
            note = tr("Some letters are in no font on this machine, and show as boxes.")
            self._note = f"<p>{note}</p>"
        self._drawn, images = analysis, [self._images[name] for name in pictures]
        style = "display:flex;flex-wrap:wrap;align-items:flex-start;gap:6px 8px"
        rows = (f'<div style="{style}">{"".join(row)}</div>' for row in (images[:2], images[2:]))
        return "".join(rows) + self._note


def as_zip(analysis: Analysis) -> bytes:
    """Each picture, and a biplot, in each format."""
    file, pictures = BytesIO(), _pictures(analysis)
    if len(analysis.fit.shares) > 1:
        pictures["biplot"] = partial(_biplot, analysis)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, draw in pictures.items():
            alt, figure = draw(), take_figure()
            for kind in FORMATS:
                archive.writestr(f"{name}.{kind}", for_print(figure, alt, kind))
    return file.getvalue()


def _unchanged(old: Analysis, new: Analysis) -> set[str]:
    """The names of the old pictures that still hold."""
    is_scaled_alike = old.choices.standardize == new.choices.standardize
    if not (old.source is new.source and is_scaled_alike and old.cleaned.equals(new.cleaned)):
        return set()
    holds = {
        "map": new.choices.method == "PCA" and _but_for_k(old) == _but_for_k(new),
        "scree": old.choices.k == new.choices.k,
        "loadings": False,
    }
    return {name for name in _pictures(old) if holds.get(name, True)}


def _but_for_k(analysis: Analysis) -> Choices:
    return replace(analysis.choices, k=min(analysis.choices.k, 2))


def _pictures(analysis: Analysis) -> dict[str, Callable[[], str]]:
    """By name. Each function draws a figure, and returns its alt text."""
    axes = range(min(2, len(analysis.fit.shares)))
    weights = {f"weights-PC{axis + 1}": partial(_weights, analysis, axis) for axis in axes}
    if analysis.map.loadings is not None:
        weights = {"loadings": partial(_loadings, analysis)}
    return {"map": partial(_map, analysis), "scree": partial(_scree, analysis), **weights}


def _scree(analysis: Analysis) -> str:
    figures.scree(analysis.fit, title=tr("Scree plot of the PCA"), ax=_panel(3.4, 3))
    return tr("The scree plot, where PC1 holds {share:.1%}.", share=analysis.fit.shares[0])


def _biplot(analysis: Analysis) -> str:
    figures.biplot(analysis.fit, groups=analysis.labels)
    return tr("The rows as points and the columns as arrows, on PC1 and PC2.")


def _panel(width: float, height: float) -> Axes:
    return prepare(None, ("", ""), "", (width, height))


def _map(analysis: Analysis) -> str:
    scores, labels = analysis.scores, analysis.labels
    rows = np.sort(np.random.default_rng(0).permutation(len(scores))[:MOST_DRAWN])
    method = tr(METHODS[analysis.choices.method].label)
    title = tr("Map by {method}", method=method)
    if len(rows) < len(scores):
        title = tr("Map by {method}, {n:,} random rows", method=method, n=MOST_DRAWN)
    names = list(scores.columns[:2])
    if analysis.choices.method == "PCA":
        shares = analysis.fit.shares
        names = [f"{name} ({share:.1%})" for name, share in zip(names, shares, strict=False)]
    xy = np.column_stack([scores.iloc[rows, :2], np.zeros(len(rows))])[:, :2]
    groups = None if labels is None else labels.iloc[rows]
    if len(names) == 1 and analysis.choices.method == "LDA":  # on one line, the classes would hide
        samples = {name: xy[members, 0] for name, members in split(groups)}
        ax = figures.histograms(samples, names[0], ax=_panel(4.7, 4))
    else:
        ax = figures.scatter(xy, (names[0], [*names, ""][1]), groups=groups, ax=_panel(4.7, 4))
    heading = tr("{title}: {share:.0%} of neighbours kept", title=title, share=analysis.kept.share)
    ax.set_title(f"{heading}\n{analysis.map.subtitle}".strip())
    return (
        f"{title}."
        if labels is None
        else tr("{title}, marked by {label}.", title=title, label=labels.name)
    )


def _loadings(analysis: Analysis) -> str:
    A = analysis.loadings
    largest = np.argsort(-A.abs().max(axis=1).to_numpy(), kind="stable")[:MOST_LOADINGS]
    title = tr("Loadings")
    if len(A) > MOST_LOADINGS:
        title = tr("Loadings, the {n} largest rows", n=MOST_LOADINGS)
    ax = _panel(3.6 + 0.35 * min(A.shape[1], 12), 1.3 + 0.17 * len(largest))
    shown = A.iloc[np.sort(largest)]
    if A.shape[1] == 1:
        figures.bars(list(shown.index), shown.iloc[:, 0], A.columns[0], title=title, ax=ax)
    else:
        figures.heatmap(shown, title=title, ax=ax)
    return tr(
        "Each column's loading on each axis. The largest is that of {column}.",
        column=A.index[largest[0]],
    )


def _weights(analysis: Analysis, axis: int) -> str:
    w, columns = analysis.fit.axes[:, axis], analysis.cleaned.columns
    largest = np.argsort(-np.abs(w), kind="stable")[:MOST_WEIGHTS]
    shown, label = largest, tr("weight in PC{axis}, the {n} largest", axis=axis + 1, n=MOST_WEIGHTS)
    if len(w) <= MOST_WEIGHTS:
        shown, label = np.sort(largest), tr("weight in PC{axis}", axis=axis + 1)
    names = [shortened(name) for name in columns[shown]]
    ax = _panel(3.1 + 0.07 * max(map(len, names)), 0.9 + 0.22 * len(shown))
    figures.bars(names, w[shown], label, ax=ax)
    ax.locator_params(axis="x", nbins=4)
    return tr(
        "The weights in PC{axis}. The largest is that of {column}.",
        axis=axis + 1,
        column=columns[largest[0]],
    )
