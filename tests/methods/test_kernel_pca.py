import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.decomposition import KernelPCA

import course_lib as cl
from tests.methods.reference import R, assert_close

LINE = np.array([[0], [1], [3], [7]])
GAUSSIAN = cl.GaussianKernel(1 / 4)


@pytest.mark.parametrize(
    ("name", "kernel"),
    [("rbf", cl.GaussianKernel(0.2)), ("poly", cl.PolynomialKernel(2, gamma=0.5, coef0=1))],
)
def test_matches_r(name, kernel):
    case = R["iris_kpca"][name]
    fit = cl.kernel_pca(load_iris().data, 4, kernel)
    assert_close(fit.eigenvalues, case["gram_eigenvalues"])
    assert_close(fit.scores[: len(case["scores_head"])], case["scores_head"])


@pytest.mark.parametrize("n", [40, 1200])
def test_new_points_match_scikit_learn(n):
    X, new = np.random.default_rng(0).normal(size=(2, n, 3)) * [1, 2, 3]
    theirs = KernelPCA(3, kernel="rbf", gamma=0.1, eigen_solver="dense").fit(X)
    assert_close(cl.kernel_pca(X, 3, cl.GaussianKernel(0.1)).transform(new), theirs.transform(new))


@pytest.mark.parametrize("shift", [0, 1e9])
def test_exact_values_near_and_far(shift):
    fit = cl.kernel_pca(LINE + shift, 3, GAUSSIAN)
    assert_close(fit.eigenvalues, [1.26192672305, 0.918562586698, 0.184249048941])
    assert_close(fit.shares, [0.533643, 0.388442, 0.077915], 2e-6)
    first = [-0.493875724331, -0.473566025746, 0.080126436689, 0.887315313388]
    assert_close(fit.scores[:, 0], first)
    assert_close(fit.transform([2 + shift])[0], -0.202373107667)
    assert fit.cautions == ()
    linear = cl.kernel_pca(LINE + shift, 1, cl.LinearKernel())
    assert_close(linear.eigenvalues, [115 / 4])
    assert_close(linear.transform([[2 + shift]]), [[-0.75]])


def test_shares_are_of_all_components():
    assert_close(cl.kernel_pca(LINE, 1, GAUSSIAN).shares, [0.533643], 2e-6)


def test_transform_matches_columns_by_name():
    X = cl.datasets.us_arrests()
    fit = cl.kernel_pca(X, 2, cl.GaussianKernel(1e-4))
    assert_close(fit.transform(X[X.columns[::-1]]), fit.scores)


@pytest.mark.parametrize("k", [3, 99])
def test_too_few_components(k):
    with pytest.raises(cl.InputError, match="rank 1"):
        cl.kernel_pca(LINE, k, cl.LinearKernel())


@pytest.mark.parametrize("n", [50, 600])
def test_an_identity_kernel_gives_a_result_and_a_caution(n):
    X = 100 * np.arange(n)[:, None]
    fit = cl.kernel_pca(X, 2, cl.GaussianKernel(1))
    assert_close(fit.eigenvalues, [1, 1])
    assert_close(fit.scores.T @ fit.scores, np.eye(2))
    assert "γ = 1 is too large" in fit.cautions[0]
    assert "scaling" in fit.cautions[0]
    suggested = float(fit.cautions[0].split("gamma=")[1].split(",")[0])
    assert cl.kernel_pca(X, 2, cl.GaussianKernel(suggested)).cautions == ()


def test_a_tiny_gamma_is_named():
    assert "too small" in cl.kernel_pca(LINE, 1, cl.GaussianKernel(1e-6)).cautions[0]
    with pytest.raises(cl.InputError, match="too small"):
        cl.kernel_pca(LINE, 1, cl.GaussianKernel(1e-30))


def test_a_kernel_of_ones_own():
    fit = cl.kernel_pca(LINE, 2, lambda A, B: np.exp(-((A - B.T) ** 2) / 4))
    assert_close(fit.scores, cl.kernel_pca(LINE, 2, GAUSSIAN).scores)
    assert "<lambda>" not in fit._repr_html_()


def test_a_kernels_own_matrix_is_left_as_it_was():
    stored = GAUSSIAN(LINE, LINE)
    cl.kernel_pca(LINE, 2, lambda A, B: stored)
    assert np.array_equal(stored, GAUSSIAN(LINE, LINE))


def test_fitted_rows_are_placed_on_their_scores_when_the_kernel_is_large():
    X = np.random.default_rng(0).normal(size=(30, 2)) + 300
    fit = cl.kernel_pca(X, 3, cl.PolynomialKernel(2))
    assert_close(fit.transform(X), fit.scores, 1e-7)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: cl.GaussianKernel(0), "above 0"),
        (lambda: cl.GaussianKernel(-1), "above 0"),
        (lambda: cl.GaussianKernel("scale"), "gamma must be a number"),
        (lambda: cl.PolynomialKernel(1.5), "degree"),
        (lambda: cl.PolynomialKernel(2, coef0=-1), "coef0"),
        (lambda: cl.PolynomialKernel(400)(LINE, LINE), "overflows"),
        (lambda: cl.kernel_pca(LINE, 1, cl.PolynomialKernel(170)), "Change the unit"),
        (lambda: GAUSSIAN([[1, 2]], [[1, 2, 3]]), "2 columns and B has 3"),
        (lambda: cl.kernel_pca(LINE, 1, "rbf"), "GaussianKernel"),
        (lambda: cl.kernel_pca(LINE, 1, cl.LinearKernel), "GaussianKernel"),
        (lambda: cl.kernel_pca(LINE, 1, lambda A, B: A - B.T), "symmetric"),
        (lambda: cl.kernel_pca(pd.DataFrame([[1, 2]] * 3), 1, GAUSSIAN), "same"),
    ],
)
def test_bad_input_names_its_cause(attempt, cause):
    with pytest.raises(cl.InputError, match=cause):
        attempt()
