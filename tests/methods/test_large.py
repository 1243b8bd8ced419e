"""The n×n methods on many rows: the limit, and finding only the top eigenpairs."""

import numpy as np
import pytest

import course_lib as cl
from course_lib.methods.eigen import largest_eigenpairs
from course_lib.methods.scaling import double_center
from tests.methods.reference import assert_close

RANDOM = np.random.default_rng(0).normal(size=(512, 6))
LATTICE = np.indices((8, 8, 8)).reshape(3, -1).T.astype(float)
MATRICES = {
    "ordinary": lambda: double_center(cl.GaussianKernel(0.1)(RANDOM, RANDOM)),
    "triple eigenvalues": lambda: double_center(cl.GaussianKernel(0.05)(LATTICE, LATTICE)),
    "nearly the identity": lambda: double_center(cl.GaussianKernel(9)(RANDOM, RANDOM)),
    "the identity": lambda: np.eye(512),
    "repeats that Lanczos misses": lambda: np.diag(np.append([1] * 4, 0.9 ** np.arange(508))),
    "rank two": lambda: RANDOM[:, :2] @ RANDOM[:, :2].T,
    "large negative eigenvalues": lambda: RANDOM * [1, 2, -50, 3, -9, 4] @ RANDOM.T,
    "tiny": lambda: 1e-250 * RANDOM @ RANDOM.T,
    "huge": lambda: 1e250 * RANDOM @ RANDOM.T,
}


@pytest.mark.parametrize("name", MATRICES)
def test_the_top_pairs_are_the_dense_ones_every_time(name):
    matrix = MATRICES[name]()
    values, vectors = largest_eigenpairs(matrix, 5)
    assert_close(values, np.linalg.eigvalsh(matrix)[::-1][:5], 1e-12)
    assert_close(matrix @ vectors, vectors * values)
    assert_close(vectors.T @ vectors, np.eye(5))
    assert np.array_equal(largest_eigenpairs(matrix, 5)[1], vectors)


def test_no_full_decomposition_is_made(monkeypatch):
    X = RANDOM * [6, 5, 4, 3, 2, 1]
    expected = np.abs(cl.pca(X, 2).scores)
    for name in ["numpy.linalg.eigh", "numpy.linalg.eigvalsh", "scipy.linalg.eigh"]:
        monkeypatch.setattr(name, None)
    assert_close(np.abs(cl.kernel_pca(X, 2, cl.LinearKernel()).scores), expected)
    assert_close(np.abs(cl.classical_mds(cl.distances(X)).coordinates), expected)


@pytest.mark.parametrize(
    "method",
    [
        cl.distances,
        cl.classical_mds,
        cl.stress_mds,
        lambda X: cl.kernel_pca(X, 2, cl.LinearKernel()),
    ],
)
def test_too_many_rows_are_refused_before_they_are_read(method):
    for table in (np.broadcast_to(np.nan, (100_000, 100_000)), [None] * 100_000):
        with pytest.raises(cl.InputError, match=r"limit is 10,000.*80\.0 GB.*sample"):
            method(table)
