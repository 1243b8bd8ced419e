import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.manifold import smacof

import course_lib as cl
from tests.methods.reference import R, assert_close

ROADS = cl.datasets.road_distances()
SQUARE = [[0, 0], [1, 0], [1, 1], [0, 1]]


@pytest.fixture(params=[cl.classical_mds, cl.stress_mds])
def mds(request):
    return request.param


def test_matches_r():
    case, fit = R["eurodist"], cl.classical_mds(ROADS)
    assert list(ROADS.index) == case["labels"]
    assert_close(fit.coordinates, case["coordinates"])
    assert_close(fit.eigenvalues, case["eigenvalues"][:2])
    assert_close(fit.spectrum, case["eigenvalues"])
    assert_close(fit.stress, case["stress"])
    assert (fit.spectrum < 0).sum() == case["n_negative"]
    assert fit.cautions == ()


@pytest.mark.parametrize("k", [2, 3])
def test_not_euclidean(k):
    fit = cl.classical_mds([[0, 1, 3], [1, 0, 1], [3, 1, 0]], k)
    assert_close(fit.spectrum, [4.5, 0, -5 / 6])
    assert_close(fit.coordinates[:, 0], [1.5, 0, -1.5])
    assert fit.coordinates[:, 1:].tolist() == [[0] * (k - 1)] * 3
    assert "zeros" in fit.cautions[0]


def test_two_points(mds):
    assert_close(mds([[0, 4], [4, 0]], 3).coordinates, [[2, 0, 0], [-2, 0, 0]])


def test_small_integers(mds):
    D = np.array([[0, 30, 40], [30, 0, 50], [40, 50, 0]], dtype=np.uint8)
    assert_close(pdist(mds(D).coordinates), [30, 40, 50])


def test_duplicates(mds):
    D = cl.distances([[0, 0], [0, 0], [3, 0], [0, 4]])
    assert_close(pdist(mds(D).coordinates), [0, 3, 4, 3, 4, 5])


def test_labelled_columns_in_another_order(mds):
    assert_close(mds(ROADS[ROADS.columns[::-1]]).coordinates, mds(ROADS).coordinates)


@pytest.mark.parametrize(
    ("D", "cause"),
    [
        ([[1, 0.9, 0.1], [0.9, 1, 0.2], [0.1, 0.2, 1]], "looks like similarities"),
        ([[0, 3, -4], [3, 0, 5], [-4, 5, 0]], "row 0, column 2, is -4.*negative"),
        ([[0, 3, 4], [3, 0, 5], [4, 6, 0]], "row 1, column 2, is 5.*row 2, column 1, is 6"),
        ([[0, 3], [3, 1]], "row 1, column 1, is 1"),
        ([[0, np.nan], [3, 0]], "row 0, column 1, is blank"),
        (np.zeros((3, 3)), "no distance above zero"),
        ([[0]], "no distance above zero"),
        (np.tril(ROADS), "triangle"),
        (SQUARE, r"distances\(X\)"),
        ([3, 4, 5], "squareform"),
        (ROADS * 1e200, "Change the unit"),
    ],
)
def test_what_is_no_table_of_distances(mds, D, cause):
    with pytest.raises(cl.InputError, match=cause):
        mds(D)


def test_rounding_sized_asymmetry_is_accepted(mds):
    D = np.array([[0, 3, 4], [3, 0, 5], [4, 5 + 1e-12, 1e-12]])
    assert_close(pdist(mds(D).coordinates), [3, 4, 5])


@pytest.mark.parametrize("unit", [1, 1e-30, 1e30])
def test_which_stress(unit):
    fit = cl.stress_mds(unit * (1 - np.eye(4)), start=SQUARE)
    assert_close(fit.stress, 0.169101978726)


def test_the_default_start_avoids_the_rectangles_local_minimum():
    D = cl.distances(np.array(SQUARE) * [4, 3])
    assert cl.stress_mds(D).stress < 1e-12
    starts = np.random.default_rng(0).normal(size=(20, 4, 2))
    assert max(cl.stress_mds(D, start=start).stress for start in starts) > 0.1


def test_smacof_takes_scikit_learns_steps_and_never_climbs():
    start = np.random.default_rng(0).normal(size=(21, 2))
    fit, D = cl.stress_mds(ROADS, start=start), ROADS.to_numpy(dtype=float)
    assert_close(fit.history[6], smacof(D, init=start, n_init=1, max_iter=7, eps=0)[0])
    assert_close(fit.history[-1], fit.coordinates)
    stresses = [np.linalg.norm(D - cl.distances(T)) / np.linalg.norm(D) for T in fit.history]
    assert (np.diff(stresses) <= 1e-15).all()
    assert_close(fit.stress, stresses[-1])


def test_smacof_stops_only_when_the_map_has_settled():
    T = cl.stress_mds(ROADS).coordinates
    later = smacof(ROADS.to_numpy(dtype=float), init=T, n_init=1, max_iter=500, eps=0)[0]
    assert np.abs(later - T).max() < 0.5  # kilometres


def test_cautions():
    assert "still falling" in cl.stress_mds(ROADS, max_steps=3).cautions[0]
    on_a_line = np.outer(np.arange(21), [1, 2])
    assert "spans only 1" in cl.stress_mds(ROADS, start=on_a_line).cautions[0]
    assert "not unique" in cl.classical_mds(cl.distances(SQUARE), 1).cautions[0]
    assert cl.classical_mds(cl.distances(SQUARE), 2).cautions == ()


@pytest.mark.parametrize(("start", "cause"), [(SQUARE, "21 points"), (np.ones((21, 2)), "same")])
def test_a_bad_start(start, cause):
    with pytest.raises(cl.InputError, match=cause):
        cl.stress_mds(ROADS, start=start)
