from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

import course_lib as cl
from tests.methods.reference import R, assert_close

BOX = np.array([[6, 9, 18], [-6, -9, -18], [12, 4, -6], [-12, -4, 6], [3, -6, 2], [-3, 6, -2]])
TABLES = {
    "smith": cl.datasets.ten_points,
    "wisconsin": lambda: cl.datasets.breast_cancer().drop(columns=["id", "diagnosis"]),
    "usarrests": cl.datasets.us_arrests,
}
R_CASES = [("smith", R["smith"])] + [
    (name, R[name][kind])
    for name in ("wisconsin", "usarrests")
    for kind in ("pca_scaled", "pca_unscaled")
]


@pytest.fixture(params=["eigh", "svd"])
def method(request):
    return request.param


@pytest.mark.parametrize(("name", "case"), R_CASES)
def test_matches_r(name, case, method):
    X = TABLES[name]()
    assert list(X.columns) == case["features"]
    k = case["n_components"]
    fit = cl.pca(X, k, standardize=case["scale"], method=method)
    assert_close(fit.spectrum, case["eigenvalues"])
    assert_close(fit.variances, case["eigenvalues"][:k])
    assert_close(fit.shares, case["explained_ratio"][:k])
    assert_close(fit.axes, case["loadings"])
    assert_close(fit.scores[: len(case["scores_head"])], case["scores_head"])
    assert (fit.components_for(0.9), fit.components_for(0.95)) == (case["k_090"], case["k_095"])
    residual = (((X.to_numpy() - fit.reconstruct(fit.scores)) / fit.scale) ** 2).sum()
    total = (len(X) - 1) * sum(case["eigenvalues"])
    assert abs(residual - case["residual_ss"]) <= 1e-9 * total


@pytest.mark.parametrize("shape", [(30, 5), (6, 40), (7, 7)])
def test_matches_scikit_learn(shape, method):
    X = np.random.default_rng(0).normal(size=shape)
    ours, theirs = cl.pca(X, 3, method=method), PCA(3, svd_solver="full").fit(X)
    assert_close(ours.axes, theirs.components_.T)
    assert_close(ours.scores, theirs.transform(X))
    assert_close(ours.shares, theirs.explained_variance_ratio_)


def test_far_from_the_origin(method):
    fit = cl.pca(np.array([[2, 1], [-2, -1], [1, 2], [-1, -2]] * 5) + 1e9, method=method)
    assert_close(fit.variances, [90 / 19, 10 / 19])
    assert_close(fit.axes[:, 0], [0.5**0.5] * 2)


def test_tiny_variance():
    e = 2.0**-30
    X = [[1, 1], [-1, -1], [e, -e], [-e, e]] * 5
    fit = cl.pca(X, method="svd")
    assert_close(fit.variances[0], 20 / 19)
    assert_close(fit.variances[1], 9.13012355777e-19, tolerance=1e-6)
    assert fit.components_for(1) == 2
    with pytest.raises(cl.InputError, match=r'component 2.*precision.*standardize.*"svd"'):
        cl.pca(X, 2)
    assert "precision" in cl.pca(X).cautions[0]


def test_tied_weights_go_to_the_first_in_every_row_order(method):
    for rows in permutations([[1, -2], [2, -1], [3, -5], [4, -3], [6, -7]]):
        fit = cl.pca(list(rows), standardize=True, method=method)
        assert_close(fit.axes[:, 0], np.array([1, -1]) / 2**0.5)


def test_scaling_divides_by_n_minus_one(method):
    fit = cl.pca([[1, 2], [2, 1], [3, 5], [4, 3], [6, 7]], standardize=True, method=method)
    assert_close(fit.variances, [1.83108581667, 0.168914183331])


def test_more_columns_than_rows(method):
    X = [[2, 5, 5, 5], [0, 1, 5, 1]]
    fit = cl.pca(X, method=method)
    assert_close(fit.spectrum, [18])
    assert_close(fit.axes, np.array([[1], [2], [0], [2]]) / 3)
    with pytest.raises(cl.InputError, match="rank 1"):
        cl.pca(X, 2, method=method)


def test_axes_are_columns(method):
    X = BOX + np.array([10, 20, 30])
    fit = cl.pca(X, method=method)
    assert_close(fit.variances, [176.4, 78.4, 19.6])
    assert_close(fit.axes.T, np.array([[2, 3, 6], [6, 2, -3], [-3, 6, -2]]) / 7)
    one = cl.pca(X, 1, method=method)
    assert_close(((one.reconstruct(one.scores) - X) ** 2).sum(), 490)


def test_constant_column_is_refused_only_when_scaling(method):
    X = pd.DataFrame({"height": [1, 2, 4], "dose": [0.1] * 3})
    with pytest.raises(cl.InputError, match=r"'dose'.*constant"):
        cl.pca(X, standardize=True, method=method)
    assert_close(cl.pca(X, method=method).spectrum, [7 / 3, 0])


@pytest.mark.parametrize(("X", "cause"), [([[0.1, 0.1]] * 3, "same"), ([[1, 2]], "only 1 row")])
def test_no_spread_is_refused(X, cause, method):
    with pytest.raises(cl.InputError, match=cause):
        cl.pca(X, method=method)


@pytest.mark.parametrize("unit", [1, 0.1, 1e-9, 3, 7e11, 1 / 3])
def test_a_share_hit_exactly(unit, method):
    X = np.array([[3, 0], [-3, 0], [0, 1], [0, -1]]) * unit
    kept = [cl.pca(X, share=s, method=method).axes.shape[1] for s in (0.9, 0.9001, 1.0)]
    assert kept == [1, 2, 2]


def test_a_share_hit_exactly_however_it_is_rounded(method):
    cross = np.array([[3, 0], [-3, 0], [0, 1], [0, -1]])
    fits = [cl.pca(cross * tenths / 10, method=method) for tenths in range(1, 60)]
    assert {fit.components_for(0.9) for fit in fits} == {1}


def test_new_rows_are_scaled_as_the_fitted_ones_were(method):
    fit = cl.pca([[1, 10], [2, 20], [3, 30]], standardize=True, method=method)
    assert_close(fit.transform([4, 30]), [3 / 2**0.5])


@pytest.mark.parametrize("k", [1, 2])
def test_equal_variances_get_a_caution(k, method):
    fit = cl.pca([[1, 0], [-1, 0], [0, 1], [0, -1]], k, method=method)
    assert_close(fit.spectrum, [2 / 3, 2 / 3])
    assert "not unique" in fit.cautions[0]
    assert "not unique" in repr(fit)
    assert cl.pca(BOX, method=method).cautions == ()


def test_transform_matches_columns_by_name(method):
    X = pd.DataFrame({2020: [1, 2, 4], 2021: [10, 30, 20]})
    fit = cl.pca(X, 1, method=method)
    expected = [[-10.0549821138], [9.9699910654], [0.0849910484]]
    assert_close(fit.transform(X[[2021, 2020]]), expected)
    assert_close(fit.transform(X.assign(note="text")), expected)
    assert_close(fit.transform(X[[2021, 2020]].iloc[1]), expected[1])
    with pytest.raises(cl.InputError, match="2021 is missing"):
        fit.transform(X[[2020]])
    with pytest.raises(cl.InputError, match="2020 is repeated"):
        fit.transform(X[[2020, 2021, 2020]])


def test_rows_of_the_wrong_width_are_refused():
    fit = cl.pca(BOX, 2)
    with pytest.raises(cl.InputError, match=r"1 values in a row.*needs 3"):
        fit.transform([[1], [2]])
    with pytest.raises(cl.InputError, match=r"3 values in a row.*needs 2"):
        fit.reconstruct(BOX)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({"share": 95}, "write 0.95"),
        ({"share": 0}, "above 0"),
        ({"share": float("nan")}, "above 0"),
        ({"share": "0.9"}, "above 0"),
        ({"k": 0.95}, "share=0.95"),
        ({"k": 0}, "1 or more"),
        ({"k": True}, "whole number"),
        ({"k": 1, "share": 0.5}, "not both"),
        ({"method": "eig"}, '"eigh" or "svd"'),
    ],
)
def test_bad_arguments(arguments, advice):
    with pytest.raises(cl.InputError, match=advice):
        cl.pca(BOX, **arguments)


def test_a_long_result_shows_as_a_short_table():
    fit = cl.pca(np.random.default_rng(0).normal(size=(40, 25)))
    for shown in (repr(fit), fit._repr_html_()):
        assert "PC10" in shown
        assert "PC11" not in shown
        assert "15 more" in shown
