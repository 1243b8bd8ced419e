"""The answers that a handed-in notebook has recorded. None of its code is run."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from course_lib.classroom.homework.make import HOMEWORK_FORMAT
from course_lib.classroom.submissions import Parts, Submission
from course_lib.exercises.packing import unpack
from course_lib.exercises.records import METADATA_KEY, as_damage, records_in
from course_lib.exercises.slots import ANSWER_KEY, digest
from course_lib.inputs import InputError
from course_lib.language import ENGLISH, LANGUAGES


@dataclass(frozen=True)
class Answer:
    value: Any
    time: datetime
    was_edited: bool
    """Whether its cell was changed after it was last run."""
    has_rival: bool
    """Whether another cell recorded a different answer to the same question."""


@dataclass(frozen=True)
class Script:
    """One student's notebook."""

    parts: Parts
    student: str
    title: str | None
    stamps: list[str]
    """Of the questions that it was made with, as far as they are known."""
    answers: dict[str, Answer]
    """By stamp."""
    unrecorded: list[str]
    """The numbers of the questions whose cells hold something, but which recorded nothing."""
    language: str
    """That of its feedback."""

    @property
    def place(self) -> str:
        return "/".join(self.parts)

    @property
    def last_time(self) -> float:
        return max((answer.time.timestamp() for answer in self.answers.values()), default=0)


def read_script(submission: Submission) -> Script:
    if submission.problem:
        raise InputError(submission.problem)
    with as_damage():
        notebook = json.loads(submission.content)
        own, records = (
            notebook["metadata"].get(METADATA_KEY, {}),
            list(records_in(notebook, ANSWER_KEY)),
        )
        if own.get("format", 0) > HOMEWORK_FORMAT:
            raise InputError("comes from a newer edition of the course. Update yours")
        # Some editors drop a notebook's metadata, so each answer carries the id too.
        students = [own.get("student"), *(record["student"] for record, _ in records)]
        if not any(students):
            raise InputError("is not a homework notebook")
        kept = defaultdict(list)
        for record, cell in records:
            if record["answer"] is not None:
                kept[str(record["stamp"])].append((record, cell))
        answers = {stamp: _latest(pairs) for stamp, pairs in kept.items()}
        recorded = {record["name"] for pairs in kept.values() for record, _ in pairs}
        sources = ("".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "code")
        typed = re.findall(
            r"cl\.check\((question_\d+)", "\n".join(s for s in sources if "..." not in s)
        )
        unrecorded = [
            name.partition("_")[2] for name in dict.fromkeys(typed) if name not in recorded
        ]
        student = str(next(filter(None, students)))
        stamps = list(map(str, own.get("stamps", [record["stamp"] for record, _ in records])))
        language = own["language"] if own.get("language") in LANGUAGES else ENGLISH
        title = own.get("homework")
        return Script(submission.parts, student, title, stamps, answers, unrecorded, language)


def _latest(pairs: list[tuple[Any, Any]]) -> Answer:
    # By the clock first, since a restart of the kernel numbers the cells afresh.
    record, cell = sorted(pairs, key=lambda pair: pair[0]["time"])[-1]
    has_rival = any(other["answer"] != record["answer"] for other, _ in pairs)
    was_edited = record["code"] not in (None, digest("".join(cell["source"])))
    time = datetime.fromisoformat(record["time"]).astimezone()
    return Answer(unpack(record["answer"]), time, was_edited, has_rival)
