import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy as sp

import course_lib as cl
from course_lib.exercises import Mistake, ValueExercise, compare
from course_lib.exercises.history import history

a, b, c, w1, w2, lam = sp.symbols("a b c w1 w2 lambda", positive=True)


def top_axes_by_svd(C, k):
    return -np.linalg.svd(C).U[:, :k]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("covariance-by-hand", Fraction(7, 2)),
        ("covariance-by-hand", sp.Rational(7, 2)),
        ("covariance-by-hand", np.array([[3.5]])),
        ("variance-along-by-hand", 11 * 0.707**2),
        ("share-of-variance", 0.857),
        ("best-direction", [-0.894, -0.447]),
        ("best-direction", sp.Matrix([2, 1]) / sp.sqrt(5)),
        ("compare-covariances", " (C) "),
        ("dependent-but-uncorrelated", np.array([[-1, 0, 1], [1, 0, 1]])),
        ("lagrangian-gradient", [2 * ((a - lam) * w1 + b * w2), 2.0 * (b * w1 + (c - lam) * w2)]),
        ("covariance-matrix", lambda X: pd.DataFrame(X).cov()),
        ("covariance-matrix", lambda X: np.cov(X.T).tolist()),
        ("top-axes", top_axes_by_svd),
        ("clean-biopsies", lambda t: t.replace("?", None).dropna().iloc[:, 1:10].to_numpy(float)),
        ("place-sample", lambda X, s: cl.pca(X, 2, standardize=True).transform([s]) * [1, -1]),
    ],
)
def test_right_in_another_form(name, answer):
    assert cl.check(name, answer).status == "right"


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("covariance-by-hand", 3.51),
        ("variance-after-rescaling", 100.5),
        ("share-of-variance", 0.86),
        ("best-direction", [0.894, -0.447]),
        ("covariance-matrix", lambda X: np.cov(X.T) * 1.0001),
        ("top-axes", lambda C, k: abs(top_axes_by_svd(C, k))),
    ],
)
def test_nearly_right_is_wrong(name, answer):
    assert cl.check(name, answer).status == "wrong"


def test_an_unknown_mistake_shows_a_small_example():
    verdict = cl.check("covariance-matrix", lambda X: np.eye(X.shape[1]) * 123)
    assert verdict.mistake is None
    for part in ["X = [[ 1. 10.  4.]", "123.", "4.6667"]:
        assert part in verdict.message


def test_a_wrong_derivative_is_pointed_out():
    right = 2 * ((a - lam) * w1 + b * w2)
    message = cl.check("lagrangian-gradient", [right, right + c]).message
    assert "by `w2`." in message
    assert "`w1`" not in message


def test_a_clash_of_shapes_gets_advice():
    assert "`.shape`" in cl.check("covariance-matrix", lambda X: X @ X).message


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (lambda X: X.T * X[:2], "`*` in place of `@`"),
        (lambda X: max(X, 0), "`np.maximum`"),
        (lambda X: X ^ 2, "Write `**`"),
        (lambda X: X * (2 ^ len(X) / 3), "Write `**`"),
        (lambda X: np.fill_diagonal(X, 0) / 2, "return nothing"),
    ],
)
def test_an_obscure_error_is_explained(answer, advice):
    assert advice in cl.check("covariance-matrix", answer).message


def test_an_error_is_shown_with_the_learners_line():
    def broken(X):
        return np.linalg.inv(X)

    message = cl.check("covariance-matrix", broken).message
    assert "return np.linalg.inv(X)" in message
    assert "LinAlgError" in message


def test_an_answer_cannot_spoil_the_probes():
    cl.check("covariance-matrix", lambda X: X.fill(0))
    assert cl.check("covariance-matrix", lambda X: np.zeros((3, 3))).status == "wrong"


def test_the_learners_text_stays_inside_its_fence():
    message = cl.check("covariance-by-hand", "``` <b>x</b>").message
    assert "````text\n'``` <b>x</b>'\n````" in message


def test_the_metadata_remembers_mistakes():
    history().clear()
    for answer in [2.33, 18.5, 2.33, -1]:
        cl.check("covariance-by-hand", answer)
    _, metadata = cl.check("covariance-by-hand", 3.5)._repr_mimebundle_()
    assert metadata == {
        "fewer_dimensions": {
            "format": 1,
            "name": "covariance-by-hand",
            "status": "right",
            "mistakes": ["divided-by-n", "not-centered"],
        }
    }


def test_a_mistyped_name_gets_the_nearest():
    with pytest.raises(cl.InputError, match="'covariance-matrix'"):
        cl.check("covariance_matrix", 1)


def test_an_exercise_of_ones_own():
    mistake = Mistake("added", "That is the sum.", 5)
    area = ValueExercise(name="area", solution=6, mistakes=(mistake,))
    verdicts = [cl.check(area, answer) for answer in (..., 5, 9, 6)]
    assert [(verdict.status, verdict.mistake) for verdict in verdicts] == [
        ("blank", None),
        ("wrong", "added"),
        ("wrong", None),
        ("right", None),
    ]
    assert "hint" not in verdicts[2]._repr_mimebundle_()[0]["text/markdown"].lower()


def test_a_check_loads_only_its_own_lesson():
    code = (
        "import sys, course_lib as cl; cl.check('fill-blanks', ...);"
        "print(*(m for m in sys.modules if '.lesson' in m or m in ('sympy', 'sklearn')))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert loaded.split() == ["course_lib.exercises.lesson11"]


@pytest.mark.parametrize(
    ("same", "got", "expected", "is_same"),
    [
        (compare.same_to_three_digits, [771, 0], [771.2, 0.4], False),
        (compare.same_to_three_digits, [771, 0.4], [771.2, 0.4], True),
        (compare.same_to_three_digits, [0.998, 0.063], [0.998, 0.06324], True),
        (compare.same_numbers, 1192741, 1192740, False),
        (compare.same_numbers, 1192740.0000001, 1192740, True),
        (compare.same_choice, "b", "B", True),
    ],
)
def test_a_large_number_hides_no_error(same, got, expected, is_same):
    assert same(got, expected) == is_same


def test_a_drill_that_wants_a_list_does_not_ask_for_one_number():
    verdict = cl.check(cl.practice("project-by-coins", seed=1), 123.456)
    assert "The answer should be a list of numbers." in verdict.message
