"""Exercises whose answer is a value: a number, an array, a formula or a choice."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from course_lib.exercises.compare import (
    Comparison,
    numbers_in,
    roughly,
    same_choice,
    same_to_three_digits,
)
from course_lib.exercises.exercise import Exercise, Finding
from course_lib.exercises.likeness import Case, by_likeness
from course_lib.exercises.verdict import code_block, sketch
from course_lib.inputs import InputError
from course_lib.language import tr, tr_later


@dataclass(frozen=True, kw_only=True)
class ValueExercise(Exercise):
    """The answer is compared with the solution, then with each mistake's values."""

    same: Comparison = same_to_three_digits
    form: str = tr_later("one number")
    """What an answer should look like."""

    comment: Callable[[Any], str | None] = lambda _: None
    """What to say of a wrong answer that makes no known mistake, if more can be said."""

    def __post_init__(self) -> None:
        is_text = isinstance(self.solution, str) and numbers_in(self.solution) is None
        if is_text and self.same is same_to_three_digits:
            raise InputError("The solution is text. For a letter or a word, use ChoiceExercise.")

    def form_in_words(self) -> str:
        numbers = numbers_in(self.solution)
        is_list = self.form == ValueExercise.form and numbers is not None and numbers.size > 1
        return tr("a list of numbers") if is_list else tr(self.form)

    def judge(self, answer: Any) -> Finding:
        if self.same(answer, self.solution):
            return Finding("right", self.takeaway)
        for mistake in self.mistakes:
            if any(self.same(answer, wrong) for wrong in mistake.answers):
                return Finding.of(mistake)
        if comment := self.comment(answer):
            return Finding("wrong", comment)
        alike = by_likeness([Case(answer, self.solution)], self.same)
        return alike or Finding("wrong", self._unexplained(answer))

    def _unexplained(self, answer: Any) -> str:
        got, expected = numbers_in(answer), numbers_in(self.solution)
        if expected is not None and (expected % 1).any() and roughly(answer, self.solution):
            return tr(
                "That is close. Give three digits, round only at the end, and check your sums."
            )
        if isinstance(answer, str) and expected is not None:
            advice, nudge = tr("Leave out the quotes, which make it text."), ""
        elif got is not None and expected is not None and got.shape == expected.shape:
            advice, nudge = tr("That is not the value."), tr("Open the hint, and try again.")
        else:
            advice = tr("The answer should be {form}.", form=self.form_in_words())
            nudge = tr("The hint may help.")
        if nudge and self.hint:
            advice += f" {nudge}"
        return f"{advice} " + tr("You gave:\n\n{answer}", answer=code_block(sketch(answer)))


@dataclass(frozen=True, kw_only=True)
class ChoiceExercise(ValueExercise):
    """The answer is a letter, and every wrong letter is a mistake."""

    same: Comparison = same_choice
    form: str = tr_later('one of the letters on offer, in quotes, such as `"a"`')


@dataclass(frozen=True, kw_only=True)
class OpenExercise(Exercise):
    """Many answers are right, so a rule decides. Each mistake's answers are examples of it."""

    diagnose: Callable[[Any], str | None]
    """The name of the mistake that an answer makes, or None if it makes none."""

    def judge(self, answer: Any) -> Finding:
        name = self.diagnose(answer)
        if name is None:
            return Finding("right", self.takeaway)
        for mistake in self.mistakes:
            if mistake.name == name:
                return Finding.of(mistake)
        raise InputError(
            "diagnose returned {name!r}. It must give a mistake's name, or None.", name=name
        )
