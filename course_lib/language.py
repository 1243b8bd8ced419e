"""The language that the course speaks, and the catalogues that it takes its words from."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from unicodedata import east_asian_width

from course_lib.locations import LOCALE

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "ko": "한국어"}  # each in its own words

_current = ENGLISH


def speak(code: str) -> None:
    global _current
    _current = code


def current_language() -> str:
    return _current


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _current
    speak(code)
    try:
        yield
    finally:
        speak(before)


def tr(text: str, /, **values: object) -> str:
    """The library's text in the current language, with any `{name}` filled from `values`."""
    if _current != ENGLISH:
        text = catalogue(_current, "library").get(text, text)
    return text.format(**values) if values else text


def tr_later(text: str, /) -> str:
    """Puts a constant in the catalogue. It stays English until it is given to `tr`."""
    return text


@cache
def catalogue(code: str, name: str) -> dict[str, str]:
    """Each English message with its translation. One that is missing or stale is left out."""
    import polib

    path = LOCALE / code / f"{name}.po"
    entries = polib.pofile(str(path), encoding="utf-8") if path.exists() else []
    return {entry.msgid: entry.msgstr for entry in entries if entry.translated()}


def file_suffix() -> str:
    """What a file's name gains in the current language, so that two editions can share a folder."""
    return "" if _current == ENGLISH else f".{_current}"


def width_of(text: str) -> int:
    """In a terminal's columns, of which a Hangul syllable takes two."""
    return len(text) + sum(east_asian_width(letter) == "W" for letter in text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))
