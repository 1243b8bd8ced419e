"""Shifting, rotating, rescaling and reordering change what they should, and nothing else."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ortho_group

import course_lib as cl
from tests.methods.reference import assert_close

generators = st.integers(0, 2**32).map(np.random.default_rng)
methods = st.sampled_from(["eigh", "svd"])


@st.composite
def tables(draw):
    """Tall or wide, off-centre and unevenly spread."""
    n, p, rng = draw(st.integers(4, 12)), draw(st.integers(2, 12)), draw(generators)
    return rng.normal(size=(n, p)) * rng.uniform(1, 5, p) + rng.uniform(-20, 20, p)


@given(tables(), methods, st.floats(-1e4, 1e4))
def test_shifting_moves_only_the_mean(X, method, shift):
    fit, moved = cl.pca(X, 2, method=method), cl.pca(X + shift, 2, method=method)
    assert_close(moved.scores, fit.scores, 1e-7)
    assert_close(moved.mean, fit.mean + shift)


@given(tables(), methods, generators)
def test_rotating_turns_only_the_axes(X, method, rng):
    Q = ortho_group.rvs(X.shape[1], random_state=rng)
    fit, turned = cl.pca(X, 2, method=method), cl.pca(X @ Q, 2, method=method)
    assert_close(turned.spectrum, fit.spectrum)
    assert_close(turned.scores @ turned.axes.T, fit.scores @ fit.axes.T @ Q)


@given(tables(), methods, st.integers(-60, 60))
def test_one_unit_for_all_scales_the_variances(X, method, power):
    fit, scaled = cl.pca(X, 2, method=method), cl.pca(X * 10.0**power, 2, method=method)
    assert_close(scaled.spectrum, fit.spectrum * 100.0**power)
    assert_close(scaled.axes, fit.axes)


@given(tables(), methods, generators)
def test_standardizing_forgets_each_unit(X, method, rng):
    units = 10.0 ** rng.integers(-30, 30, X.shape[1])
    fit, scaled = (cl.pca(table, 2, standardize=True, method=method) for table in (X, X * units))
    assert_close(scaled.scores, fit.scores)
    assert_close(scaled.reconstruct(scaled.scores) / units, fit.reconstruct(fit.scores))


@given(tables(), methods, generators)
def test_reordering_reorders(X, method, rng):
    rows, columns = rng.permutation(X.shape[0]), rng.permutation(X.shape[1])
    fit, shuffled = cl.pca(X, 2, method=method), cl.pca(X[rows][:, columns], 2, method=method)
    assert_close(shuffled.scores, fit.scores[rows])
    assert_close(shuffled.axes, fit.axes[columns])


@given(tables(), methods)
def test_the_promises_of_pca(X, method):
    fit = cl.pca(X, 2, method=method)
    assert_close(fit.axes.T @ fit.axes, np.eye(2))
    assert_close(cl.covariance(fit.scores), np.diag(fit.variances))
    assert_close(fit.transform(X), fit.scores)
    assert_close(cl.variance_along(X, fit.axes[:, 0]), fit.variances[0])
    lost = ((X - fit.reconstruct(fit.scores)) ** 2).sum() / (len(X) - 1)
    assert_close(lost + fit.variances.sum(), np.trace(cl.covariance(X)))


@given(st.integers(1, 3), st.integers(5, 40), st.integers(4, 40), methods, generators)
def test_rounding_makes_no_component(rank, n, p, method, rng):
    X = rng.normal(size=(n, rank)) @ rng.normal(size=(rank, p))
    assert cl.pca(X, method=method).axes.shape == (p, rank)


@given(tables())
def test_three_methods_are_one_idea(X):
    scores = np.abs(cl.pca(X, 2).scores)
    assert_close(np.abs(cl.kernel_pca(X, 2, cl.LinearKernel()).scores), scores)
    assert_close(np.abs(cl.classical_mds(cl.distances(X)).coordinates), scores)


@given(tables(), generators)
def test_a_gaussian_kernel_sees_only_distances(X, rng):
    moved = 7 * X @ ortho_group.rvs(X.shape[1], random_state=rng) + 1000
    rows = rng.permutation(len(X))
    fit = cl.kernel_pca(X, 2, cl.GaussianKernel(0.005))
    other = cl.kernel_pca(moved[rows], 2, cl.GaussianKernel(0.005 / 49))
    assert_close(other.scores, fit.scores[rows], 1e-7)
    assert_close(fit.transform(X), fit.scores)


@given(tables(), generators, st.integers(-60, 60))
def test_a_map_follows_the_unit_and_the_order(X, rng, power):
    D, rows = np.sqrt(cl.distances(X)), rng.permutation(len(X))
    fit, other = cl.classical_mds(D), cl.classical_mds(D[rows][:, rows] * 10.0**power)
    assert_close(other.coordinates, fit.coordinates[rows] * 10.0**power, 1e-7)
    assert cl.stress_mds(D, max_steps=5).stress <= fit.stress


@given(tables(), generators)
def test_filter_scores_ignore_units_codes_and_order(X, rng):
    y, groups, rows = rng.normal(size=len(X)), np.arange(len(X)) % 3, rng.permutation(len(X))
    moved = (X * -1e5 + 77)[rows]
    assert_close(cl.anova(moved, (5 - groups)[rows]).statistic, cl.anova(X, groups).statistic, 1e-7)
    assert_close(cl.pearson(moved, y[rows]).r, -cl.pearson(X, y).r)
    two = groups == 0
    assert_close(cl.pearson(X, two).statistic ** 2, cl.anova(X, two).statistic, 1e-7)


@given(generators)
def test_more_of_the_same_counts_is_more_evidence_and_no_more_information(rng):
    table = rng.integers(1, 30, size=rng.integers(2, 6, 2))
    assert_close(cl.chi_square(7 * table.T).statistic, 7 * cl.chi_square(table).statistic)
    assert_close(cl.mutual_information(7 * table.T), cl.mutual_information(table))
