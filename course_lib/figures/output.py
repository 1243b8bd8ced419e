"""A finished figure: showing it with its alt text, and saving it for a paper."""

import logging
from base64 import b64encode
from html import escape
from io import BytesIO
from os import PathLike
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

from course_lib.figures.canvas import keep_text_as_typed
from course_lib.figures.layout import laid_out
from course_lib.inputs import InputError
from course_lib.language import tr

FORMATS = ("pdf", "svg", "png")
SCREEN_DPI, PRINT_DPI = 96, 300
SHARPNESS = 1.5  # pixels drawn for each one shown

# It reports each unneeded table that it leaves out of the Korean font.
logging.getLogger("fontTools.subset").setLevel(logging.ERROR)


def show(alt: str, *, save: str | PathLike[str] | None = None) -> None:
    """Show the current figure and close it. `alt` states its message, for screen readers.

    `save="figure.pdf"` also writes it as a PDF, an SVG or a 300 dpi PNG, in place of any file of
    that name. `plt.savefig` works only before this call.
    """
    figure = take_figure()
    png, width = _for_screen(figure)
    # JupyterLab shows alt text only from HTML, and LaTeX and Word take only a plain image.
    forms = {
        "text/html": _tag(png, width, alt),
        "image/png": png,
        "text/plain": tr("Figure: {alt}", alt=alt),
    }
    display(forms, raw=True, metadata={"image/png": {"alt": alt, "width": width}})
    if save is not None:
        _save(figure, alt, save)


def take_figure() -> Figure:
    """Close the current figure, which can still be written afterwards."""
    if not plt.get_fignums():
        raise InputError("There is no figure to show. Draw one first, in the same cell.")
    figure = plt.gcf()
    keep_text_as_typed(figure)
    plt.close(figure)
    return figure


def as_html(figure: Figure, alt: str) -> str:
    return _tag(*_for_screen(figure), alt)


def for_print(figure: Figure, alt: str, kind: str) -> bytes:
    """With its letters kept as text, since journals refuse matplotlib's usual Type 3 fonts."""
    file = BytesIO()
    with plt.rc_context({"pdf.fonttype": 42, "svg.fonttype": "none"}):
        figure.savefig(
            file,
            format=kind,
            dpi=PRINT_DPI,
            facecolor="white",
            bbox_inches="tight",
            metadata={"Title": alt},
        )
    return file.getvalue()


def _save(figure: Figure, alt: str, place: object) -> None:
    path = Path(place if isinstance(place, str | PathLike) else "").expanduser()
    if (kind := path.suffix[1:].lower()) not in FORMATS:
        raise InputError(
            "save must be a name that ends in .pdf, .svg or .png, not {place!r}.", place=place
        )
    try:
        path.write_bytes(for_print(figure, alt, kind))
    except OSError as error:
        raise InputError(
            "Cannot save {path!r}: {cause}. Check that its folder exists, and that no other "
            "program has the file open.",
            path=str(path),
            cause=error.strerror,
        ) from None


def _for_screen(figure: Figure) -> tuple[str, int]:
    """A PNG in base 64, and the width to show it at."""
    canvas, dpi, file = FigureCanvasAgg(figure), SCREEN_DPI * SHARPNESS, BytesIO()
    figure.set_dpi(dpi)
    with laid_out(figure) as is_placed:
        # "tight" would draw the whole figure once more, to find this same box.
        box = figure.get_tightbbox().padded(0.1) if is_placed else "tight"
        figure.savefig(BytesIO(), format="rgba", dpi=dpi, facecolor="white", bbox_inches=box)
    picture = _in_few_colours(np.asarray(canvas.buffer_rgba()))  # type: ignore[no-untyped-call]
    picture.save(file, "png", dpi=(dpi, dpi))
    return b64encode(file.getvalue()).decode(), round(picture.width / SHARPNESS)


def _in_few_colours(rgba: NDArray[np.uint8]) -> Image.Image:
    """256 colours take a third of the room, and a notebook holds each picture twice."""
    pixels = rgba.view(np.uint32).ravel()
    starts = np.flatnonzero(np.r_[True, pixels[1:] != pixels[:-1]])  # of each run of one colour
    colours, which = np.unique(pixels[starts], return_inverse=True)
    swatch = Image.fromarray(colours.view(np.uint8).reshape(1, -1, 4)).convert("RGB")
    swatch = swatch.quantize(256, Image.Quantize.MAXCOVERAGE)
    numbers = np.asarray(swatch)[0, which].repeat(np.diff(starts, append=len(pixels)))
    picture = Image.fromarray(numbers.reshape(rgba.shape[:2]))
    picture.putpalette(swatch.getpalette() or [])
    return picture


def _tag(png: str, width: int, alt: str) -> str:
    source = f"data:image/png;base64,{png}"
    return f'<img alt="{escape(alt)}" width="{width}" style="max-width:100%" src="{source}">'
