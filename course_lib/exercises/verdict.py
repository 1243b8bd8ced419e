"""What `check` returns, and how it shows itself in a notebook."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_lib.exercises.exercise import Exercise, Status
from course_lib.exercises.records import METADATA_KEY as METADATA_KEY
from course_lib.exercises.records import Attempt
from course_lib.language import tr, tr_later

_HEADLINES = {
    "blank": tr_later("Not tried yet."),
    "right": tr_later("Right."),
    "wrong": tr_later("Not quite."),
}
# A sign as well as a colour, for those who cannot tell the colours apart.
_LOOKS = {"blank": ("○", "128,128,128"), "right": ("✓", "0,158,115"), "wrong": ("✗", "213,94,0")}


@dataclass(frozen=True, repr=False)
class Verdict:
    """The checker's reply to one answer."""

    exercise: Exercise
    status: Status
    message: str
    mistake: str | None
    mistakes_so_far: tuple[str, ...]
    _attempts: tuple[Attempt, ...] = ()
    """This exercise's, and then the other drills', whose verdicts this one may have replaced."""

    def __repr__(self) -> str:
        return f"{tr(_HEADLINES[self.status])} {self.message}"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        sign, color, headline = self._look()
        style = f"border-left:6px solid rgb({color});background-color:rgba({color},0.12)"
        markdown = (
            f'<div style="{style};padding:12px 12px 6px;margin-bottom:6px">\n\n'
            f"**{sign} {headline}** {self.message}\n\n</div>"
        )
        if self.exercise.hint:
            markdown += folded(tr("Hint"), self.exercise.hint)
        if self.exercise.worked:
            markdown += folded(tr("Solution"), code_block(self.exercise.worked.strip(), "python"))
        return {"text/markdown": markdown, "text/plain": repr(self)}, self._metadata()

    def _look(self) -> tuple[str, str, str]:
        return *_LOOKS[self.status], tr(_HEADLINES[self.status])

    def _metadata(self) -> dict[str, Any]:
        alone = Attempt(self.exercise.name, self.status, self.mistakes_so_far)
        record, *others = (attempt.as_record() for attempt in self._attempts or [alone])
        return {METADATA_KEY: record | ({"other_drills": others} if others else {})}


def code_block(text: str, language: str = "text") -> str:
    """Text in a fence that nothing inside it can close, so that it is shown as typed."""
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def sketch(value: object, name: str = "") -> str:
    """A short view of a value, aligned to follow `name = ` if a name is given."""
    if isinstance(value, np.ndarray) and value.ndim:
        prefix = f"{name} = " if name else ""
        # This also sets aside any formatter of the notebook's, which might hide the difference.
        with np.printoptions(precision=4, suppress=True, threshold=60, edgeitems=2, linewidth=90):
            body = np.array2string(value, prefix=prefix)
        return f"{body}   shape {value.shape}"
    if isinstance(value, float):
        return f"{value:.7g}"
    text = repr(value) if isinstance(value, str) else str(value)
    start = "\n" if name and "\n" in text else ""
    return start + (text if len(text) <= 1500 else f"{text[:1500]}…")


def folded(title: str, body: str) -> str:
    return f"\n\n<details><summary>{title}</summary>\n\n{body}\n\n</details>"
