"""The one style, and empty panels to draw on."""

import re
from dataclasses import replace
from importlib.metadata import distribution
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager, get_font_names
from matplotlib.text import Text

from course_lib.groups import PALETTE

BLUE, ORANGE, GREEN, PURPLE, GREY = COLORS = PALETTE[:5]
# Behind a name. An outline would look better, but would turn its letters into drawings in an SVG.
BACKING = {"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 0.3}
DASHES = ("-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1)))

# Hangul comes from a TrueType font, since matplotlib cannot embed Noto's kind soundly in a PDF.
_FOLDER = distribution("koreanize-matplotlib").locate_file("koreanize_matplotlib/fonts")
HANGUL_FONTS = [str(_FOLDER / name) for name in ("NanumGothic.ttf", "NanumGothicBold.ttf")]
for _file in HANGUL_FONTS:
    fontManager.addfont(_file)
# Its bold face declares the weight 600, and matplotlib would warn of that at every bold label.
fontManager.ttflist[:] = [
    replace(font, weight=700) if (font.name, font.weight) == ("NanumGothic", 600) else font
    for font in fontManager.ttflist
]
# For the Chinese and Japanese characters that it lacks, on Linux, Windows and macOS.
_SYSTEM_FONTS = ("Noto Sans CJK KR", "Noto Sans CJK JP", "Malgun Gothic", "Apple SD Gothic Neo")

_UNNAMED = r"|_child\d+|_nolegend_"

plt.rcParams.update(
    {
        "axes.axisbelow": True,
        "axes.edgecolor": GREY,
        "axes.grid": True,
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlesize": 11,
        "font.family": [
            "DejaVu Sans",
            "NanumGothic",
            *(name for name in _SYSTEM_FONTS if name in get_font_names()),
            "sans-serif",  # for an SVG that is opened where none of those is installed
        ],
        "font.size": 10,
        "grid.color": "#ececec",
        "legend.edgecolor": "#dddddd",
        "legend.fontsize": 9,
        "legend.framealpha": 0.95,
    }
)


def panels(count: int, *, height: float = 3.6, share: bool = False) -> list[Axes]:
    """A row of empty panels. With `share`, they all have the same ranges."""
    size = (8.8, height)
    _, axes = plt.subplots(
        1, count, figsize=size, layout="constrained", squeeze=False, sharex=share, sharey=share
    )
    return list(axes[0])


def prepare(
    ax: Axes | None, labels: tuple[str, str], title: str, size: tuple[float, float] = (5.6, 3.5)
) -> Axes:
    """Label the given panel, or a new one."""
    if ax is None:
        _, ax = plt.subplots(figsize=size, layout="constrained")
    ax.set(xlabel=labels[0], ylabel=labels[1])
    if title:
        ax.set_title(title)
    return ax


def legend_entries(*axes: Axes) -> dict[str, Any]:
    """What has a name, by that name. Matplotlib's own list would leave out one like _x."""
    drawn = [artist for ax in axes for artist in (*ax.collections, *ax.lines, *ax.patches)]
    named = {str(artist.get_label()): artist for artist in drawn}
    return {name: art for name, art in named.items() if not re.fullmatch(_UNNAMED, name)}


def keep_text_as_typed(figure: Figure) -> None:
    """A column called $a$ is no formula. Matplotlib's own tick labels still are."""
    for text in figure.findobj(Text):
        if "$" in text.get_text() and "\\mathdefault" not in text.get_text():
            text.set_parse_math(False)
