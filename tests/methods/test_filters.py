import mpmath
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.feature_selection import SelectKBest, mutual_info_classif, mutual_info_regression

import course_lib as cl
from course_lib.methods.tails import log_chi_square_tail, log_f_tail
from tests.methods.reference import R, assert_close

BIOPSIES = cl.datasets.breast_cancer()
FEATURES = list(cl.datasets.BIOPSY_FEATURES)
HALVES = [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize("feature", FEATURES)
def test_cross_tables_match_r(feature):
    case = R["wisconsin"]["chi_square_mi"][feature]
    table = pd.crosstab(BIOPSIES[feature], BIOPSIES["diagnosis"])
    result = cl.chi_square(table)
    assert_close(result.statistic, case["statistic"])
    assert result.df == case["df"]
    assert_close(result.pvalue, case["p"])
    assert_close(result.log_pvalue, case["log_p"])
    assert_close((result.expected < 5).mean(), case["share_expected_under_5"])
    assert_close(cl.mutual_information(table, np.e), case["mi_nats"])
    assert_close(cl.mutual_information(table), case["mi_nats"] / np.log(2))


def test_anova_matches_r_on_the_whole_table():
    result = cl.anova(BIOPSIES[FEATURES], BIOPSIES["diagnosis"])
    for index, feature in enumerate(FEATURES):
        case = R["wisconsin"]["anova"][feature]
        assert_close(result.statistic[index], case["F"])
        assert_close(result.pvalue[index], case["p"])
        assert result.df == (case["df_between"], case["df_within"])
    assert "bare_nuclei" in repr(result)


@pytest.mark.parametrize(
    ("pair", "case"),
    [
        (BIOPSIES[FEATURES[1:3]], R["wisconsin"]["pearson_size_shape"]),
        (
            cl.datasets.us_arrests()[["Murder", "UrbanPop"]],
            R["usarrests"]["pearson_murder_urbanpop"],
        ),
    ],
)
def test_pearson_matches_r(pair, case):
    result = cl.pearson(pair.iloc[:, 0], pair.iloc[:, 1])
    assert_close(result.r, case["r"])
    assert_close(result.statistic, case["t"])
    assert_close(result.pvalue, case["p"])
    assert result.df == case["df"]


def test_matrices_match_scipy():
    rng = np.random.default_rng(0)
    X, y, groups = rng.normal(size=(40, 5)), rng.normal(size=40), rng.integers(0, 4, 40)
    theirs = stats.f_oneway(*(X[groups == group] for group in range(4)))
    assert_close(cl.anova(X, groups).statistic, theirs.statistic)
    assert_close(cl.anova(X, groups).pvalue, theirs.pvalue)
    theirs = stats.pearsonr(X, y[:, None], axis=0)
    assert_close(cl.pearson(X, y).r, theirs.statistic)
    assert_close(cl.pearson(X, y).pvalue, theirs.pvalue)


def test_small_and_empty_counts():
    small = cl.chi_square([[1, 5], [9, 5]])
    assert_close(small.statistic, 80 / 21)
    assert "expected counts" in small.cautions[0]
    assert cl.chi_square([[20, 0], [0, 20]]).cautions == ()  # only the observed counts are small
    empty = cl.chi_square([[3, 1], [0, 0], [1, 3]])
    assert (empty.statistic, empty.df) == (2, 1)
    constant = cl.chi_square([[3, 4], [0, 0]])
    assert np.isnan(constant.statistic)
    assert "constant" in constant.cautions[0]


@pytest.mark.parametrize(
    ("off", "statistic", "log10_p"), [(100, 3240, -705.410527065), (10, 3920.4, -853.198879263)]
)
def test_a_p_value_that_underflows(off, statistic, log10_p):
    result = cl.chi_square([[2000 - off, off], [off, 2000 - off]])
    assert_close(result.statistic, statistic)
    assert_close(result.log_pvalue / np.log(10), log10_p)
    assert f"e{int(np.floor(log10_p))}" in repr(result)


@pytest.mark.parametrize(
    ("x", "df"), [(1190, 1), (1230, 1), (1e7, 9), (9000, 4000), (1.3e5, 10**5)]
)
def test_deep_chi_square_tails(x, df):
    exact = mpmath.log(mpmath.gammainc(df / 2, x / 2, regularized=True))
    assert_close(log_chi_square_tail(x, df), float(exact))


@pytest.mark.parametrize(
    ("F", "df"), [(9e3, (1, 681)), (1e200, (1, 8)), (900, (4, 10**4)), (40, (300, 900))]
)
def test_deep_f_tails(F, df):
    z = mpmath.mpf(df[1]) / (df[1] + df[0] * mpmath.mpf(F))
    exact = mpmath.log(mpmath.betainc(df[1] / 2, df[0] / 2, 0, z, regularized=True))
    assert_close(log_f_tail(np.array([F]), df), [float(exact)])


def test_an_empty_cell():
    table = [[2, 0], [1, 1]]
    np.testing.assert_allclose(cl.pmi(table), [[0.415037499279, -np.inf], [-0.584962500721, 1]])
    assert_close(cl.mutual_information(table, np.e), 0.215761554339)


def test_ties_are_counted_as_categories():
    assert cl.knn_mutual_information([1] * 12, [0] * 6 + [1] * 6) == 0
    x, y = [0] * 8 + [1] * 2 + [0] * 2 + [1] * 8, [0] * 10 + [1] * 10
    for categorical in (False, True):
        got = cl.knn_mutual_information(x, y, categorical_y=categorical, base=np.e)
        assert_close(got, 0.192744757022)


@pytest.mark.parametrize("seed", range(5))
def test_rounded_independent_data_score_near_zero(seed):
    x, y = np.random.default_rng(seed).normal(size=(2, 2000)).round(1)
    assert 0 <= cl.knn_mutual_information(x, y) < 0.07
    assert 0 <= cl.knn_mutual_information(x, y > 0, categorical_y=True) < 0.05


@pytest.mark.parametrize(("unit", "shift"), [(1, 0), (1e-30, 0), (1, 1e9)])
def test_neighbours_exactly(unit, shift):
    x, classes = 2.0 ** np.arange(12) * unit + shift, [0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 1]
    assert_close(
        cl.knn_mutual_information(x, classes, categorical_y=True, base=np.e), 41749 / 110880
    )
    x, y = np.array([0, 1, 4, 9, 15, 22, 32, 34]) * unit + shift, [3, 1, 12, 7, 30, 19, 55, 41]
    assert_close(cl.knn_mutual_information(x, y, base=np.e), 433 / 1120)


def test_neighbours_match_scikit_learn_without_ties():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 3))
    y = X[:, 0] ** 2 + X[:, 1] + rng.normal(size=300)
    classes = np.append(np.digitize(y[:-3], [0, 2]), [7, 7, 8])
    assert_close(
        cl.knn_mutual_information(X, y, base=np.e), mutual_info_regression(X, y, random_state=0)
    )
    ours = cl.knn_mutual_information(X, classes, categorical_y=True, base=np.e)
    assert_close(ours, mutual_info_classif(X, classes, random_state=0))


def test_neighbours_ignore_the_order_of_tied_rows():
    x, y = np.random.default_rng(0).normal(size=(2, 300)).round(1).cumsum(axis=0)
    assert cl.knn_mutual_information(x, y) == cl.knn_mutual_information(x[::-1], y[::-1])


def test_swapped_arguments_get_a_caution():
    penguins = cl.datasets.penguins()
    assert "wrong place" in cl.anova(penguins["year"], penguins["body_mass_g"]).cautions[0]
    assert cl.anova(penguins["body_mass_g"], penguins["year"]).cautions == ()


def test_bins():
    assert cl.bin_values([0] * 9 + [5, 8, 9], 3, "quantile").tolist() == [0] * 9 + [1] * 3
    assert cl.bin_values([0, 1, 4] + [9] * 9, 3, "quantile").tolist() == [0] * 3 + [1] * 9
    for tenths in (np.arange(11) / 10, np.arange(11) * 0.1, np.arange(11) / 10 + 1e6):
        assert cl.bin_values(tenths, 10).tolist() == [*range(10), 9]
    assert cl.bin_values([[3, 1], [3, 9], [3, 4]], 2).tolist() == [[0, 0], [0, 1], [0, 0]]


@pytest.mark.parametrize(("unit", "shift"), [(1, 1e8), (1e-200, 0), (1e200, 0)])
def test_far_from_the_origin_and_in_any_unit(unit, shift):
    result = cl.anova(np.array([1, 2, 3, 5, 6, 7]) * unit + shift, HALVES)
    assert_close(result.statistic, 24)
    assert_close(result.pvalue, 0.00804989310084)
    assert_close(cl.pearson(np.arange(1, 6) * unit + 10 * shift, [2, 1, 4, 3, 5]).r, 0.8)


def test_perfect_and_constant_columns_inside_select_k_best():
    X = np.column_stack([[0.3] * 6, [1, 2, 3, 5, 6, 7], [0.1] * 3 + [0.2] * 3])
    result = cl.anova(X, HALVES)
    assert np.isnan(result.statistic[0])
    assert result.statistic[2] == np.inf
    assert "column 0" in result.cautions[0]
    for k, kept in [(1, [2]), (2, [1, 2])]:
        selector = SelectKBest(lambda X, y: -cl.anova(X, y).log_pvalue, k=k).fit(X, HALVES)
        assert selector.get_support(indices=True).tolist() == kept
    assert "y is constant" in cl.pearson(X, [0.1] * 6).cautions[0]
    assert cl.pearson(X, HALVES).statistic[2] == np.inf


def test_labelled_rows_are_matched_by_label():
    x, y = BIOPSIES["mitoses"], BIOPSIES["bare_nuclei"]
    assert cl.pearson(x, y[::-1]).r == cl.pearson(x, y).r
    assert cl.anova(x, y[::-1]).statistic == cl.anova(x, y).statistic


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: cl.anova([1, 2, 3], ["a"] * 3), "only one group"),
        (lambda: cl.anova([1, 2, 3], ["a", "b", "c"]), "a group for every row"),
        (lambda: cl.anova([1, 2, 3], ["a", "b"]), "3 rows and groups has 2"),
        (lambda: cl.anova([1, 2, 3], ["None", "b", np.nan]), "entry 2, is blank"),
        (lambda: cl.anova([1, 2, 3], np.array([1, np.nan, 1])), "entry 1, is blank"),
        (lambda: cl.pearson([1, 2], [3, 4]), "fewer than 3"),
        (lambda: cl.pearson([1, 2, 3], [[1, 2]] * 3), "one number for each sample"),
        (lambda: cl.chi_square([[0.3, 0.1], [0.2, 0.4]]), "whole counts"),
        (lambda: cl.chi_square([[3, -1], [2, 4]]), "row 0, column 1, is negative"),
        (lambda: cl.chi_square([3, 1]), "crosstab"),
        (lambda: cl.chi_square(BIOPSIES[["diagnosis", "mitoses"]]), "crosstab"),
        (
            lambda: cl.pmi(pd.crosstab(BIOPSIES["mitoses"], BIOPSIES["diagnosis"], margins=True)),
            "totals",
        ),
        (lambda: cl.pearson(BIOPSIES["mitoses"][1:9], BIOPSIES["mitoses"][2:10]), "row labels"),
        (lambda: cl.knn_mutual_information(BIOPSIES["id"], BIOPSIES["diagnosis"]), "categorical_y"),
        (lambda: cl.mutual_information([[0, 0], [0, 0]]), "all zeros"),
        (lambda: cl.pmi([[1, 2], [3, 4]], base=1), "base"),
        (lambda: cl.bin_values([1, 2], 2, by="count"), "quantile"),
        (lambda: cl.knn_mutual_information([1, 2, 3], [1, 2, 3]), "too few"),
        (
            lambda: cl.knn_mutual_information(range(5), list("abcde"), categorical_y=True),
            "every row",
        ),
    ],
)
def test_bad_input_names_its_cause(attempt, cause):
    with pytest.raises(cl.InputError, match=cause):
        attempt()
