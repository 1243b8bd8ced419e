"""Pictures of a fitted PCA."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator, PercentFormatter

from course_lib.figures.canvas import BLUE, GREY, ORANGE, prepare
from course_lib.figures.charts import shortened
from course_lib.figures.clouds import arrow, scatter
from course_lib.figures.labels import as_names, place_names, warn_of_unplaced
from course_lib.groups import one_for_each
from course_lib.inputs import Array, Data, InputError, as_count, as_vector
from course_lib.language import tr
from course_lib.methods.kernel_pca import KernelPCAResult
from course_lib.methods.pca import PCAResult

SCREE_BARS = 30  # unless more components were kept
FEW_ARROWS, MOST_ARROWS, MOST_LETTERS = 13, 25, 190  # that can be read in one biplot
MOST_NEAR, NEAR = 24, 0.22  # letters, within this part of the longest arrow from a tip
MOST_FAINT = 100


def scree(
    variances: Data, *, cumulative: bool = True, title: str = "", ax: Axes | None = None
) -> Axes:
    """Each component's share as a bar, and their running total as a line.

    Given a fit, these are shares of the whole table's variance, and dropped components are pale.
    Given a list of variances, they are shares of its sum.
    """
    if isinstance(variances, PCAResult | KernelPCAResult):
        shares, kept = variances.shares, len(variances.shares)
        label = tr("share of the total variance")
        if isinstance(variances, PCAResult):
            shares = variances.spectrum[: max(kept, SCREE_BARS)] / variances.spectrum.sum()
    else:
        values = as_vector(variances, "variances")
        if not values.sum() > 0:
            raise InputError("variances must add up to more than zero, to have shares.")
        shares, kept = values / values.sum(), len(values)
        label = tr("share of these {n} variances", n=len(values))
    numbers = np.arange(1, len(shares) + 1)
    ax = prepare(ax, (tr("component"), label), title)
    drops_some = shares[kept:].any()
    ax.bar(
        numbers[:kept],
        shares[:kept],
        color=BLUE,
        label=tr("kept") if drops_some else tr("each one"),
    )
    if drops_some:
        ax.bar(numbers[kept:], shares[kept:], color=(BLUE, 0.35), label=tr("dropped"))
    if cumulative:
        ax.plot(numbers, shares.cumsum(), color=ORANGE, marker="o", ms=3, label=tr("cumulative"))
    if cumulative or drops_some:
        ax.legend()
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set_xlim(0.3, len(shares) + 0.7)
    return ax


def biplot(
    fit: PCAResult,
    names: Sequence[str] = (),
    *,
    groups: Data = None,
    components: tuple[int, int] = (1, 2),
    top: int | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Rows as points, and each column's weights as an arrow, on two components counted from 1.

    Rows with a non-empty entry in `names` show it. `top` draws only that many arrows, the longest.
    Without it, the longest are named as far as they can be read, and the rest are faint.
    """
    pair, n = _as_pair(components, fit), len(fit.scores)
    scores, weights = fit.scores[:, pair], fit.axes[:, pair]
    row_names = as_names(names, n, fit.rows) if len(names) else [""] * n
    groups = None if groups is None else one_for_each(groups, n, fit.rows, "groups")
    sizes = np.abs(scores).max(axis=1)
    reach = min(sizes.max(), 2 * np.quantile(sizes, 0.99))  # an outlier does not set the scale
    tips = weights * reach / np.abs(weights).max()
    order = np.argsort(-np.linalg.norm(weights, axis=1), kind="stable")
    columns = [str(name) for name in fit.columns or range(len(tips))]
    chosen = _legible(order, tips, columns) if top is None else order[: as_count(top, "top", 0)]
    longest, rest = tips[chosen], np.delete(tips, chosen, axis=0)
    titles = [columns[i] for i in chosen]

    across, up = (f"PC{j + 1} ({fit.shares[j]:.1%})" for j in pair)
    ax = prepare(ax, (across, up), "", (7, 5.4))
    scatter(scores, (across, up), groups=groups, ax=ax)
    if len(rest) and len(longest):
        title = (
            tr("{shown} of {total:,} arrows: the longest", shown=len(longest), total=len(tips))
            if top
            else tr(
                "{shown} of {total:,} arrows: the longest that there is room to name",
                shown=len(longest),
                total=len(tips),
            )
        )
        ax.set_title(title, loc="right", size=9, color=GREY)
    if top is None and len(rest) <= MOST_FAINT:
        ax.add_collection(LineCollection(_from_origin(rest), colors="#b0b0b0", lw=0.7))
    color = ORANGE if groups is None else "#222222"  # orange is then a group's
    for tip in longest:
        arrow(np.zeros(2), tip, ax, color, 1.8 if len(longest) <= 6 else 1.1)
    ax.margins(0.12)
    ax.autoscale_view()
    texts, colors = titles + row_names, [color] * len(titles) + ["black"] * n
    placed = place_names(np.vstack([longest, scores]), texts, colors, ax, _from_origin(longest))
    warn_of_unplaced(texts, placed)
    return ax


def _legible(order: Data, tips: Array, names: list[str]) -> list[int]:
    """The longest arrows, passing over any whose name would join a crowd."""
    if len(names) <= FEW_ARROWS:
        return list(order)
    chosen: list[int] = []
    letters = np.array([len(shortened(name)) for name in names])
    for i in order[: 20 * MOST_ARROWS]:
        near = np.linalg.norm(tips[chosen] - tips[i], axis=1) < NEAR * np.hypot(*tips[order[0]])
        if len(chosen) == MOST_ARROWS or letters[chosen].sum() >= MOST_LETTERS:
            break
        if letters[chosen][near].sum() < MOST_NEAR:
            chosen.append(i)
    return chosen


def _from_origin(tips: Array) -> list[Array]:
    return [np.array([[0, 0], tip]) for tip in tips]


def _as_pair(components: object, fit: PCAResult) -> list[int]:
    if not isinstance(fit, PCAResult):
        raise InputError(
            "A biplot needs the result of cl.pca, not a {kind}.", kind=type(fit).__name__
        )
    given = np.ravel(np.asarray(components, dtype=object)).tolist()
    if len(given) != 2 or given[0] == given[1]:
        raise InputError(
            "components must be two different ones, like (1, 3), not {components!r}.",
            components=components,
        )
    numbers = [as_count(number, tr("Each of components")) for number in given]
    if max(numbers) > (k := fit.axes.shape[1]):
        raise InputError(
            "This biplot needs PC{needed}, but the fit keeps k = {k}. Fit the PCA with k={needed} "
            "or more.",
            needed=max(numbers),
            k=k,
        )
    return [number - 1 for number in numbers]
