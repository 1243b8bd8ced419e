"""Signs that a result is about the formatting of a table, and not about its data."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from course_lib.language import tr
from course_lib.tables.kinds import is_category
from course_lib.tables.reading.numbers import is_number
from course_lib.tables.reading.sheet import listing
from course_lib.workbench.analysis import Analysis
from course_lib.workbench.roles import CODE

OWNING_COLUMN = 0.9  # of an axis's squared weights
OWNING_ROW = 0.25  # of a component's variance, and at least ten times a fair share
MANY_DROPPED = MANY_COPIES = 0.1
MOST_LISTED = 6
MOST_CHECKED = 2000  # different values of one column


def doubts(analysis: Analysis) -> list[str]:
    checks = (_typing_slips, _columns, _owners, _blanks, _neighbors)
    found = [sentence for check in checks for sentence in check(analysis)]
    return [*found, *analysis.map.cautions]


def _typing_slips(analysis: Analysis) -> Iterator[str]:
    for name, column in analysis.source.table.select_dtypes(exclude=["number", "bool"]).items():
        role = analysis.choices.roles[str(name)]
        values = [str(value) for value in column.dropna().unique()[:MOST_CHECKED]]
        words = [value for value in values if not is_number(value)]
        if role != "number" and 0 < len(words) < len(values) / 4:
            yield tr(
                "{name!r} is left out, because it holds {words} among its numbers. Correct "
                "the file, or add {marks} to missing, in Reading options.",
                name=name,
                words=listing(words),
                marks=words[:MOST_LISTED],
            )
        spellings = Counter(word.casefold() for word in words)
        twins = [word for word in words if spellings[word.casefold()] > 1]
        if twins and role in ("label", "category"):
            yield tr(
                "{name!r} has {words}, which differ only in capitals and count apart.",
                name=name,
                words=listing(twins),
            )


def _columns(analysis: Analysis) -> Iterator[str]:
    used = set(analysis.cleaned.columns)
    reasons = {name: why for name, why in analysis.source.suspicions.items() if name in used}
    for reason in dict.fromkeys(reasons.values()):
        names = listing([name for name in reasons if reasons[name] == reason], 12)
        if reason == CODE:
            yield tr(
                "There are only a few whole numbers in {names}. If they are codes and not "
                "amounts, choose the role category.",
                names=names,
            )
        else:
            yield tr(
                "{names} looks like an id: {reason}. If so, give it the role id.",
                names=names,
                reason=tr(reason),
            )


def _owners(analysis: Analysis) -> Iterator[str]:
    fit, X, source = analysis.fit, analysis.cleaned, analysis.source
    for axis, (weights, scores) in enumerate(zip(fit.axes.T, fit.scores.T, strict=True), start=1):
        component = (
            f"PC{axis}"
            if analysis.choices.method == "PCA"
            else tr("the table's PC{axis}", axis=axis)
        )
        column, row = int(np.abs(weights).argmax()), int(np.abs(scores).argmax())
        if (share := weights[column] ** 2) > OWNING_COLUMN:
            advice = (
                tr("It has little in common with the other columns.")
                if analysis.choices.standardize
                else tr("Its numbers may only be more spread out: try standardising.")
            )
            yield tr(
                "One column, {column!r}, makes {share:.0%} of {component}. {advice}",
                column=X.columns[column],
                share=share,
                component=component,
                advice=advice,
            )
        if (share := scores[row] ** 2 / (scores @ scores)) > max(
            OWNING_ROW, min(0.75, 10 / len(X))
        ):
            odd = ((X.iloc[row] - fit.mean) / fit.scale * weights).abs().idxmax()
            yield tr(
                "The sample in {place} holds {share:.0%} of the variance of {component}. "
                "Check its {column!r}, which is {value:g}. To see the result without it, add "
                "{number} to Leave out.",
                place=source.name(X.index[row], analysis.choices.named("id")),
                share=share,
                component=component,
                column=odd,
                value=X[odd].iloc[row],
                number=source.number(X.index[row]),
            )


def _neighbors(analysis: Analysis) -> Iterator[str]:
    if analysis.is_distances:
        yield tr(
            "This looks like a table of distances, but the panel takes each column for a "
            "measurement. To map the distances, use cl.read_distances and MDS (lesson 07)."
        )
    if analysis.choices.method in ("Isomap", "t-SNE"):
        copies = 1 - len({row.tobytes() for row in analysis.cleaned.to_numpy()}) / len(
            analysis.cleaned
        )
        if copies > MANY_COPIES:
            yield tr(
                "{copies:.0%} of the rows repeat an earlier row. Copies are each other's "
                "nearest neighbours, so they can make false groups, and raise the neighbours "
                "kept.",
                copies=copies,
            )


def _blanks(analysis: Analysis) -> Iterator[str]:
    blanks, rows = analysis.blanks, len(analysis.source.table) - len(analysis.choices.left_out)
    lost, worst = 1 - len(analysis.cleaned) / rows, blanks.idxmax()
    most = tr("The most blanks, {n:,}, are in {column!r}.", n=blanks.max(), column=worst)
    if lost > MANY_DROPPED:
        yield (
            tr("{lost:.0%} of the rows were dropped, and the rest may not be typical.", lost=lost)
            + f" {most}"
        )
    if (kept := analysis.labels) is not None and lost and is_category(kept):
        before = analysis.source.table[str(kept.name)].drop(list(analysis.choices.left_out))
        if gone := sorted(set(before.dropna()) - set(kept), key=str):
            yield tr(
                "Every row of {groups} in {column!r} was dropped for its blanks.",
                groups=listing(gone),
                column=kept.name,
            )
    if analysis.choices.blanks == "fill with the median" and blanks.max() > 0.1 * rows:
        yield tr("Many values were made up, which shrinks the spread.") + f" {most}"
