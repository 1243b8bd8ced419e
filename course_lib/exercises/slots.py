"""A homework question as the student has it: it records an answer, and holds no solution."""

from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

from course_lib.exercises.exercise import Exercise, Finding
from course_lib.exercises.functions import Run, not_a_function, report_on, returned_nothing, run
from course_lib.exercises.packing import pack, unpack
from course_lib.exercises.records import VERDICT_FORMAT
from course_lib.exercises.verdict import Verdict, code_block, sketch
from course_lib.language import tr

ANSWER_KEY = "fewer_dimensions_answer"


@dataclass(frozen=True, kw_only=True)
class Slot(Exercise):
    """`course homework make` writes these into a student's notebook."""

    student: str
    stamp: str
    """It tells whose question this is, and which version, but only to one who has the secret."""
    form: str = ""
    probes: str = ""
    """For a function: the student's own inputs, packed."""
    solution: Any = None

    def judge(self, answer: Any) -> Finding:
        if self.probes:
            return self._run(answer) if callable(answer) else not_a_function()
        form = tr(self.form)
        try:
            packed = pack(answer)
        except (ValueError, TypeError, RecursionError) as error:
            message = tr(
                "It cannot be kept: {reason}. It should be {form}.", reason=error, form=form
            )
            return Finding("wrong", message)
        shown = code_block(sketch(unpack(packed)))
        message = tr("It should be {form}. Yours is:\n\n{answer}", form=form, answer=shown)
        return Finding("recorded", message, answer=packed)

    def _run(self, function: Any) -> Finding:
        probes = unpack(self.probes)
        runs = [run(function, probe) for probe in probes]
        if nothing := returned_nothing(runs, function):
            return nothing
        try:
            packed = pack([_as_plain(ran) for ran in runs])
        except (ValueError, TypeError, RecursionError) as error:
            return Finding(
                "wrong", tr("What your function returned cannot be kept: {reason}.", reason=error)
            )
        message = tr("Your function was run on {n} inputs, and its results were kept.", n=len(runs))
        for probe, ran in zip(probes, runs, strict=True):
            if ran.error:
                message = report_on(function, probe, ran, None)
                break
        return Finding("recorded", message, answer=packed)


@dataclass(frozen=True, repr=False)
class Receipt(Verdict):
    """It says whether an answer was recorded, and nothing of whether it is right."""

    answer: str | None = None

    @classmethod
    def of(cls, slot: Slot, finding: Finding) -> "Receipt":
        status = "recorded" if finding.answer is not None else "blank"
        return cls(slot, status, finding.message, None, (), answer=finding.answer)  # type: ignore[arg-type]

    def __repr__(self) -> str:
        return f"{self._headline} {self.message}"

    @property
    def _headline(self) -> str:
        question = self.exercise.name.replace("_", " ")
        if (number := question.removeprefix("question ")).isdecimal():
            question = tr("question {number}", number=number)
        if self.answer:
            return tr("Recorded as {question}. Save to keep it.", question=question)
        return tr("Not recorded.")

    def _look(self) -> tuple[str, str, str]:
        return (
            ("●", "0,114,178", self._headline)
            if self.answer
            else ("○", "128,128,128", self._headline)
        )

    def _metadata(self) -> dict[str, Any]:
        from IPython import get_ipython

        slot: Any = self.exercise
        code = getattr(get_ipython(), "parent_header", {}).get("content", {}).get("code")
        record = {"format": VERDICT_FORMAT, "name": slot.name, "student": slot.student}
        record |= {"stamp": slot.stamp, "answer": self.answer, "code": code and digest(code)}
        return {ANSWER_KEY: record | {"time": datetime.now(UTC).isoformat(timespec="seconds")}}


def digest(code: str) -> str:
    """By this, marking sees that a cell was edited after it was last run."""
    return sha256(" ".join(code.split()).encode(errors="replace")).hexdigest()[:12]


def runs_from(unpacked: Any) -> list[Run]:
    """An error comes back as a new one with the same name and words."""
    return [
        Run(value, error and type(str(error[0]), (Exception,), {})(str(error[1])), bool(changed))
        for value, error, changed in unpacked
    ]


def _as_plain(ran: Run) -> list[Any]:
    error = ran.error and [type(ran.error).__name__, str(ran.error)[:500]]
    return [ran.value, error, ran.changed_input]
