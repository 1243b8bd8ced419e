"""`course homework mark`: each recorded answer against its own student's key."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from course_lib.classroom.homework.handed_in import Script, read_script
from course_lib.classroom.homework.spec import Homework, Question
from course_lib.classroom.naming import Finder, uploader
from course_lib.classroom.roster import Student
from course_lib.classroom.submissions import NO_NOTEBOOK, submissions_in
from course_lib.exercises.exercise import Finding
from course_lib.exercises.functions import FunctionExercise
from course_lib.exercises.slots import runs_from
from course_lib.inputs import InputError
from course_lib.language import speaking, tr


@dataclass
class Marked:
    """One student's paper. With no findings, there is no mark: that is not the same as 0."""

    student: Student
    paper: list[Question]
    script: Script | None = None
    answers: list[Any] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def points(self) -> list[float]:
        pairs = zip(self.paper, self.findings, strict=False)
        return [question.points * (found.status == "right") for question, found in pairs]

    @property
    def total(self) -> float | None:
        return round(sum(self.points), 6) if self.findings else None


def mark(
    homework: Homework, roster: Sequence[Student], folder: Path
) -> tuple[list[Marked], list[str]]:
    """Everyone on the roster, and a sentence on each file that belongs to none of them."""
    results = {student.id: Marked(student, homework.paper(student.id)) for student in roster}
    owners = {q.stamp: result.student for result in results.values() for q in result.paper}
    finder, scripts, notices = Finder(roster), defaultdict(list), list[str]()
    for submission in submissions_in(folder):
        named = finder.named_in(submission.parts)
        sender = results[next(iter(named)).id] if len(named) == 1 else None
        try:
            script = read_script(submission)
            if script.title not in (None, homework.title):
                raise InputError(f"belongs to {str(script.title)[:80]!r}, and not to this homework")
            if script.student not in results:
                raise InputError(
                    f"carries the id {script.student[:80]!r}, which is not on the roster"
                )
        except InputError as problem:
            if sender or str(problem) != NO_NOTEBOOK or len(submission.parts) == 1:
                (sender.notes if sender else notices).append(f"{submission.place} {problem}.")
            continue
        if sender and sender.student.id != script.student:
            owner = results[script.student].student
            sender.notes.append(
                f"{script.place} is named as theirs, but is the notebook of {owner}."
            )
        scripts[script.student].append(
            (sender is None or sender.student.id == script.student, script)
        )
    if not scripts:
        raise InputError(
            "\n".join([*notices[:5], f"There is no notebook of {homework.title!r} in {folder}."])
        )
    if not any(
        set(script.stamps) & owners.keys() for each in scripts.values() for _, script in each
    ):
        raise InputError(
            "None of the notebooks has these questions. Mark with the same SECRET, questions and "
            "edition of the course as they were made with."
        )
    for id_, result in results.items():
        if not scripts[id_]:
            result.notes.append("No notebook of theirs could be read, so they have no mark.")
        elif chosen := _choose(scripts[id_], result, finder):
            result.script = chosen
            with speaking(chosen.language):
                result.paper = [question.translated() for question in result.paper]
                _mark(result, chosen, owners)
            result.notes += _remarks(chosen, homework, result.paper)
    return list(results.values()), notices


def _choose(scripts: list[tuple[bool, Script]], result: Marked, finder: Finder) -> Script | None:
    """The latest, of those that do not bear another student's name."""
    own = [script for is_own, script in scripts if is_own] or [script for _, script in scripts]
    if len(uploaders := {uploader(script.parts) for script in own} - {""}) > 1:
        own = [script for script in own if finder.uploaders(script.parts) == {result.student}]
    if not own:
        result.notes.append(
            f"Their notebook was handed in by {' and '.join(sorted(uploaders))}, so they have no "
            "mark. Remove the copy that is not theirs, and mark again."
        )
        return None
    chosen = max(own, key=lambda script: script.last_time)
    if len(scripts) > 1:
        others = ", ".join(script.place for _, script in scripts if script is not chosen)
        result.notes.append(
            f"{len(scripts)} notebooks carry this id. {chosen.place} counts, and not {others}."
        )
    return chosen


def _mark(result: Marked, script: Script, owners: dict[str, Student]) -> None:
    stamps = {question.stamp for question in result.paper}
    held = {*script.stamps, *script.answers}
    foreign = {owners[stamp] for stamp in held - stamps if stamp in owners}
    lacking = [str(n) for n, question in enumerate(result.paper, 1) if question.stamp not in held]
    if foreign:
        whose = " and ".join(sorted(map(str, foreign)))
        result.notes.append(
            f"{script.place} holds questions or answers from the notebook of {whose}."
        )
    elif lacking and (script.title or set(script.stamps) - stamps):  # else it lost its metadata
        result.notes.append(
            f"{script.place} was made without today's question {', '.join(lacking)}, so it has "
            "no mark."
        )
        return
    for question in result.paper:
        answer = script.answers.get(question.stamp)
        try:
            unrecorded = Finding("blank", tr("No answer was recorded."))
            found = _judge(question, answer.value) if answer else unrecorded
        except Exception as error:  # a record can be edited, and a lecturer's own rule may raise
            found = Finding("wrong", tr("The recorded answer could not be judged."))
            cause = type(error).__name__
            result.notes.append(f"The answer to {question.name} could not be judged ({cause}).")
        result.answers.append(answer and answer.value)
        result.findings.append(found)


def _judge(question: Question, value: Any) -> Finding:
    exercise = replace(question.exercise, hint="")  # the feedback offers none
    if isinstance(exercise, FunctionExercise):
        return exercise.judge_runs(runs_from(value))
    return exercise.judge(value)


def _remarks(script: Script, homework: Homework, paper: list[Question]) -> Iterator[str]:
    answers = {
        str(n): script.answers[q.stamp] for n, q in enumerate(paper, 1) if q.stamp in script.answers
    }
    if script.unrecorded:
        numbers = ", ".join(script.unrecorded)
        yield f"Question {numbers} is typed but not recorded: it failed, or has no output."
    if edited := [number for number, answer in answers.items() if answer.was_edited]:
        yield f"Question {', '.join(edited)} was edited after it was run. What was run counts."
    if twice := [number for number, answer in answers.items() if answer.has_rival]:
        yield f"Question {', '.join(twice)} has different answers in two cells. The later counts."
    if late := [
        answer.time for answer in answers.values() if homework.due and answer.time > homework.due
    ]:
        yield f"Late: an answer was recorded at {max(late):%Y-%m-%d %H:%M}, by the student's clock."
    elif any("_LATE_" in part.upper() for part in script.parts):
        yield "Late, by its file's name."
