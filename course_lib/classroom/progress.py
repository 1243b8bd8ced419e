"""`progress`: the course as a picture of what is done, and the next thing to do."""

from collections import Counter
from dataclasses import dataclass
from html import escape
from os import PathLike
from pathlib import Path
from textwrap import fill

from course_lib.classroom.lessons import FIRST_OF_PART_TWO, PARTS, Lesson, all_lessons
from course_lib.exercises.drills import lesson_of
from course_lib.exercises.history import work_done
from course_lib.exercises.records import Attempt, Work
from course_lib.exercises.slips import explanation_of
from course_lib.inputs import InputError
from course_lib.language import padded, tr, tr_later, width_of

MOST_SLIPS = 3
# A sign as well as a colour, for those who cannot tell the colours apart.
_LOOKS = {
    tr_later("done"): ("✓", "background-color:#00815e;color:white"),
    tr_later("tried"): ("✗", "background-color:#c65300;color:white"),
    tr_later("untouched"): ("○", "background-color:rgba(128,128,128,0.18)"),
}


def progress(folder: str | PathLike[str] = ".") -> "Progress":
    """What is done, tried and untouched in that folder's saved notebooks, and what to do next."""
    path, unread = Path(folder).expanduser(), list[str]()
    if not path.is_dir():
        raise InputError(
            "There is no folder {name!r}. Name the one that holds your lessons.", name=str(folder)
        )
    work = work_done(path, unread)
    if not (work or any(path.glob("*.ipynb"))):
        raise InputError(
            "There is no notebook in {name!r}. Name the folder of your lessons.", name=str(folder)
        )
    return Progress(all_lessons(), work, unread, path)


@dataclass(frozen=True, repr=False)
class Progress:
    """It shows itself as a picture in a notebook, and as text elsewhere."""

    _lessons: list[Lesson]
    _work: Work
    _unread: list[str]
    _folder: Path

    @property
    def states(self) -> dict[str, dict[str, str]]:
        """For each lesson's number, each exercise as "done", "tried" or "untouched"."""
        return {
            lesson.number: {name: _state(self._work.get(name)) for _, name in lesson.exercises}
            for lesson in self._lessons
        }

    @property
    def slips(self) -> list[tuple[str, int, str]]:
        """The commonest mistakes: each name, in how many exercises it was made, and its advice."""
        made = Counter(slip for each in self._work.values() for slip in each.mistakes)
        where = {slip: each for each in self._work.values() for slip in each.mistakes}
        return [
            (slip, n, explanation_of(where[slip], slip)) for slip, n in made.most_common(MOST_SLIPS)
        ]

    @property
    def next(self) -> str:
        """One sentence on what to do now."""
        return self._next()[1]

    def _next(self) -> tuple[Lesson | None, str]:
        """A wrong answer first. Then on from the furthest lesson, as some may be skipped."""
        states = self.states
        begun = [i for i, each in enumerate(states.values()) if set(each.values()) != {"untouched"}]
        furthest = max(begun, default=0)
        onwards = self._lessons[furthest:] + self._lessons[:furthest]
        onwards.sort(key=lambda lesson: lesson.part != self._lessons[furthest].part)
        for wanted, advice, lessons in [
            ("tried", tr_later("Put right “{exercise}”, in {lesson}."), self._lessons),
            ("untouched", tr_later("Go on to “{exercise}”, in {lesson}."), onwards),
        ]:
            for lesson in lessons:
                for heading, name in lesson.exercises:
                    if states[lesson.number][name] == wanted:
                        return lesson, tr(advice, exercise=heading, lesson=lesson.title)
        return None, tr(
            "Every exercise is done. cl.practice() draws new problems from your mistakes."
        )

    def _solved(self) -> Counter[str]:
        drills = (each for each in self._work.values() if each.kind == "drill")
        return Counter(lesson_of(each.name) for each in drills for _ in each.solved)

    def _headline(self) -> str:
        counts = Counter(state for each in self.states.values() for state in each.values())
        return ", ".join(
            f"{sign} {counts[state]} {tr(state)}" for state, (sign, _) in _LOOKS.items()
        )

    def _slip_lines(self) -> list[str]:
        return [
            tr("{slip}, in {n} exercise{s}: {why}", slip=slip, n=n, s="s" * (n > 1), why=why)
            for slip, n, why in self.slips
        ]

    def __repr__(self) -> str:
        lines = [f"{tr('Exercises')}: {self._headline()}", ""]
        solved, states = self._solved(), self.states
        width = max(width_of(lesson.title) for lesson in self._lessons)
        for lesson in self._lessons:
            lines += ["", tr(PARTS[2])] * (lesson.number == FIRST_OF_PART_TWO)
            signs = " ".join(_LOOKS[state][0] for state in states[lesson.number].values())
            drills = tr("drills solved: {n}", n=n) if (n := solved[lesson.number]) else ""
            lines.append(f"{padded(lesson.title, width)}  {signs:13}{drills}".rstrip())
        if slips := self._slip_lines():
            lines += ["", f"{tr('Your commonest slips')}:"]
            lines += [
                fill(line, 96, initial_indent="  ", subsequent_indent="    ") for line in slips
            ]
        return "\n".join([*lines, "", f"{tr('Next')}: {self.next}", *self._unread])

    def _repr_html_(self) -> str:
        from course_lib.classroom.markup import MARKDOWN  # slow to import

        solved, states, rows = self._solved(), self.states, []
        for lesson in self._lessons:
            if lesson.number == FIRST_OF_PART_TWO:
                rows.append(f'<th colspan="3" style="text-align:left">{tr(PARTS[2])}</th>')
            tiles = "".join(
                _tile(states[lesson.number][name], title) for title, name in lesson.exercises
            )
            cells = (self._link(lesson, lesson.title), tiles, solved[lesson.number] or "")
            rows.append("".join(f'<td style="text-align:left">{cell}</td>' for cell in cells))
        head = "".join(
            f'<th style="text-align:left">{text}</th>'
            for text in (tr("Lesson"), tr("Exercises"), tr("Drills solved"))
        )
        slips = "".join(f"<li>{MARKDOWN.renderInline(line)}</li>" for line in self._slip_lines())
        return (
            f'<div class="mathjax_ignore"><p><b>{tr("Next")}:</b> {self._link(*self._next())}</p>'
            f'<p>{self._headline()}</p><table style="margin-left:0"><thead><tr>{head}</tr></thead>'
            f"<tbody>{''.join(f'<tr>{row}</tr>' for row in rows)}</tbody></table>"
            + (f"<p><b>{tr('Your commonest slips')}</b></p><ul>{slips}</ul>" if slips else "")
            + "".join(f"<p>{escape(line)}</p>" for line in self._unread)
            + f"<p><small>{tr('Another lesson counts as it was last saved.')}</small></p></div>"
        )

    def _link(self, lesson: Lesson | None, text: str) -> str:
        if lesson is None or self._folder.is_absolute():
            return escape(text)
        target = (self._folder / lesson.file).as_posix()
        return f'<a href="{escape(target)}">{escape(text)}</a>'


def _state(attempt: Attempt | None) -> str:
    if attempt is None or not attempt.was_tried:
        return "untouched"
    return "done" if attempt.status == "right" else "tried"


def _tile(state: str, title: str) -> str:
    sign, colors = _LOOKS[state]
    box = "display:inline-block;width:26px;line-height:24px;margin-right:3px;text-align:center"
    return f'<span title="{escape(title)}: {tr(state)}" style="{box};{colors}">{sign}</span>'
