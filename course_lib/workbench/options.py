"""The form for `read_table`'s options. It takes a value as a message prints it, or bare."""

import ast
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import ipywidgets as widgets

from course_lib.inputs import InputError
from course_lib.language import ENGLISH, current_language, tr, tr_later
from course_lib.tables.reading.numbers import as_marks
from course_lib.workbench.controls import compact, fold_of, row_of

EXAMPLES = {
    "sep": tr_later("; or tab"),
    "decimal": tr_later(". or ,"),
    "thousands": tr_later(", or ."),
    "encoding": "cp949",
    "header": tr_later("0 or None"),
    "missing": "-999; n.d.",
}
_LIST_OR_MARK = re.compile(r"\s*(?:missing=)?(?:\[(.*?)\]\.?(?=\s*(?:[;,\[]|$))|([^;]+))")
_OPTION = re.compile(rf"\b({'|'.join(EXAMPLES)}|sheet|keep_summaries)\b", re.ASCII)


def suggests_an_option(message: str) -> bool:
    """English says "pass". In another language, the option's English name stands out."""
    is_named = current_language() != ENGLISH and _OPTION.search(message)
    return bool(is_named) or "pass " in message.lower()


class ReadingOptions:
    """A control for each option. An empty box leaves it to be guessed."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.boxes = {
            name: compact(
                widgets.Text, name, "180px", placeholder=tr(hint), continuous_update=False
            )
            for name, hint in EXAMPLES.items()
        }
        self.sheet = compact(widgets.Dropdown, tr("Sheet"), options=[(tr("(guess)"), None)])
        self.transpose = compact(
            widgets.Checkbox, tr("Transpose: a column is a sample"), indent=False
        )
        self.summaries = compact(widgets.Checkbox, "keep_summaries", indent=False)
        self.usual = compact(
            widgets.Checkbox, tr("NA, ? and the like are missing too"), indent=False
        )
        self.usual.value = True
        folded = [*self.boxes.values(), self.usual, self.summaries]
        for control in (*folded, self.sheet, self.transpose):
            control.observe(lambda _: changed(), "value")
        self.fold = fold_of(tr("Reading options"), row_of(*folded))
        self.offer([])

    def offer(self, sheets: list[str], wanted: object = None) -> None:
        """Fill the menu of sheets. One that is not there stays chosen, for the reader to refuse."""
        if str(wanted) not in sheets or isinstance(wanted, int):
            wanted = {str(place): name for place, name in enumerate(sheets)}.get(
                str(wanted), wanted
            )
        names = [*sheets, *([] if wanted is None or wanted in sheets else [wanted])]
        self.sheet.options = [(tr("(guess)"), None), *((str(name), name) for name in names)]
        self.sheet.value = wanted
        self.sheet.layout.display = None if len(sheets) > 1 or wanted is not None else "none"

    def show(self, options: dict[str, Any]) -> None:
        if unknown := set(options) - {
            *EXAMPLES,
            "sheet",
            "transpose",
            "keep_summaries",
            "also_missing",
        }:
            raise InputError("There is no reading option {name!r}.", name=min(unknown))
        self.offer([], options.get("sheet"))
        self.transpose.value = bool(options.get("transpose"))
        self.summaries.value = bool(options.get("keep_summaries"))
        self.usual.value = options.get("missing") is None
        for name, box in self.boxes.items():
            value = options.get(name, "")
            box.value = (
                "" if value is None and name != "header" else str(value).replace("\t", "tab")
            )
        marks = [*as_marks(options.get("missing")), *as_marks(options.get("also_missing"))]
        plain = "; ".join(marks)
        self.boxes["missing"].value = plain if _marks(plain) == marks else repr(marks)

    def values(self) -> dict[str, Any]:
        typed = {name: box.value.removeprefix(f"{name}=") for name, box in self.boxes.items()}
        options: dict[str, Any] = {name: _unquoted(text) for name, text in typed.items() if text}
        if options.get("sep") in ("tab", "\\t"):
            options["sep"] = "\t"
        if header := options.pop("header", "").strip():
            words: dict[str, Any] = {"none": None, "false": None, "true": True}
            options["header"] = (
                int(header) if header.isdecimal() else words.get(header.lower(), header)
            )
        if options.pop("missing", "") or not self.usual.value:
            options["also_missing" if self.usual.value else "missing"] = _marks(typed["missing"])
        options |= {} if self.sheet.value is None else {"sheet": self.sheet.value}
        switches = {"transpose": self.transpose, "keep_summaries": self.summaries}
        return options | {name: True for name, switch in switches.items() if switch.value}


def _unquoted(text: str) -> str:
    return re.sub(r"""^\s*(['"])(.*)\1[\s.]*$""", r"\2", text if text.isspace() else text.strip())


def _marks(typed: str) -> list[str]:
    """From Python lists and bare marks, with semicolons between them."""
    marks: list[str] = []
    for listed, bare in _LIST_OR_MARK.findall(typed):
        with suppress(ValueError, SyntaxError):
            marks, listed = marks + as_marks(ast.literal_eval(f"[{listed}]")), ""
        marks += [_unquoted(mark) for mark in (listed + bare).split(", ") if mark.strip(" ,")]
    return marks
