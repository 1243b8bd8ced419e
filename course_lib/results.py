"""How a result shows itself: a short table, then its cautions."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from html import escape

from course_lib.inputs import Array
from course_lib.language import tr, width_of

MOST_ROWS = 10


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Result(ABC):
    """What a method returns. `cautions` says why a valid result may still mislead."""

    cautions: tuple[str, ...] = ()

    @abstractmethod
    def _summary(self) -> tuple[str, list[list[str]]]:
        """A title, and a table whose first row is its header."""

    def _short_summary(self) -> tuple[str, list[list[str]], list[str]]:
        title, rows = self._summary()
        hidden = len(rows) - 1 - MOST_ROWS
        notes = [tr("… and {hidden} more.", hidden=hidden)] if hidden > 0 else []
        notes += [tr("Caution: {caution}", caution=caution) for caution in self.cautions]
        return title, rows[: MOST_ROWS + 1], notes

    def __repr__(self) -> str:
        title, rows, notes = self._short_summary()
        widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(_to_the_right, row, widths)) for row in rows]
        return "\n".join([title, *lines, *notes])

    def _repr_html_(self) -> str:
        title, (header, *rows), notes = self._short_summary()

        def tagged(tag: str, texts: list[str]) -> str:
            return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)

        body = "".join(f"<tr>{tagged('td', row)}</tr>" for row in rows)
        return (
            f'<div class="mathjax_ignore">{tagged("p", [title])}<table style="margin-left:0">'
            f"<thead><tr>{tagged('th', header)}</tr></thead><tbody>{body}</tbody></table>"
            f"{tagged('p', notes)}</div>"
        )


def _to_the_right(text: str, width: int) -> str:
    return " " * (width - width_of(text)) + text


def share_table(name: str, values: Array, shares: Array) -> list[list[str]]:
    """A header, and a row for each component: its value, its share and the running total."""
    columns = enumerate(zip(values, shares, shares.cumsum(), strict=True), start=1)
    return [[tr("component"), name, tr("share"), tr("cumulative")]] + [
        [f"PC{number}", f"{value:.4g}", f"{share:.1%}", f"{total:.1%}"]
        for number, (value, share, total) in columns
    ]
