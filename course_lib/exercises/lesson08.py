"""Exercises on filter scores."""

from typing import Any

import numpy as np

from course_lib.exercises.compare import same_numbers
from course_lib.exercises.exercise import Mistake
from course_lib.exercises.functions import FunctionExercise, Probe
from course_lib.exercises.values import ChoiceExercise, OpenExercise
from course_lib.methods.counts import chi_square, mutual_information, pmi
from course_lib.methods.f_tests import anova
from course_lib.methods.inputs import Array

PAIRS = ("chi-square", "anova", "pearson", "anova")


def _tables(*, with_empty_cell: bool) -> list[Probe]:
    # Yates's correction shows only on a 2×2 table.
    tables = [[[30, 10], [20, 40]], [[12, 5, 9], [3, 14, 22]], [[8, 1], [4, 6], [2, 15]]]
    if with_empty_cell:
        tables.append([[6, 0, 3], [2, 5, 9]])
    return [{"table": np.array(table, dtype=float)} for table in tables]


def _gaps(table: Array, expected: Any = None, shrink: float = 0) -> Array:
    expected = chi_square(table).expected if expected is None else expected
    return np.asarray((np.abs(table - expected) - shrink) ** 2 / expected)


def _same_or_both_undefined(got: Any, expected: Any) -> bool:
    if isinstance(got, float) and not np.isfinite(got):
        return not np.isfinite(expected)
    return same_numbers(got, expected)


def _group_probes() -> list[Probe]:
    return [
        {"values": np.array([1.0, 2, 3, 5, 9]), "groups": np.array(list("aaabb"))},
        {
            "values": np.array([4.0, 9, 5, 12, 6, 20, 11, 23, 7]),
            "groups": np.array(list("xyxyxzyzx")),
        },
    ]


def _f(
    values: Array, groups: Any, *, weighted: bool = True, centre_of_means: bool = False
) -> float:
    parts = [values[groups == name] for name in np.unique(groups)]
    means, sizes = (
        np.array([part.mean() for part in parts]),
        np.array([len(part) for part in parts]),
    )
    centre = means.mean() if centre_of_means else values.mean()
    between = ((sizes if weighted else 1) * (means - centre) ** 2).sum() / (len(parts) - 1)
    return float(
        between / (sum(len(part) * part.var() for part in parts) / (len(values) - len(parts)))
    )


def _without_df(values: Array, groups: Any) -> float:
    result = anova(values, groups)
    return float(result.statistic * result.df[0] / result.df[1])


def _diagnose_pairs(answer: Any) -> str | None:
    if np.asarray(answer, dtype=object).shape != (len(PAIRS),):
        return "not-four-names"
    names = [str(name).strip().lower().replace("_", "-").replace(" ", "-") for name in answer]
    if not set(names) <= set(PAIRS):
        return "not-four-names"
    if "pearson" in (names[0], names[3]):
        return "pearson-on-codes"
    slips = ["two-categories", "number-and-category", "two-numbers", "category-and-number"]
    return next((s for s, got, due in zip(slips, names, PAIRS, strict=True) if got != due), None)


EXERCISES = (
    FunctionExercise(
        name="chi-square",
        solution=lambda table: chi_square(table).statistic,
        worked="""
def my_chi_square(table):
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    return ((table - expected) ** 2 / expected).sum()
""",
        hint="Each expected count is its row's total times its column's total, over the grand "
        "total. `np.outer` makes all those products.",
        takeaway="For [[30, 10], [20, 40]], that gives 16.67.",
        make_probes=lambda: _tables(with_empty_cell=False),
        mistakes=(
            Mistake(
                "yates",
                "You have Yates's correction, which shrinks each gap by 0.5, and which SciPy "
                "applies to 2×2 tables by default. We use the plain statistic.",
                lambda table: _gaps(table, shrink=0.5 * (table.size == 4)).sum(),
                lambda table: _gaps(table, shrink=0.5).sum(),
            ),
            Mistake(
                "uniform-expected",
                "You expected the same count in every cell. Independence allows some rows and "
                "columns to be more common, so build the expected counts from their totals.",
                lambda table: _gaps(table, table.mean()).sum(),
            ),
            Mistake(
                "divided-by-observed",
                "Divide each squared gap by the expected count, not the observed one.",
                lambda table: (_gaps(table) * chi_square(table).expected / table).sum(),
            ),
            Mistake(
                "fixed-n",
                "You divided by the lesson's `n`, the 333 penguins. Use this table's own total.",
                lambda table: _gaps(table, chi_square(table).expected * table.sum() / 333).sum(),
            ),
            Mistake(
                "not-summed",
                "Those are the cells' terms. Add them all up, with `.sum()`.",
                _gaps,
                lambda table: _gaps(table).sum(axis=0),
            ),
            Mistake(
                "shares-for-counts",
                "You worked with shares. Chi-square uses the counts, since more samples are "
                "more evidence.",
                lambda table: _gaps(table).sum() / table.sum(),
            ),
        ),
    ),
    ChoiceExercise(
        name="read-a-p-value",
        solution="b",
        worked="""
# The p-value is worked out by supposing independence. A tiny one makes that hard to believe.
answer = "b"
""",
        hint="What did we suppose, in order to compute the p-value?",
        takeaway="A small p is evidence of a link. It does not say how strong the link is.",
        mistakes=(
            Mistake(
                "small-p-means-independent",
                "It is the other way round. Independence would give such a table once in 10,000 "
                "tries, so a small p speaks against independence.",
                "a",
            ),
            Mistake(
                "small-p-means-strong",
                "With enough samples, a very weak link gives a tiny p. It measures evidence, "
                "not strength.",
                "c",
            ),
        ),
    ),
    FunctionExercise(
        name="mutual-information",
        solution=mutual_information,
        resembles=_same_or_both_undefined,
        worked="""
def my_mutual_information(table):
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    seen = table > 0
    return (table[seen] * np.log2(table[seen] / expected[seen])).sum() / table.sum()
""",
        hint="Weight each cell's `np.log2(observed / expected)` by its share of the samples. "
        "`table[table > 0]` picks out the cells that are not empty.",
        takeaway="An empty cell holds no samples, so it adds nothing to the average.",
        make_probes=lambda: _tables(with_empty_cell=True),
        mistakes=(
            Mistake(
                "nats",
                "`np.log` is the natural logarithm, which gives nats. For bits, use `np.log2`.",
                lambda table: mutual_information(table, np.e),
            ),
            Mistake(
                "not-weighted",
                "You counted every cell alike. Weight each cell's PMI by its share of the samples.",
                lambda table: pmi(table)[table > 0].sum(),
                lambda table: pmi(table)[table > 0].mean(),
                lambda table: pmi(table).sum(),
                lambda table: pmi(table).mean(),
            ),
            Mistake(
                "empty-cell",
                "It works until a cell is empty: 0 times the logarithm of 0 is NaN, not a number. "
                "Leave the empty cells out.",
                lambda table: (table * pmi(table)).sum() / table.sum(),
            ),
            Mistake(
                "weighted-by-counts",
                "You weighted by the counts. Divide by their total to make it an average.",
                lambda table: mutual_information(table) * table.sum(),
            ),
        ),
    ),
    FunctionExercise(
        name="anova-f",
        solution=lambda values, groups: anova(values, groups).statistic,
        worked="""
def my_f(values, groups):
    parts = [values[groups == name] for name in np.unique(groups)]
    between = sum(len(part) * (part.mean() - values.mean()) ** 2 for part in parts)
    within = sum(((part - part.mean()) ** 2).sum() for part in parts)
    return (between / (len(parts) - 1)) / (within / (len(values) - len(parts)))
""",
        hint="`np.unique(groups)` lists the groups, and `values[groups == name]` is one of them. "
        "Divide between by g − 1, and within by n − g.",
        takeaway="With no real difference, the two variances are alike, and F is near 1.",
        make_probes=_group_probes,
        mistakes=(
            Mistake(
                "no-degrees-of-freedom",
                "That is the ratio of the two sums. Divide between by g − 1, and within by "
                "n − g, first.",
                _without_df,
            ),
            Mistake(
                "groups-not-weighted",
                "Each group's mean counts once for every sample in it. Multiply its squared gap "
                "by the group's size.",
                lambda values, groups: _f(values, groups, weighted=False),
                lambda values, groups: _f(values, groups, weighted=False, centre_of_means=True),
            ),
            Mistake(
                "mean-of-means",
                "You measured from the mean of the groups' means. Use the mean of all the "
                "values, in which a larger group counts for more.",
                lambda values, groups: _f(values, groups, centre_of_means=True),
            ),
            Mistake(
                "upside-down",
                "That is within over between. Turn it over.",
                lambda values, groups: 1 / _f(values, groups),
            ),
        ),
    ),
    OpenExercise(
        name="pick-the-score",
        solution=list(PAIRS),
        diagnose=_diagnose_pairs,
        worked="""
# Blood group and district are categories, although they are written as numbers.
answer = ["chi-square", "anova", "pearson", "anova"]
""",
        hint="For each variable, ask whether the average of two of its values would mean anything.",
        takeaway="The type is in what the values mean, and not in how they are stored.",
        mistakes=(
            Mistake(
                "pearson-on-codes",
                "You used Pearson on a category's codes. Number the districts or the blood "
                "groups in another order, and r changes, although the data have not.",
                ["chi-square", "anova", "pearson", "pearson"],
                ["pearson", "anova", "pearson", "anova"],
            ),
            Mistake(
                "two-categories",
                "Look again at the first pair. Blood group is a category, whatever its coding, "
                "and so is yes or no.",
                ["anova", "anova", "pearson", "anova"],
            ),
            Mistake(
                "number-and-category",
                "Look again at the second pair. Age is a number, and yes or no is a category.",
                ["chi-square", "pearson", "pearson", "anova"],
            ),
            Mistake(
                "category-and-number",
                "Look again at the fourth pair. The district is a category and the price a "
                "number, and it does not matter which is the target.",
                ["chi-square", "anova", "pearson", "chi-square"],
            ),
            Mistake(
                "two-numbers",
                "Look again at the third pair. Area and price are both numbers.",
                ["chi-square", "anova", "anova", "anova"],
            ),
            Mistake(
                "not-four-names",
                'Give a list of four names, each `"chi-square"`, `"anova"` or `"pearson"`.',
                ["anova"],
            ),
        ),
    ),
)
