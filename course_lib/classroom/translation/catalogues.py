"""Bringing a language's catalogues up to date with the English, and listing what is wrong."""

from collections.abc import Iterator
from difflib import get_close_matches
from textwrap import shorten

import polib

from course_lib.classroom.translation.faults import faults_of
from course_lib.classroom.translation.korean import korean_faults
from course_lib.classroom.translation.messages import Message
from course_lib.locations import LOCALE

OWN_RULES = {"ko": korean_faults}


def update(code: str, name: str, messages: list[Message]) -> None:
    """A message whose English has changed keeps its old translation, marked fuzzy."""
    old = _entries(code, name)
    gone = [text for text in old.keys() - {m.text for m in messages} if old[text].msgstr]
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {"Language": code, "Content-Type": "text/plain; charset=UTF-8"}
    for message in messages:
        entry = old.get(message.text) or polib.POEntry(msgid=message.text)
        if message.text not in old:
            for nearest in get_close_matches(message.text, gone, n=1):
                entry.msgstr, entry.previous_msgid = old[nearest].msgstr, nearest
                entry.flags = ["fuzzy"]
        entry.comment = message.note
        catalogue.append(entry)
    path = LOCALE / code / f"{name}.po"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(str(catalogue), encoding="utf-8", newline="\n")


def problems(code: str, name: str, messages: list[Message]) -> Iterator[str]:
    entries = _entries(code, name)
    for message in messages:
        entry = entries.pop(message.text, None)
        if entry is None or not entry.msgstr:
            faults = ["it has no translation"]
        elif entry.fuzzy:
            faults = ["its English has changed. Mend it, and remove the line `#, fuzzy`"]
        else:
            faults = list(all_faults(code, message, entry.msgstr))
        yield from (f"{name}.po, {_brief(message.text)}: {fault}." for fault in faults)
    yield from (f"{name}.po, {_brief(text)}: the English has it no more." for text in entries)


def all_faults(code: str, message: Message, translation: str) -> Iterator[str]:
    yield from faults_of(message, translation)
    if code in OWN_RULES:
        yield from OWN_RULES[code](message, translation)


def _entries(code: str, name: str) -> dict[str, polib.POEntry]:
    path = LOCALE / code / f"{name}.po"
    entries = polib.pofile(str(path), encoding="utf-8") if path.exists() else []
    return {entry.msgid: entry for entry in entries}


def _brief(text: str) -> str:
    return repr(shorten(text, 60, placeholder="…"))
