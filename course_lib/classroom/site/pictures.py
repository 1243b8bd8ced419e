"""Drawing a figure again, smaller, where its slide has no room to enlarge it for the back row."""

import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from io import BytesIO
from itertools import pairwise
from math import ceil
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from PIL import Image

from course_lib.classroom.lessons import Lesson
from course_lib.classroom.site.slides import REDRAWN, Part, Slide, slides_of
from course_lib.figures.output import SCREEN_DPI, SHARPNESS
from course_lib.language import width_of

ENLARGED = 1.5  # a figure's smallest type, 12px, comes to 18px

# From deck.css, in pixels: the room below a title, and for each kind of words the letters in a
# line of a wide font, a line's height, and the space around the lines.
ROOM = (1284, 613)
_WORDS = {"text": (88, 33, 6), "point": (85, 33, 16), "ask": (102, 28, 14), "output": (85, 36, 6)}
_FORMULA = 125

Size = list[float]  # a width and a height, in inches
_EDGES, _SPARE = 0.12, 0.03  # the white that a picture adds to its figure, and room for rounding


@contextmanager
def redrawn_for_slides(lesson: Lesson) -> Iterator[None]:
    """Run the lesson within this, and each figure that needs it gains a form for its slide."""
    misfits = dict(pair for slide in slides_of(lesson) for pair in _misfits(slide))
    notebook, cells = lesson.notebook, []
    call = f"__import__('importlib').import_module('{__name__}').redraw"
    for cell in notebook.cells:
        if sizes := next(filter(None, map(misfits.get, _pictures(cell))), None):
            source = f"{call}({cell.source!r}, *{sizes}, globals())"
            cells.append(new_code_cell(source, metadata={"extra": True}))
        cells.append(cell)
    notebook.cells = cells
    yield
    for extra, cell in pairwise(notebook.cells):
        if "extra" in extra.metadata:
            cell.metadata[REDRAWN] = _pictures(extra)
    notebook.cells = [cell for cell in notebook.cells if "extra" not in cell.metadata]


def redraw(source: str, drawn: Size, room: Size, names: dict[str, Any]) -> None:
    """In the kernel: run a cell with its figures cut to the room, and put its names back."""
    # A generator must give the same numbers again, when the cell itself runs.
    before = {k: deepcopy(v) if isinstance(v, np.random.Generator) else v for k, v in names.items()}
    new_figure = plt.figure

    def smaller(*arguments: Any, **options: Any) -> Figure:
        figure = new_figure(*arguments, **options)
        # A legend may widen the picture, and equal scales may leave some of the figure unused.
        added = np.maximum(np.subtract(drawn, figure.get_size_inches()), _EDGES)
        fitted = np.subtract(room, added + _SPARE)
        figure.set_size_inches(*np.where(np.greater(drawn, room), fitted, figure.get_size_inches()))
        return figure

    plt.figure = smaller
    try:
        exec(source, names)
    finally:
        plt.figure = new_figure
        names.update(before)


def _pictures(cell: NotebookNode) -> list[str]:
    forms = (output.get("data", {}).get("text/html", "") for output in cell.get("outputs", []))
    return [html for html in forms if html.startswith("<img ")]


def _misfits(slide: Slide) -> Iterator[tuple[str, tuple[Size, Size]]]:
    """Each picture that is too large, with its size and its room."""
    pictures = [part.content for part in slide.parts if part.content.startswith("<img ")]
    words = sum(_height(part) for part in slide.parts if part.content not in pictures)
    for html in pictures:
        pixels = Image.open(BytesIO(b64decode(re.findall(r'base64,([^"]+)', html)[0]))).size
        drawn = np.divide(pixels, SHARPNESS * SCREEN_DPI)
        room = np.divide([ROOM[0], (ROOM[1] - words) / len(pictures)], ENLARGED * SCREEN_DPI)
        if (drawn > room).any():
            yield html, (drawn.tolist(), room.tolist())


def _height(part: Part) -> int:
    if part.content.startswith("$$"):
        return _FORMULA
    letters, line, around = _WORDS.get(part.kind, _WORDS["output"])
    lines = re.sub(r"<[^>]+>|\\[a-z]+|[*${}]", "", part.content).splitlines()
    return around + line * sum(ceil(width_of(text) / letters) for text in lines)
