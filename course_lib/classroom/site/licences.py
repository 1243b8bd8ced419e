"""The page that credits what the site bundles. The licences' texts come from their packages."""

import json
import re
from importlib.metadata import distribution
from pathlib import Path

from sphinx_revealjs.utils import get_revealjs_path

from course_lib.language import current_language
from course_lib.locations import ROOT

# The name of a text, and the installed package that holds it.
_PACKAGED = {
    "furo": "furo",
    "sphinx-basic-ng": "sphinx-basic-ng",
    "sphinx": "sphinx",
    "snowball": "snowballstemmer",
    "myst-nb": "myst-nb",
    "pygments": "pygments",
    "accessible-pygments": "accessible-pygments",
}

# What is bundled, its part in the site, its licence, and the name of that licence's text.
_BUNDLED = [
    ("MathJax", "draws the formulas. © The MathJax Consortium", "Apache 2.0", "apache-2.0"),
    (
        "mhchemParser, Speech Rule Engine and mj-context-menu",
        "are inside MathJax. © Martin Hensel (the first), and Volker Sorge",
        "Apache 2.0",
        "apache-2.0",
    ),
    ("reveal.js", "shows the slides", "MIT", "reveal"),
    ("Marked", "is inside reveal.js's window of notes", "MIT", "marked"),
    ("Furo", "is the pages' theme", "MIT", "furo"),
    (
        "Gumshoe, normalize.css, and icons from Feather, Tabler and Just the Docs",
        "are inside Furo. © Chris Ferdinandi, Nicolas Gallagher and Jonathan Neal, "
        "Cole Bemis, Paweł Kuna, and Patrick Marsceill",
        "MIT, in the same words as Furo's",
        "furo",
    ),
    ("sphinx-basic-ng", "lies beneath the theme", "MIT", "sphinx-basic-ng"),
    ("Sphinx", "supplies the search and other scripts", "BSD", "sphinx"),
    ("Snowball", "finds a word's stem, for the search", "BSD", "snowball"),
    ("MyST-NB", "styles the notebooks' cells", "BSD", "myst-nb"),
    ("Pygments", "colours the code", "BSD", "pygments"),
    ("Accessible Pygments", "supplies the light theme's colours", "BSD", "accessible-pygments"),
    ("WordNet", "supplies the definitions in lesson 17", "WordNet 3.0", "wordnet"),
]
_FONT = ("NanumGothic", "shows Hangul. © 2011 NHN Corporation", "SIL Open Font 1.1", "open-font")


def licences_page(checker: str) -> str:
    has_font = current_language() == "ko"
    rows = [
        f'| **{name}** {part} | <a href="_static/licences/{text}.txt">{licence}</a> |'
        for name, part, licence, text in _BUNDLED + [_FONT] * has_font
    ]
    page = [
        "# Licences",
        "This site carries the following work by other people.",
        "\n".join(["| Work | Its licence |", "|:--|:--|", *rows]),
        "The Python that checks answers in the page has "
        f'<a href="{checker}/LICENSES.txt">a list of its own</a>.',
        "[Data](data/README.md) credits each data set and the photograph, with their terms.",
        f"The site carries no {'other ' * has_font}font file. Its text is set in your own fonts, "
        "and a formula's letters are outlines inside MathJax.",
    ]
    return "\n\n".join(page) + "\n"


def licence_texts() -> dict[str, str]:
    return {name: _text_in(package) for name, package in _PACKAGED.items()} | {
        # MathJax's package leaves the text out, and it is the same for all who use it.
        "apache-2.0": _text_in("packaging", r"LICENSE\.APACHE"),
        "reveal": (get_revealjs_path() / "LICENSE").read_text(encoding="utf-8"),
        "marked": _marked(),
        "open-font": _open_font(),
        "wordnet": (ROOT / "data/wordnet-license.txt").read_text(encoding="utf-8"),
    }


def _text_in(package: str, name: str = "LICEN[CS]E|COPYING") -> str:
    files = distribution(package).files or []
    own = (file for file in files if file.parts[0].endswith("-info") and re.match(name, file.name))
    return next(own).read_text(encoding="utf-8")


def _open_font() -> str:
    """The font's package leaves this text out, and matplotlib has it for a font of its own."""
    place = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf/LICENSE_STIX")
    text = Path(str(place)).read_text(encoding="utf-8")
    return text[text.index("SIL OPEN FONT LICENSE Version 1.1") :]


def _marked() -> str:
    """reveal.js leaves this text out, and JupyterLab, which also bundles Marked, has it."""
    listed = distribution("jupyterlab").locate_file("jupyterlab/static/third-party-licenses.json")
    packages = json.loads(Path(str(listed)).read_bytes())["packages"]
    return str(next(each["extractedText"] for each in packages if each["name"] == "marked"))
