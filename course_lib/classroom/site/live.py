"""Turning a run's widgets into HTML that works with no kernel."""

import json
import re
from collections.abc import Iterator
from typing import Any

from nbformat import NotebookNode

from course_lib.classroom.lessons import WIDGET_VIEW, is_stand_in
from course_lib.language import tr, tr_later

WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
NEEDS_KERNEL = tr_later(
    "This control runs Python, so here it is a still. Open the notebook to use it."
)


def embed_widgets(notebook: NotebookNode) -> None:
    """Replace each widget's view by its own script and traits, which live.js brings to life."""
    models = notebook.metadata.pop("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    for cell in notebook.cells:
        for output in list(cell.get("outputs", [])):
            if is_stand_in(output):
                cell.outputs.remove(output)
            elif view := output.get("data", {}).pop(WIDGET_VIEW, None):
                state = models[view["model_id"]]["state"]
                html = _live(state) if "_esm" in state else _still(state, models)
                output.data["text/html"] = html


def _live(state: dict[str, Any]) -> str:
    own = ("_esm", "_css", "_scene")
    traits = {k: v for k, v in state.items() if k in own or not k.startswith(("_", "layout"))}
    payload = json.dumps(traits, separators=(",", ":")).replace("<", "\\u003c")
    return f'<div class="fd-live"><script type="application/json">{payload}</script></div>'


def _still(state: dict[str, Any], models: dict[str, Any]) -> str:
    pictures = "".join(_pictures(state, models))
    return f'<div class="fd-still"><p><em>{tr(NEEDS_KERNEL)}</em></p>{pictures}</div>'


def _pictures(state: dict[str, Any], models: dict[str, Any]) -> Iterator[str]:
    shown = [output.get("data", {}).get("text/html") for output in state.get("outputs", [])]
    for html in [state.get("value"), *shown]:
        yield from re.findall("<img [^>]+>", str(html))
    for child in state.get("children", []):
        yield from _pictures(models[child.removeprefix("IPY_MODEL_")]["state"], models)
