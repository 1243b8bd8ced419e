"""What a cell printed or drew, as it goes on the page."""

import re
from base64 import b64decode
from hashlib import sha256
from html import unescape
from pathlib import Path

import numpy as np
from nbformat import NotebookNode
from PIL import Image

from course_lib.classroom.book.markup import as_typst, call, on_paper, raw
from course_lib.classroom.lessons import is_stand_in
from course_lib.exercises.verdict import code_block
from course_lib.language import tr
from course_lib.widgets.stills import PLACEHOLDER


def is_picture(output: NotebookNode) -> bool:
    return "image/png" in output.get("data", {})


def printed(output: NotebookNode, folder: Path) -> str:
    """Its richest form that paper can show. A picture is written to the folder."""
    data = output.get("data", {})
    if is_picture(output):
        png = b64decode(data["image/png"])
        name = f"{sha256(png).hexdigest()}.png"
        (folder / name).write_bytes(png)
        if is_stand_in(output):
            alt = unescape(re.findall('alt="(.*?)"', data["text/html"])[0])
            return call("still", name, alt, *_cuts(folder / name))
        shown = output.metadata["image/png"]
        return call("picture", name, shown["alt"], shown["width"])
    if "text/latex" in data:
        return call("result", body=f"${data['text/latex']}$")
    if "text/markdown" in data:
        return on_paper(data["text/markdown"])
    if "<table" in data.get("text/html", ""):
        return call("frame", body=raw(as_typst(data["text/html"], "html")))
    text = output.get("text") or data.get("text/plain", "")
    is_silent = not text.strip() or text.startswith(tr(PLACEHOLDER))
    return "" if is_silent else call("result", body=code_block(text.rstrip()))


def _cuts(still: Path) -> list[float]:
    """A tall one would be too small on one page, so it is cut at a blank row near its middle."""
    with Image.open(still) as image:
        light = np.asarray(image.convert("L")).mean(axis=1)
    start, end = len(light) * 2 // 5, len(light) * 3 // 5
    middle = (start + int(light[start:end].argmax())) / len(light)
    return [0, middle, 1] if image.height > 1.6 * image.width else [0, 1]
