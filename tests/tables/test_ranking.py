import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from tests.methods.reference import assert_close

PENGUINS = cl.datasets.penguins()


@pytest.fixture(params=["auto", "mutual_information"])
def score(request):
    return request.param


@pytest.mark.parametrize("coding", [[0, 1, 2], [7, -3, 2.5], ["b", "None", "a"]])
def test_categories_under_any_coding(coding):
    X, y = pd.DataFrame({"x": np.repeat(coding, 4)}), [0] * 4 + [1] * 4 + [0] * 4
    row = cl.rank_features(X, y, categorical=["x"]).loc["x"]
    assert (row["score"], row["type"], row["target"]) == ("chi_square", "category", "category")
    assert_close(row["value"], 12)
    assert_close(np.exp(row["log_pvalue"]), 0.00247875217667)


def test_an_id_ranks_last_and_is_flagged(score):
    X = pd.DataFrame({"id": list("abcdefghijkl"), "x": pd.Categorical([0] * 5 + [1] * 7)})
    ranking = cl.rank_features(X, [0] * 6 + [1] * 6, score)
    assert list(ranking.index) == ["x", "id"]
    assert "looks like an id" in ranking.loc["id", "caution"]
    if score == "auto":
        assert_close(np.exp(ranking.loc["x", "log_pvalue"]), 0.00341479117812)


def test_perfect_first_and_constant_last(score):
    X = {"constant": [0.3] * 6, "weak": [1, 5, 3, 4, 2, 7], "perfect": [0.1] * 3 + [0.2] * 3}
    ranking = cl.rank_features(X, [0, 0, 0, 1, 1, 1], score)
    assert list(ranking.index) == ["perfect", "weak", "constant"]
    assert "constant" in ranking.loc["constant", "caution"]


def test_a_negative_correlation_ranks_first():
    ranking = cl.rank_features(
        np.transpose([[1, 3, 2, 5, 2], [-2, -1, -4, -3, -5]]), [2, 1, 4, 3, 5]
    )
    assert (ranking.index[0], ranking["score"].iloc[0], ranking["value"].iloc[0]) == (
        1,
        "pearson",
        -1,
    )


def test_p_values_that_underflow_still_rank():
    y = np.repeat([False, True], 2000)
    X = pd.DataFrame(
        {f"{wrong} wrong": y ^ (np.arange(4000) % 2000 < wrong) for wrong in (100, 10)}
    )
    assert list(cl.rank_features(X, y).index) == ["10 wrong", "100 wrong"]


def test_the_score_follows_the_two_types():
    X, mass = PENGUINS[["island", "flipper_length_mm"]], PENGUINS["body_mass_g"]
    by_species, by_mass = cl.rank_features(X, PENGUINS["species"]), cl.rank_features(X, mass)
    assert by_species["score"].to_dict() == {"flipper_length_mm": "anova", "island": "chi_square"}
    assert by_mass["score"].to_dict() == {"flipper_length_mm": "pearson", "island": "anova"}
    assert_close(by_mass.loc["island", "value"], cl.anova(mass, X["island"]).statistic)
    bits = cl.rank_features(X, mass, "mutual_information")["value"]
    assert_close(bits["island"], cl.knn_mutual_information(mass, X["island"], categorical_y=True))


def test_types_can_be_overridden():
    X, year = PENGUINS[["body_mass_g"]], PENGUINS["year"]
    assert cl.rank_features(X, year)["score"].item() == "anova"
    assert cl.rank_features(X, year, categorical={"year": False})["score"].item() == "pearson"
    assert cl.rank_features(PENGUINS[["year"]], PENGUINS["sex"])["type"].item() == "number"


def test_doubtful_columns_get_a_caution():
    X = pd.DataFrame({"row": range(12), "grade": list("121212123?12")})
    cautions = cl.rank_features(X, [0, 1] * 6)["caution"]
    assert "row number" in cautions["row"]
    assert "looks like numbers" in cautions["grade"]


def test_a_list_of_mixed_rows(score):
    rows = [[1.5, "a"], [2.5, "a"], [2, "b"], [7, "b"], [8, "b"], [9, "a"]]
    assert cl.rank_features(rows, list("xxxyyy"), score)["type"].to_dict() == {
        0: "number",
        1: "category",
    }


@pytest.mark.parametrize(
    ("X", "y", "options", "cause"),
    [
        ({"a": [1, 2, 3]}, [1, 1, 1], {}, "y is constant"),
        ({"a": [1, 2, 3]}, list("xyz"), {}, "y looks like an id"),
        ({"a": [1, 2, 3]}, [0, 1], {}, "3 rows and y has 2"),
        ({"a": [1, None, 3, 4]}, [0, 1, 0, 1], {}, "column 'a', entry 1, is blank"),
        ({"a": ["u", None, "u", "v"]}, [0, 1, 0, 1], {}, "column 'a', entry 1, is blank"),
        ({"a": [1, 2, 3, 4]}, [0, 1, 0, 1], {"categorical": "b"}, "names 'b'"),
        ({"a": [1, 2, 3, 4]}, [0, 1, 0, 1], {"score": "chi2"}, "score must be"),
        ([1, 2, 3, 4], [0, 1, 0, 1], {}, "flat list"),
    ],
)
def test_bad_input_names_its_cause(X, y, options, cause):
    with pytest.raises(cl.InputError, match=cause):
        cl.rank_features(X, y, **options)
