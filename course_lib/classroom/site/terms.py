"""Marking where a lesson explains each key term, for the glossary's links and for the search."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

from nbformat import NotebookNode

from course_lib.classroom.lessons import Lesson, all_lessons
from course_lib.language import ENGLISH, current_language

_FINAL_S = 19  # how far Unicode puts a Korean syllable that ends in ㅅ from the one that does not


def key_terms(lesson: Lesson) -> list[tuple[str, str, str]]:
    """Each term, its name in the other language, and its meaning."""
    tables = (cell.source.splitlines()[2:] for cell in lesson.cells_with("key-terms"))
    table = "\n".join(chain(*tables))  # below the headings and their rule
    return re.findall(r"^\| (.+?) \| (.+?) \| (.+) \|$", table, re.MULTILINE)


def label_of(term: str, other: str, lesson: Lesson) -> str:
    english = term if current_language() == ENGLISH else other
    return "-".join(["term", lesson.number, *re.findall("[a-z0-9]+", english.lower())])


def mark_terms(cells: list[NotebookNode], lesson: Lesson) -> None:
    """Put an index entry before the paragraph that first stresses a term, or else mentions it."""
    prose = [
        (cell, cell.source.split("\n\n")) for cell in cells[1:] if cell.cell_type == "markdown"
    ]
    places = [(texts, i, text) for _, texts in prose for i, text in enumerate(texts)]
    for term, other, _ in key_terms(lesson):
        names = list(_names(term))
        words = "|".join(map(re.escape, names))
        patterns = [
            rf"\*\*(?:{words})\w{{0,2}}\*\*",
            rf"\*(?:{words})\w{{0,2}}\*",
            f"\\b(?:{words})",
        ]
        texts, i = next(
            (texts, i)
            for pattern in (*patterns, re.escape(term), re.escape(next(_names(other))))
            for texts, i, text in places
            if re.search(pattern, text, re.IGNORECASE) and not text.startswith((" ", "<", "#"))
        )
        # "Classical MDS" may answer for MDS, but "kernel PCA" not for what has a lesson of its own.
        short = {word for word in re.findall(r"\b[A-Z]{3,}\b", term) if word not in _titles()}
        spelt = {each for name in (*names, *_names(other)) for each in spellings(name)}
        entries = ", ".join(f"!{name}" for name in sorted(short | spelt))
        label = label_of(term, other, lesson)
        texts[i] = f"```{{index}} {entries}\n:name: {label}\n```\n\n{texts[i]}"
    for cell, texts in prose:
        cell.source = "\n\n".join(texts)


@cache
def _titles() -> str:
    return " ".join(lesson.title for lesson in all_lessons())


def _names(term: str) -> Iterator[str]:
    """Those in "filling (imputation)", "kernel (Gram) matrix" or "encoder, decoder"."""
    yield from re.sub(r" \(.+?\)", "", term).split(", ")
    yield from re.findall(r"\((.+)\)$", term)


def spellings(word: str) -> tuple[str, str]:
    """The standard 고윳값 is as often written 고유값."""
    return word, re.sub("[가-힣](?=값)", lambda syllable: _without_s(ord(syllable[0])), word)


def _without_s(code: int) -> str:
    return chr(code - _FINAL_S if (code - ord("가")) % 28 == _FINAL_S else code)
