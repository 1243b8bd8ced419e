"""Every message that the English sources hold, by the catalogue that it belongs in."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import course_lib
from course_lib.classroom.folds import unfolded
from course_lib.classroom.lessons import Lesson, all_lessons
from course_lib.classroom.rewording import new_paragraphs
from course_lib.classroom.translation.edition import PARAGRAPH, SLIDE_WORDS, TRANSLATED_PAGES
from course_lib.literals import pieces_of
from course_lib.locations import EXERCISES, NOTEBOOKS
from course_lib.scripts import labels_in

PACKAGE = Path(course_lib.__file__).parent
MARKERS = ("tr", "tr_later", "InputError")
# Only a lecturer meets these modules' errors, and they stay English.
_FOR_LECTURERS = re.compile(
    r"classroom/(book|site|translation|homework|build|grouping|marks|naming|roster|submissions|tally)"
)


@dataclass(frozen=True)
class Message:
    text: str
    kind: str
    """"prose", "slide", "comment", "string", "format" (a string with fields) or "worked"."""
    note: str = ""
    """For the translator."""


def all_messages() -> dict[str, list[Message]]:
    found = {f"lessons/{lesson.number}": _in_lesson(lesson) for lesson in all_lessons()}
    for path in sorted(EXERCISES.glob("[!_]*.py")):
        found[f"exercises/{path.stem}"] = _in_code(path.read_text(encoding="utf-8"), shown=False)
    unique = {
        name: _first_of_each(each) for name, each in (found | {"library": _library()}).items()
    }
    unique["rewordings"] = _first_of_each(
        Message(paragraph, message.kind, name)
        for name, messages in unique.items()
        if name != "library"
        for message in messages
        for paragraph in new_paragraphs(message.text)
    )
    unique |= {"homework": _first_of_each(_homework()), "manual": _first_of_each(_manual())}
    return {name: messages for name, messages in unique.items() if messages}


def _first_of_each(messages: Iterator[Message]) -> list[Message]:
    first: dict[str, Message] = {}
    for message in messages:
        first.setdefault(message.text, message)
    return list(first.values())


def _in_lesson(lesson: Lesson) -> Iterator[Message]:
    for cell in lesson.notebook.cells:
        for mark in SLIDE_WORDS:
            if mark in cell.metadata:
                yield Message(cell.metadata[mark], "slide", mark)
        if cell.cell_type == "markdown":
            yield Message(unfolded(cell), "prose", cell.metadata.get("role", ""))
        else:
            yield from _in_code(cell.source, shown=True)


def _in_code(source: str, shown: bool) -> Iterator[Message]:
    mistakes = re.findall(r'Mistake\(\s*"([^"]+)",', source)
    for piece in pieces_of(source, shown=shown):
        words = re.findall("#.*", piece.text) if piece.place == "worked" else [piece.text]
        if piece.place == "key" or piece.text in mistakes or not any(map(_has_words, words)):
            continue
        kind = "format" if piece.fields else "string"
        fields = (f"{{{i}}}: {ast.unparse(field.value)}" for i, field in enumerate(piece.fields))
        yield Message(
            piece.text,
            piece.place if piece.place in ("comment", "worked") else kind,
            "; ".join(fields),
        )


def _has_words(text: str) -> bool:
    is_a_name = re.fullmatch(r"\w*_\w*|[\w-]+\.(csv|tsv|xlsx|pdf|svg|png)|# noqa: \w+", text)
    return not is_a_name and bool(re.search(r"(?<![\\\w])\d*[A-Za-z][a-z]", text))


def _homework() -> Iterator[Message]:
    for path in sorted((NOTEBOOKS / "homework").glob("*.py")):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            match node:
                case ast.Assign([ast.Name("TITLE" | "INSTRUCTIONS")], ast.Constant(str(text))):
                    yield Message(text.strip(), "string")


def _manual() -> Iterator[Message]:
    for path in TRANSLATED_PAGES:
        for paragraph in re.findall(PARAGRAPH, path.read_text(encoding="utf-8")):
            is_code = paragraph.startswith("```")
            if "# " in paragraph or not is_code:
                yield Message(paragraph, "worked" if is_code else "prose", path.name)


def _library() -> Iterator[Message]:
    for path in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.js")]):
        place, source = path.relative_to(PACKAGE).as_posix(), path.read_text(encoding="utf-8")
        markers = MARKERS[:2] if _FOR_LECTURERS.match(place) else MARKERS
        texts = labels_in(source) if path.suffix == ".js" else _marked(source, markers)
        yield from (Message(text, "format", place) for text in texts)


def _marked(source: str, markers: tuple[str, ...]) -> Iterator[str]:
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match call:
            case ast.Call(ast.Name(name), [ast.Constant(str(text)), *_]) if name in markers:
                yield text
