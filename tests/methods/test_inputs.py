"""What holds for every method alike."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import course_lib as cl
from tests.methods.reference import assert_close

TABLE = [[1, 2], [2, 4], [3, 9]]
SQUARING = {
    "covariance": cl.covariance,
    "variance_along": lambda X: np.array(cl.variance_along(X, [1, 2])),
    "pca": lambda X: cl.pca(X).scores,
    "distances": cl.distances,
    "kernel_pca": lambda X: cl.kernel_pca(X, 1, cl.GaussianKernel(0.1)).scores,
}
METHODS = SQUARING | {
    "center": cl.center,
    "standardize": cl.standardize,
    "min_max": cl.min_max,
    "correlation": cl.correlation,
    "scaled pca": lambda X: cl.pca(X, standardize=True, method="svd").scores,
    "transform": lambda X: cl.pca(TABLE).transform(X),
    "kernel transform": lambda X: cl.kernel_pca(TABLE, 2, cl.PolynomialKernel(2)).transform(X),
    "reconstruct": lambda X: cl.pca(TABLE).reconstruct(X),
}


@pytest.fixture(params=METHODS)
def method(request):
    return METHODS[request.param]


@pytest.mark.parametrize(
    ("cell", "fault"),
    [
        (np.nan, "blank"),
        (None, "blank"),
        (pd.NA, "blank"),
        ("", "blank"),
        (np.inf, "infinite"),
        ("?", "text '\\?'"),
        ("4", "text '4'"),
        (4j, "not a real number"),
    ],
)
def test_a_bad_cell_is_named(method, cell, fault):
    rows = [[1, 2], [2, 4], [3, cell]]
    with pytest.raises(cl.InputError, match=f"row 2, column 1, is.*{fault}"):
        method(rows)
    frame = pd.DataFrame(rows, index=["a", "b", "c"], columns=["w", "h"], dtype=object)
    with pytest.raises(cl.InputError, match=f"row 'c', column 'h', is.*{fault}"):
        method(frame)


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([], "empty"),
        ([[1, 2], [3]], "row 1, has length 1"),
        (np.ones((2, 2, 2)), "shape"),
        ("table.csv", "is a str"),
        (scipy.sparse.csr_array(TABLE), "dense"),
        (np.ma.masked_equal(TABLE, 4), "row 1, column 1, is blank"),
        (pd.DataFrame(TABLE).astype("datetime64[s]"), "dates"),
        (pd.DataFrame([[1, 2], [None, 3]], dtype="Int64"), "row 1, column 0, is blank"),
    ],
)
def test_what_is_no_table_is_refused(method, X, cause):
    with pytest.raises(cl.InputError, match=cause):
        method(X)


@pytest.mark.parametrize(
    "X",
    [
        np.array(TABLE, dtype=np.uint8),
        np.array(TABLE, dtype=np.float32),
        np.asfortranarray(TABLE),
        pd.DataFrame(TABLE).convert_dtypes(),
        [[Fraction(cell) for cell in row] for row in TABLE],
    ],
)
def test_every_container_gives_the_same_float64(method, X):
    assert method(X).dtype == np.float64
    assert_close(method(X), method(TABLE))


def test_the_input_is_never_changed(method):
    X = np.array(TABLE, dtype=float)
    assert not np.shares_memory(method(X), X)
    assert X.tolist() == TABLE


@pytest.mark.parametrize("name", SQUARING)
@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_a_variance_beyond_float64_is_refused(name, unit):
    with pytest.raises(cl.InputError, match="Change the unit"):
        SQUARING[name](np.array(TABLE) * unit)


def test_a_flat_list_is_no_table():
    with pytest.raises(cl.InputError, match="reshape"):
        cl.pca([1, 2, 3])
