"""What stands in for a widget that has no kernel behind it: a picture, and how to wake it."""

import json
import sys
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any, NoReturn

from IPython import get_ipython
from IPython.display import display

from course_lib.language import ENGLISH, current_language, tr, tr_later
from course_lib.locations import STILLS

PLACEHOLDER = tr_later("Interactive (run this cell to use it): ")
STAND_IN = "fd-asleep"
HOW_TO_WAKE = tr_later(
    "To wake it, click on its cell, choose Run → Run All Above Selected Cell from the menu, and "
    "then press Shift+Enter."
)

# JupyterLab gives a widget a panel, and marks it as below if all it holds is "model not found".
_ERROR, _OUTPUT = ".jp-OutputArea-output.jupyter-widgets", ".jp-OutputArea-child"
# Within JupyterLab, :has() goes only to a fixed depth, or the page is restyled at any change.
_STYLE = f"""
{_OUTPUT}:has(> .lm-Panel:not({_ERROR}), > {_ERROR} > *) + {_OUTPUT}:has(> * > .{STAND_IN}),
{_OUTPUT}:has(> {_ERROR}):not(:has(> {_ERROR} > *)):has(+ * > * > .{STAND_IN}),
.{STAND_IN}:not({_OUTPUT} *):is(:has(.jupyter-widgets, .fd-widget) *) {{ display: none; }}
{_ERROR}:not(:has(*)) {{ visibility: hidden; }}
{_ERROR}:not(:has(*))::before"""


class WithStandIn:
    """Shows the widget, and beneath it a stand-in that is hidden for as long as it is awake."""

    def __deepcopy__(self, memo: object) -> NoReturn:
        raise NotImplementedError("A widget cannot be copied.")  # ipywidgets 7 would try

    def _ipython_display_(self: Any) -> None:
        bundle = self._repr_mimebundle_()
        display(bundle[0] if isinstance(bundle, tuple) else bundle, raw=True)
        if "google.colab" in sys.modules:  # the stand-in's style and advice are for JupyterLab
            return
        request = getattr(get_ipython(), "parent_header", {})  # only a kernel has one
        cell = request.get("content", {}).get("code", "")
        display(stand_in(cell, repr(self).removeprefix(tr(PLACEHOLDER))), raw=True)


def still_of(cell: str) -> Path:
    """A lesson's picture is filed under its cell's code, so a cell that was changed has none."""
    folder = STILLS if current_language() == ENGLISH else STILLS / current_language()
    return folder / f"{sha256(cell.strip().encode()).hexdigest()[:8]}.png"


def stand_in(cell: str, summary: str) -> dict[str, str]:
    picture, line, for_print = "", tr("This widget is asleep."), {}
    if (still := still_of(cell)).is_file():
        for_print = {
            "image/png": b64encode(still.read_bytes()).decode()
        }  # LaTeX and Word take this
        source = f"data:image/png;base64,{for_print['image/png']}"
        alt = escape(tr("A still of the widget: {summary}", summary=summary))
        picture = f'<img alt="{alt}" width="720" style="max-width:100%" src="{source}">'
        line = tr("This is a still picture of a widget.")
    html = f'<div class="{STAND_IN}"><p><b>{line}</b> {tr(HOW_TO_WAKE)}</p>{picture}</div>'
    return {"text/html": f"{html}<style>{_style()}</style>", "text/plain": "", **for_print}


def _style() -> str:
    asleep = tr("This control is asleep.")
    content = json.dumps(f"{asleep} {tr(HOW_TO_WAKE)}", ensure_ascii=False)
    return f"{_STYLE} {{\n  content: {content}; display: block; visibility: visible;\n}}"
