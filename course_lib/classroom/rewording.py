"""The passages that suit only a notebook in JupyterLab, and what is said elsewhere instead."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from course_lib.language import ENGLISH, catalogue, current_language
from course_lib.locations import LOCALE

REWORDINGS = {
    "paper": {
        r"^\*Fewer Dimensions\*, .* \| .*|^Run the cells in order(?s:.*?)(?=^### )": "",
        r" When you come back[^.]*, click on this paragraph.*| Open this after the exercise\.": "",
        r" Run it(?:(?: as usual)?, and click | without opening it)[^.]*\.|, so run it(?=\.)": "",
        r" It is closed, but run it as usual\.| Add (?:cells and experiment|any of them to).*": "",
        r" Before you give the right answer, try a wrong one.*|^Run `cl.progress.*": "",
        r", or click on it and use the arrow keys| \(With a keyboard[^)]*\)": "",
        r"^For another problem, change the seed.*| `cl.practice` makes one from this lesson.*": "",
        r"^\*(?:Give a letter, as in|Define your function, and then write) .*\*$": "",
        r"This page is a \*notebook\*.* move on\. It": "The first cell",
        r"Run the next (?:hidden )?cell too\. It": "The next cell",
        r"(?<=cell is )closed|closed(?= cell)": "hidden",
        r"(?<=he )checker": "notebook's checker",
        r"Open the answer above": "Read that answer first",
        r"When you have tried the widget, run this cell to see": "A figure of",
        r"Run this cell for your own panel": "Your own panel",
    },
    "colab": {
        "Run → Run All Above Selected Cell": "Runtime → Run before",
        "`course start` returns to the last lesson that you worked on": "open your copy in Drive",
        ", so each widget shows as a still picture": "",
    },
}


def reworded(text: str, medium: str) -> str:
    if current_language() == ENGLISH:
        return rewritten(text, REWORDINGS[medium])
    for passage, instead in _translated_rewordings(current_language(), medium):
        text = text.replace(passage, instead)
    return text


def rewritten(text: str, rules: Mapping[str, str]) -> str:
    for pattern, instead in rules.items():
        text = re.sub(pattern, instead, text, flags=re.MULTILINE)
    return text


def paragraphs_in(medium: str, english: str) -> list[str]:
    return [each.strip("\n") for each in rewritten(english, REWORDINGS[medium]).split("\n\n")]


def new_paragraphs(english: str) -> Iterator[str]:
    """Those that a rewording makes, which need translations of their own."""
    old = {"", *(each.strip("\n") for each in english.split("\n\n"))}
    for medium in REWORDINGS:
        yield from (each for each in paragraphs_in(medium, english) if each not in old)


@cache
def _translated_rewordings(code: str, medium: str) -> list[tuple[str, str]]:
    """The rules fit only English. So each message that they change is replaced whole."""
    files = (path.relative_to(LOCALE / code) for path in sorted((LOCALE / code).glob("*/*.po")))
    names = [*(file.with_suffix("").as_posix() for file in files), "library"]
    found = []
    for english, translation in (pair for name in names for pair in catalogue(code, name).items()):
        if rewritten(english, REWORDINGS[medium]) != english:
            pairs = zip(english.split("\n\n"), translation.split("\n\n"), strict=True)
            words = catalogue(code, "rewordings") | dict(pairs)
            paragraphs = (words.get(each, each) for each in paragraphs_in(medium, english))
            found.append((translation, "\n\n".join(paragraphs)))
    return sorted(found, key=lambda pair: -len(pair[0]))
