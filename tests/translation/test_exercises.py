"""The exercises and drills in Korean: other words, and the same judgements."""

import ast
import re

import pytest

import course_lib as cl
from course_lib.classroom.translation.korean import korean_faults
from course_lib.classroom.translation.messages import Message
from course_lib.exercises.checker import all_exercises, find_exercise
from course_lib.exercises.drills import all_drills, find_drill
from course_lib.language import speaking
from tests.exercises.test_every_exercise import names_from_the_lessons

HANGUL = re.compile("[가-힣]")


def assert_alike(english, korean):
    """It takes the English one's answers, and says the same of them in Korean."""
    assert [slip.name for slip in korean.mistakes] == [slip.name for slip in english.mistakes]
    assert korean.judge(english.solution).status == "right"
    for slip in english.mistakes:
        for answer in slip.answers:
            found = korean.judge(answer)
            assert found.mistake == slip.name
            assert HANGUL.search(found.message), found
    assert ast.dump(ast.parse(korean.worked)) == ast.dump(ast.parse(english.worked))
    assert all(map(HANGUL.search, [korean.hint, korean.takeaway]))


@pytest.mark.parametrize("english", [each for _, each in all_exercises()], ids=lambda e: e.name)
def test_an_exercise(english):
    with speaking("ko"):
        assert_alike(english, korean := find_exercise(english.name))
        exec(korean.worked, names := names_from_the_lessons())
        answer = names[getattr(ast.parse(korean.worked).body[-1], "name", "answer")]
        record = cl.check(english.name, answer)._repr_mimebundle_()[1]["fewer_dimensions"]
    assert (record["status"], record.get("kind")) == ("right", None)  # a lesson's, and nobody's own


@pytest.mark.parametrize("drill", [each for _, each in all_drills()], ids=lambda each: each.name)
def test_a_drill(drill):
    for seed in range(12):
        english = drill.draw(seed)
        with speaking("ko"):
            assert_alike(english, korean := find_drill(drill.name).draw(seed))
        assert HANGUL.search(korean.question)
        texts = [korean.question, korean.hint, korean.takeaway]
        for text in [*texts, *(slip.explanation for slip in korean.mistakes)]:
            assert list(korean_faults(Message("", "string"), text)) == []


def test_a_slip_that_is_not_listed_is_explained_in_korean():
    def my_covariance(X):
        Xc = X - X.mean(axis=0)
        return Xc.T @ Xc / (len(X) + 1)

    with speaking("ko"):
        verdict = cl.check("covariance-matrix", my_covariance)
        words = re.sub(r"(?s)```.*?```|`.*?`", "", repr(verdict))
    assert (verdict.status, re.findall("[a-z]{2,} [a-z]{2,}", words)) == ("wrong", [])
