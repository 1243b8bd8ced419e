"""Whose a handed-in file is, from the names along its path: by a roster, or by a guess."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from course_lib.classroom.lessons import lesson_files
from course_lib.classroom.roster import Student
from course_lib.language import LANGUAGES

NO_NAME = "(no name)"

_WORK = "hw|homework|assignment|lab|week|lesson|chapter|ex|exercises?|task|과제|숙제|실습|주차"
_COMMON = (
    rf"{_WORK}|copy|of|final|old|new|backup|untitled|my|mine|course|notebooks?|scratch|test|draft|"
    "notes|work|done|answers?|solutions?|data|files?|late|복사본|최종|수정|제출"
)
_CLASS = r"submissions?|submitted|handed|students|class|gradebook|downloads?|제출물|학생"
# Moodle appends a mark. Canvas puts an upload's own number after the student's.
_PLATFORMS = (
    re.compile(r"(.+?)()_assignsubmission_.*"),
    re.compile(r"(anon)(?:_LATE)?(_[A-Za-z0-9]{5})_\d{4,}_.+"),
    re.compile(rf"(?!(?i:{_WORK})\d*_)([^_]+)(?:_LATE|_late)?(_\d{{3,}})_\d{{4,}}_.+"),
)
# Words and numbers. A mark stays between two numbers, so that 1_23 is not 123.
_PIECE = re.compile(r"[^\W\d_]+|\d+|(?<=\d)[\W_](?=\d)")


def stem(part: str) -> str:
    return re.sub(
        r"\.(ipynb|zip|pdf|html|py|txt|docx?|hwpx?|7z|rar)$", "", part, flags=re.IGNORECASE
    )


def by_platform(part: str) -> str:
    """The student, if a course platform gave the file its name."""
    return next((found[1] + found[2] for p in _PLATFORMS if (found := p.fullmatch(stem(part)))), "")


def uploader(parts: Sequence[str]) -> str:
    """The student, if a course platform named any part of the path."""
    return next(filter(None, map(by_platform, parts)), "")


def guess(part: str) -> str:
    """The name of a file or folder, without what platforms and lessons add to it."""
    return _without_lesson(by_platform(part) or stem(part)).strip(" _-") or NO_NAME


def marks_of(part: str) -> frozenset[str]:
    """The words and long numbers in it that could belong to one person."""
    words = re.findall(r"[^\W\d_]{2,}|\d{4,}", _without_lesson(by_platform(part) or stem(part)))
    return frozenset(word.casefold() for word in words if not re.fullmatch(_COMMON, word, re.I))


def names_a_class(part: str) -> bool:
    return not by_platform(part) and bool(re.search(rf"(?<![a-z])({_CLASS})(?![a-z])", part, re.I))


class Finder:
    """The students of a roster that a path names."""

    def __init__(self, roster: Iterable[Student]) -> None:
        self._by_id: defaultdict[str, set[Student]] = defaultdict(set)
        self._by_name: defaultdict[str, set[Student]] = defaultdict(set)
        for student in roster:
            aliases = (student.cells.get(key, "") for key in ("id", "sisloginid", "username"))
            for alias in filter(None, (student.id, *aliases)):
                self._by_id["".join(_pieces(alias))].add(student)
            words = _pieces(student.name)
            for turn in range(len(words)):  # the family name may come first
                self._by_name["".join(words[turn:] + words[:turn])].add(student)

    def named_in(self, parts: Sequence[str]) -> set[Student]:
        """By the outermost part that names anyone. Several mean that it is in doubt."""
        for part in parts:
            if found := self.uploaders([part]):
                return found
            # What is left of a platform's name is the student's own choice.
            text = _without_lesson(stem(part))
            text = re.sub(r".*_assignsubmission_", "", text).removeprefix(by_platform(part))
            text = re.sub(rf"(?i:{_WORK})[ _-]?\d\d?(?!\d)|\(\d+\)", " ", text)
            by_id, by_name = _longest(text, self._by_id), _longest(text, self._by_name)
            if found := (by_id & by_name) or (by_id | by_name):
                return found
        return set()

    def uploaders(self, parts: Sequence[str]) -> set[Student]:
        """Those whom a platform names. It writes a whole name, so no part of one will do."""
        name, _, number = uploader(parts).rpartition("_")
        if any("_assignsubmission_" in part for part in parts):
            number = ""  # Moodle's is no student's id
        key, nobody = "".join(_pieces(name)), set[Student]()
        by_id = self._by_id.get(number, nobody) | self._by_id.get(key, nobody)
        by_name = self._by_name.get(key, nobody)
        return (by_id & by_name) or (by_id | by_name)


def may_be_another(parts: Sequence[str], student: Student) -> bool:
    """Whether the path has their name only as a piece of a longer one, and lacks their id."""
    name = {word for word in _pieces(student.name) if len(word) > 1}
    phrases = (phrase for part in parts for phrase in re.split("[_-]", stem(part)))
    words = ({word for word in marks_of(phrase) if word.isalpha()} for phrase in phrases)
    return bool(name) and student.id not in "/".join(parts) and any(name < each for each in words)


def _longest(text: str, known: dict[str, set[Student]]) -> set[Student]:
    """Those whose key is a run of its pieces, but for a run inside a longer one that fits."""
    found = list(_PIECE.finditer(text := text.casefold()))[:40]
    pieces = [piece[0] for piece in found]
    # jlee is not jlee3, though a long number after a name is an id.
    ends = [j for j, at in enumerate(found, 1) if not re.match(r"\d{1,3}(?!\d)", text[at.end() :])]
    spans = [(i, j) for j in ends for i in range(j)]
    fits = [(i, j) for i, j in spans if "".join(pieces[i:j]) in known]
    widest = [a for a in fits if not any(b != a and b[0] <= a[0] and a[1] <= b[1] for b in fits)]
    return {student for i, j in widest for student in known["".join(pieces[i:j])]}


def _pieces(text: str) -> list[str]:
    return _PIECE.findall(text.casefold())


@cache
def _lessons() -> re.Pattern[str]:
    names, codes = "|".join(path.stem for path in lesson_files()), "|".join(LANGUAGES)
    return re.compile(rf"[ _-]*(?:{names})(?:\.(?:{codes}))?(?: ?\(\d+\)|-\d\b|-Copy\d+)?")


def _without_lesson(name: str) -> str:
    return _lessons().sub("", name)
