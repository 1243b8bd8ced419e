from hashlib import sha256

import pytest

import course_lib as cl


def test_the_raw_biopsies_are_the_original_bytes():
    digest = sha256(cl.datasets.path("breast_cancer").read_bytes()).hexdigest()
    assert digest == "402c585309c399237740f635ef9919dc512cca12cbeb20de5e563a4593f22b64"


def test_the_complete_biopsies():
    table = cl.datasets.breast_cancer()
    assert table.shape == (683, 11)
    assert table["diagnosis"].value_counts().to_dict() == {"benign": 444, "malignant": 239}


def test_an_unknown_name_lists_the_known():
    with pytest.raises(cl.InputError, match="us_arrests"):
        cl.datasets.path("../pyproject.toml")
