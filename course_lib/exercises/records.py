"""The verdicts that saved notebooks hold. None of their code is run."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeAlias

from course_lib.inputs import InputError
from course_lib.language import tr

METADATA_KEY = "fewer_dimensions"
VERDICT_FORMAT = 1
STATUSES = ("blank", "wrong", "right")  # from worst to best


@dataclass(frozen=True)
class Attempt:
    """Where a learner ended on one exercise, and the named mistakes made on the way."""

    name: str
    status: str = "blank"
    mistakes: tuple[str, ...] = ()
    kind: str = "lesson"
    """Or "drill", or "own" for an exercise that is not the course's."""
    told: Mapping[str, str] = field(default_factory=dict)
    """Each mistake's explanation, where the course cannot look it up."""
    solved: tuple[str, ...] = ()
    """The seeds of a drill's problems that were answered rightly."""

    @property
    def key(self) -> str:
        return f"own {self.name}" if self.kind == "own" else self.name

    @property
    def was_tried(self) -> bool:
        return self.status != "blank" or bool(self.mistakes or self.solved)

    def after(self, earlier: "Attempt") -> "Attempt":
        """This status, with all that happened in both."""
        mistakes = tuple(dict.fromkeys([*earlier.mistakes, *self.mistakes]))
        solved = tuple(dict.fromkeys([*earlier.solved, *self.solved]))
        return replace(self, mistakes=mistakes, told={**earlier.told, **self.told}, solved=solved)

    def as_record(self) -> dict[str, Any]:
        record = {"name": self.name, "status": self.status, "mistakes": list(self.mistakes)}
        more = {"kind": self.kind, "told": dict(self.told), "solved": list(self.solved)}
        return {"format": VERDICT_FORMAT, **record, **(more if self.kind != "lesson" else {})}


Work: TypeAlias = dict[str, Attempt]


@contextmanager
def as_damage() -> Iterator[None]:
    """Anything may be in a handed-in file. The error completes a sentence that begins with it."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("is damaged, or is no notebook") from None


def records_in(notebook: Any, key: str = METADATA_KEY) -> Iterator[tuple[Any, Any]]:
    """Each stored record with its cell, in the order in which the cells were run."""
    for cell in sorted(notebook["cells"], key=lambda cell: cell.get("execution_count") or 0):
        for output in cell.get("outputs", []):
            if record := output.get("metadata", {}).get(key):
                if record["format"] > VERDICT_FORMAT:
                    raise InputError("comes from a newer edition of the course. Update yours")
                yield record, cell


def work_in(notebook: Any) -> Work:
    """The latest verdict on each exercise."""
    work: Work = {}
    for record, _ in records_in(notebook):
        for attempt in map(_attempt, [*record.get("other_drills", []), record]):
            work[attempt.key] = attempt.after(work.get(attempt.key, attempt))
    return work


def stored_verdicts(content: bytes) -> Work:
    """The same, from a file's bytes."""
    with as_damage():
        return work_in(json.loads(content))


def saved_in(files: Iterable[Path], unread: list[str] | None = None) -> Work:
    """The best of those notebooks. `unread` gets a sentence on each that cannot be used."""
    works, problems = [], [] if unread is None else unread
    for path in files:
        try:
            works.append(stored_verdicts(path.read_bytes()))
        except InputError as problem:
            problems.append(tr("{file} {problem}.", file=path.name, problem=problem))
        except OSError as error:
            problems.append(
                tr("{file} cannot be opened: {reason}.", file=path.name, reason=error.strerror)
            )
    return best_of(works)


def best_of(works: Iterable[Work]) -> Work:
    best: Work = {}
    for work in works:
        for key, new in work.items():
            pair = sorted([best.get(key, new), new], key=lambda each: STATUSES.index(each.status))
            best[key] = pair[1].after(pair[0])
    return best


def _attempt(record: Any) -> Attempt:
    name, status, told = record["name"], record["status"], dict(record.get("told", {}))
    mistakes, solved = tuple(record["mistakes"]), tuple(record.get("solved", ()))
    texts = (name, *mistakes, *solved, *told.values())
    if status not in STATUSES or not all(isinstance(text, str) for text in texts):
        raise ValueError(record)
    return Attempt(name, status, mistakes, str(record.get("kind", "lesson")), told, solved)
