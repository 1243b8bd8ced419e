import numpy as np
import pytest

import course_lib as cl
from tests.methods.reference import R, assert_close


def test_ten_points_match_r():
    X = cl.datasets.ten_points()
    assert_close(X.to_numpy(), R["smith"]["data"])
    assert_close(cl.covariance(X), R["smith"]["covariance"])
    assert_close(cl.center(X), X.to_numpy() - R["smith"]["mean"])


def test_correlations_match_r():
    assert_close(cl.correlation(cl.datasets.us_arrests())[0, 2], 0.069572621736)
    sizes_and_shapes = cl.datasets.breast_cancer().iloc[:, 2:4]
    assert_close(cl.correlation(sizes_and_shapes)[0, 1], 0.907228233191)


def test_small_integers_do_not_wrap():
    X = np.array([[200, 10], [100, 250], [0, 40]], dtype=np.uint8)
    assert_close(cl.covariance(X), [[10000, -1500], [-1500, 17100]])
    assert_close(cl.min_max(np.array([-100, 0, 100], dtype=np.int8)), [0, 0.5, 1])


@pytest.mark.parametrize("unit", [1e-20, 1e-200, 1e200])
def test_z_scores_in_any_unit(unit):
    assert_close(cl.standardize(np.array([1, 2, 3]) * unit), [-1, 0, 1])


@pytest.mark.parametrize("function", [cl.standardize, cl.min_max, cl.correlation])
def test_a_constant_column_is_named(function):
    with pytest.raises(cl.InputError, match="column 1, is constant"):
        function([[1, 0.1], [2, 0.1], [4, 0.1]])


@pytest.mark.parametrize("length", [1, -3, 1e-200, 1e200])
def test_variance_along_a_direction_of_any_length(length):
    X = [[1, 2], [2, 4], [3, 9]]
    assert_close(cl.variance_along(X, [length, length]), (1 + 2 * 3.5 + 13) / 2)


@pytest.mark.parametrize(("direction", "cause"), [([0, 0], "all zeros"), ([1, 2, 3], "2 columns")])
def test_bad_directions(direction, cause):
    with pytest.raises(cl.InputError, match=cause):
        cl.variance_along([[1, 2], [2, 4], [3, 9]], direction)
