"""Results computed with R, and the tolerance that they are held to."""

import json
from pathlib import Path

import numpy as np

R = json.loads((Path(__file__).parent / "r_results.json").read_text(encoding="utf-8"))


def assert_close(got, expected, tolerance=1e-9):
    """Equal in shape, and to within a fraction of the largest expected entry."""
    expected = np.asarray(expected, dtype=float)
    assert np.shape(got) == expected.shape
    np.testing.assert_allclose(got, expected, rtol=0, atol=tolerance * np.abs(expected).max())
