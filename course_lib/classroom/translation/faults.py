"""How a translation may differ from its English in what must not differ."""

import re
from calendar import month_name
from collections.abc import Iterator
from string import Formatter

from course_lib.classroom.markup import MARKDOWN
from course_lib.classroom.translation.messages import Message
from course_lib.language import ENGLISH, LANGUAGES

FORMULA = r"\$\$[^$]+\$\$|\$[^$\n]+\$"
CODE = r"(?s:```.*?```)|`[^`\n]+`"
_SMALL = (
    "zero|no|none|nothing one|first|single|once|a two|second|twice|doubl|both|pair|half "
    "three|third|tripl four|quarter five|fifth six seven eight nin ten eleven twel|dozen thirteen "
    "fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twent thirt fort fift sixt sevent eight ninet"
_NUMBER_WORDS = (
    dict(enumerate(_SMALL.split()))
    | {10 * tens: f"{word}[yi]" for tens, word in enumerate(_TENS.split(), start=2)}
    | {100: "hundred", 1000: "thousand"}
)


def faults_of(message: Message, translation: str) -> Iterator[str]:
    english = message.text
    if message.kind == "worked":
        if _without_comments(english) != _without_comments(translation):
            yield "its code differs in more than the comments"
        english, translation = ("\n".join(re.findall("#.*", t)) for t in (english, translation))
    if message.kind == "comment" and not re.fullmatch(r"#.*(\n#.*)*", translation):
        yield "each of its lines must begin with #"
    if message.kind in ("format", "worked") and "{" in english + translation:
        try:
            yield from _differences("placeholder", _fields(english), _fields(translation))
        except ValueError as error:
            yield f"its braces do not pair: {error}"
    translation = _without_gained_flags(translation, english)
    for name, find in [("formula", _formulas), ("code", _code), ("link", _links)]:
        yield from _differences(name, find(english), find(translation))
    needed = _numbers(re.sub(r"[Pp]art \d", "", english))  # which may become "the first half"
    free = _numbers(english) - needed
    theirs = {n for n in _numbers(translation) - free if n in needed or not _spelt(n, english)}
    yield from _differences("number", needed, theirs)
    if message.kind == "prose" and _outline(english) != _outline(translation):
        yield "its paragraphs, headings, lists and tables do not match the English, line by line"
    if message.kind in ("string", "format") and english.count("\n") != translation.count("\n"):
        yield "it has another number of lines"
    if _loose_stars(translation) > _loose_stars(english):
        yield "a * will show. No punctuation may stand inside a * that a letter touches outside"


def _differences(name: str, english: set[str], translated: set[str]) -> Iterator[str]:
    yield from (f"it lacks the {name} {each}" for each in sorted(english - translated))
    yield from (f"it adds the {name} {each}" for each in sorted(translated - english))


def _without_comments(code: str) -> list[str]:
    return [line for line in re.sub(" *#.*", "", code).splitlines() if line.strip()]


def _fields(text: str) -> set[str]:
    """{s} is the ending of an English plural, and may be left out."""
    return {
        f"{{{name}{f'!{conversion}' if conversion else ''}{f':{form}' if form else ''}}}"
        for _, name, form, conversion in Formatter().parse(text)
        if name not in (None, "s")
    }


def _formulas(text: str) -> set[str]:
    """Their words may be translated, and a sentence's last stop may go."""
    found = re.findall(FORMULA, re.sub(CODE, "", text))
    bare = (re.sub(r"\\text\{+[^{}]*\}+", "", each) for each in found)
    return {re.sub(r"[.,]?(\$+)$", r"\1", re.sub(r"\s", "", each)) for each in bare}


def _code(text: str) -> set[str]:
    return set(re.findall(CODE, text))


def _without_gained_flags(translation: str, english: str) -> str:
    """A command may gain the flag that chooses its language, but may not lose it."""
    flagged = rf"(`[^`\n]+) --lang (?:{'|'.join(LANGUAGES.keys() - {ENGLISH})})`"
    return re.sub(
        flagged, lambda code: code[0] if code[0] in english else f"{code[1]}`", translation
    )


def _links(text: str) -> set[str]:
    return set(re.findall(r"\]\(([^)\s]+)\)", re.sub(f"{CODE}|{FORMULA}", "", text)))


def _numbers(text: str) -> set[str]:
    words = re.sub(rf"{CODE}|{FORMULA}|\]\([^)\s]+\)|\{{[^{{}}]*\}}", " ", text)
    return set(re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", words))


def _spelt(number: str, english: str) -> bool:
    """Whether the English has it in words, as in "sixteen", "two hundred" or "May"."""
    if not (digits := number.replace(",", "")).isdecimal():
        return False
    value, unit = int(digits), 10 ** (len(digits) - 1)
    parts = [value] if value in _NUMBER_WORDS else [value - value % 10, value % 10]
    if value > 100 and value % unit == 0:
        parts = [value // unit, unit]
    if 1 <= value <= 12 and month_name[value] in english:
        return True
    words = (_NUMBER_WORDS.get(part, "(?!)") for part in parts)
    return all(re.search(rf"\b(?:{word})", english, re.IGNORECASE) for word in words)


def _outline(prose: str) -> list[tuple[str, int]]:
    """The slides are cut from a cell's paragraphs, so both editions must have the same."""
    lines = re.sub(r"\$\$[^$]+\$\$", "$$", prose).split("\n")
    starts = (re.match(r" *(#+ |- |\d+\. |\| |\$\$|> |$)|", line) for line in lines)
    return [
        (start[0], line.count(" | ")) for start, line in zip(starts, lines, strict=True) if start
    ]


def _loose_stars(text: str) -> int:
    if "*" not in text:
        return 0
    tokens = (child for token in MARKDOWN.parse(text) for child in token.children or ())
    return sum(token.content.count("*") for token in tokens if token.type == "text")
