"""What Korean asks of a translation: one polite style, one glossary, and the right particles."""

import re
from collections.abc import Iterator
from functools import cache

from course_lib.classroom.translation.faults import CODE, FORMULA
from course_lib.classroom.translation.messages import Message
from course_lib.locations import LOCALE

# Each particle's form after a consonant, and after a vowel.
_PAIRS = {"은": "는", "이": "가", "을": "를", "과": "와", "으로": "로", "이나": "나", "이라": "라"}
_PARTICLE = r"(으?로|이?라(?=[고는면])|[과와]|(?:은|는|이|가|을|를|이?나)(?![가-힣]))"
_END_IN_L, _END_IN_A_CONSONANT = "178lrLR", "036mnMN"  # as they are read: 일, 엘; 영, 엔
_LAST_SYMBOL = r"(?:(?<![\\A-Za-z])[A-Za-z]{1,2}|\d)"


def korean_faults(message: Message, translation: str) -> Iterator[str]:
    words = re.sub(f"{CODE}|{FORMULA}", "…", translation)
    if message.kind == "worked":
        words = "\n".join(re.findall("#.*", translation))
    if len(re.findall(r"\b[a-z]{2,} ", words)) > 2 and not re.search("[가-힣]", translation):
        yield "it is still English"
    for ending in re.findall(r"\w*(?:(?<![니시마보])다|[세어아해에예네]요)[.!?]", words):
        yield f"{ending!r} is not 합니다체"
    if message.kind in ("prose", "slide") and "~" in words:
        yield "Markdown may read ~ as a line through the text"
    for avoided, term in _glossary().items():
        if avoided in words:
            yield f"the glossary has {term}, and not {avoided}"
    if message.kind in ("format", "worked"):
        after_a_value = rf"(?<!\{{)\{{[^{{}}]+\}}['\"`$*’”)]*{_PARTICLE}"
        for found in re.finditer(after_a_value, translation):
            yield f"the particle in {found[0]} depends on the value. Put a noun between them"
    yield from (f"{each} is no particle" for each in re.findall(r"\([은는이가을를과와으]\)", words))
    yield from _misread(translation)


def _misread(text: str) -> Iterator[str]:
    """The particle after a number, or after a formula whose last sound is plain."""
    for found in re.finditer(rf"({FORMULA}|(?<![/\w.,])[\d.,/]*\d)\**{_PARTICLE}", text):
        before, particle = found[1].strip("$ "), found[2]
        if re.search(r"/|\\frac|\^(?!2$)", before):
            continue  # a fraction is read from its denominator
        if before.endswith("^2"):
            last = "m"  # 제곱
        elif re.search(r"\\(lambda|gamma|sigma|theta|mu|alpha|beta|psi|phi|eta|pi)$", before):
            last = "a"
        elif re.search(f"{_LAST_SYMBOL}$", before):
            last = before[-1]
        else:
            continue
        is_closed = last in _END_IN_A_CONSONANT or (last in _END_IN_L and "로" not in particle)
        if is_closed != (particle in _PAIRS):
            yield f"{found[0]} has the wrong particle"


@cache
def _glossary() -> dict[str, str]:
    """Each spelling to avoid, with the one to use."""
    table = (LOCALE / "ko/glossary.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| .+? \| (.+?) \| ([가-힣].*) \|$", table, re.MULTILINE)
    return {avoided: term for term, others in rows for avoided in others.split(", ")}
