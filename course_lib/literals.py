"""Translating the strings and comments in a lesson's code, and leaving all else as it is."""

import ast
import re
import tokenize
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from io import StringIO
from itertools import accumulate, groupby
from string import Formatter
from textwrap import wrap

Literal = ast.Constant | ast.JoinedStr

# A string in one of these places is for Python, and not for the reader.
_SETTINGS = re.compile(
    r"needs|\w*colou?r|cmap|loc|[hv]a|layout|kernel|method|solver|svd_solver|init|metric"
    r"|scoring|direction|rotation|marker|linestyle|textcoords|xycoords|kind|dtype|encoding|axis"
    r"|formatter|adjustable|aspect|errors|\w*capstyle|fontweight|strategy|eigen_solver|svd_method"
)
_NAMED_FIRST = (
    "Mistake",
    "query",
    "check",
    "practice",
    "symbols",
    "Symbol",
    "MatrixSymbol",
    "import_module",
)


@dataclass(frozen=True)
class Piece:
    """A string or a comment. An f-string's text has {0}, {1}, … in place of its `fields`."""

    text: str
    start: tuple[int, int]
    end: tuple[int, int]
    fields: tuple[ast.FormattedValue, ...] = ()
    place: str = ""
    """"comment", "key" (it looks something up), "worked" (it is code) or "inner" (in a field)."""


def pieces_of(source: str, *, shown: bool) -> Iterator[Piece]:
    """Its comments and docstrings count only if the code is `shown` to the reader."""
    source = re.sub(r"\A%", "#", source)  # a cell's magic
    yield from _strings(ast.parse(source), "", shown)
    if shown:
        yield from (piece for piece in _comments(source) if not piece.text.startswith("#%"))


def translated_code(source: str, words: Mapping[str, str], *, shown: bool) -> str:
    """A string has one translation in the whole file, so that a label may also be a key."""
    code = source.encode()  # Python counts a line's columns in bytes
    starts = [0, 0, *accumulate(map(len, code.splitlines(keepends=True)))]
    for piece in sorted(pieces_of(source, shown=shown), key=lambda p: p.start, reverse=True):
        if piece.place != "inner" and _changes(piece, words):
            start, end = (starts[line] + column for line, column in (piece.start, piece.end))
            indent = " " * len(code[starts[piece.start[0]] : start].decode())
            is_split = piece.end[0] > piece.start[0]
            lines = _written(piece, words, is_split, code[start:end].endswith(b'"""'))
            code = code[:start] + f"\n{indent}".join(lines).encode() + code[end:]
    return code.decode()


def _strings(node: ast.AST, place: str, shown: bool) -> Iterator[Piece]:
    if isinstance(node, ast.Constant | ast.JoinedStr):
        if piece := _piece(node, place):
            yield piece
            for field in piece.fields:
                yield from _strings(field.value, "inner", shown)
        return
    if isinstance(node, ast.keyword) and _SETTINGS.fullmatch(node.arg or ""):
        return
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and not shown:
        return
    function = getattr(node, "func", None)
    callee = getattr(function, "attr", None) or getattr(function, "id", None)
    is_read = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load)
    looked_up = getattr(node, "slice", None) if is_read else None
    for child in ast.iter_child_nodes(node):
        if callee in _NAMED_FIRST and [child] == getattr(node, "args", [])[:1]:
            continue
        is_name = getattr(child, "arg", "") == "name" and not shown
        if is_name and not ast.unparse(node).startswith("figures."):  # an exercise's, no legend's
            continue
        is_key = isinstance(node, ast.Compare) or child is looked_up
        here = "key" if is_key else "worked" if getattr(node, "arg", "") == "worked" else place
        yield from _strings(child, place if place == "inner" else here, shown)


def _piece(node: Literal, place: str) -> Piece | None:
    start, end = (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)
    if isinstance(node, ast.Constant):
        return Piece(node.value, start, end, (), place) if isinstance(node.value, str) else None
    fields = tuple(part for part in node.values if isinstance(part, ast.FormattedValue))
    text = "".join(
        re.sub("[{}]", r"\g<0>\g<0>", str(part.value))
        if isinstance(part, ast.Constant)
        else f"{{{fields.index(part)}}}"
        for part in node.values
    )
    return Piece(text, start, end, fields, place)


def _comments(source: str) -> Iterator[Piece]:
    """Whole lines of comment that follow each other are one piece."""
    tokens = tokenize.generate_tokens(StringIO(source).readline)
    comments = [token for token in tokens if token.type == tokenize.COMMENT]

    def block(numbered: tuple[int, tokenize.TokenInfo]) -> object:
        index, token = numbered
        return token.start[0] - index if token.line.lstrip().startswith("#") else token

    for _, group in groupby(enumerate(c for c in comments if c.string[:2] != "#%"), block):
        lines = [token for _, token in group]
        first, last = lines[0], lines[-1]
        start = first.start[0], len(first.line[: first.start[1]].encode())
        end = last.end[0], len(last.line[: last.end[1]].encode())
        yield Piece("\n".join(token.string for token in lines), start, end, (), "comment")


def _changes(piece: Piece, words: Mapping[str, str]) -> bool:
    inner = (each for field in piece.fields for each in _strings(field.value, "inner", False))
    return any(words.get(each.text, each.text) != each.text for each in (piece, *inner))


def _written(piece: Piece, words: Mapping[str, str], is_split: bool, is_long: bool) -> list[str]:
    """The piece's new source. What was split over lines is so again."""
    text = words.get(piece.text, piece.text)
    if piece.place == "comment":
        return text.split("\n")
    quote = '"""' if is_long else '"'
    parts = [text]
    if is_split and not is_long:
        parts = wrap(text, 50, replace_whitespace=False, **_WHOLE_WORDS)  # type: ignore[arg-type]
    return [_quoted(part, piece, words, quote) for part in parts]


_WHOLE_WORDS = {"drop_whitespace": False, "break_long_words": False, "break_on_hyphens": False}


def _quoted(text: str, piece: Piece, words: Mapping[str, str], quote: str) -> str:
    text = text.replace("\\", "\\\\").replace(quote, '\\"' * len(quote))
    text = text.replace("\n", "\\n") if quote == '"' else text
    if not piece.fields:
        return f"{quote}{text}{quote}"
    parts = (
        re.sub("[{}]", r"\g<0>\g<0>", plain) + (_field(piece.fields[int(n)], words) if n else "")
        for plain, n, _, _ in Formatter().parse(text)
    )
    return f"f{quote}{''.join(parts)}{quote}"


def _field(field: ast.FormattedValue, words: Mapping[str, str]) -> str:
    value = translated_code(ast.unparse(field.value), words, shown=True)
    value = ast.unparse(ast.parse(value, mode="eval"))  # in single quotes, as Python 3.11 needs
    conversion = f"!{chr(field.conversion)}" if field.conversion > 0 else ""
    form = f":{ast.unparse(field.format_spec)[2:-1]}" if field.format_spec else ""
    return f"{{{' ' * value.startswith('{')}{value}{conversion}{form}}}"
