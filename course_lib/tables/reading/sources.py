"""Opening a path or an upload, within the size limit, as the kind of file that it is."""

import re
from collections.abc import Mapping
from math import inf
from os import PathLike
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from course_lib.inputs import InputError
from course_lib.language import tr, tr_later
from course_lib.tables.reading.delimited import read_delimited
from course_lib.tables.reading.sheet import Sheet, listing, tidy
from course_lib.tables.reading.workbook import read_workbook, sheet_names

MOST_BYTES = 200_000_000
# What spreadsheets save, each with the codec that reads it. Korean is known by its common
# syllables, since CP949's rare ones have the same bytes as "°C" and "µg".
ENCODINGS = {"utf_8": "utf-8", "utf_16": "utf-16", "euc_kr": "cp949", "cp1252": "cp1252"}

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NO_TABLES = {
    "JSON": rb'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*\[[^\]]*\]\s*,',
    tr_later("a web page or XML"): rb"\s*<(!doctype|html|\?xml|table)\b",
}
_ONLY_LETTERS = bytes(
    byte if byte > 127 or chr(byte).isalpha() else ord(" ") for byte in range(256)
)


def load(sheet: Sheet, source: object, sep: str | None, encoding: str | None, page: object) -> None:
    """Fill the sheet from a file. Its first bytes say what it is, since its name may be wrong."""
    data = bytes_of(source)
    if data.startswith(_WORKBOOK_STARTS):
        return read_workbook(sheet, data, page)
    if page is not None:
        raise InputError("This is a text file, which has no sheets. Leave out sheet.")
    text = _decode(data, encoding, sheet.notes)
    for kind, start in _NO_TABLES.items():
        if re.match(start, text, re.IGNORECASE):
            raise InputError(
                "The file is {kind}, which this reader does not take. Open it in the program that "
                "made it, or with pandas, and save the table as CSV.",
                kind=tr(kind),
            )
    return read_delimited(sheet, text, sep)


def sheets_in(data: bytes) -> list[str]:
    """The names of a workbook's sheets. Any other file, or a damaged one, has none."""
    return sheet_names(data) if data.startswith(_WORKBOOK_STARTS) else []


def _decode(data: bytes, encoding: str | None, notes: list[str]) -> bytes:
    """As tidy UTF-8."""
    if encoding is None and data.isascii() and b"\0" not in data:  # nothing to decode
        return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data
    used, sample = (encoding, b"") if encoding else _guess(data)
    if b"\0" in data and not re.match("utf.?(16|32)", str(used), re.IGNORECASE):
        raise InputError(
            "The file is no workbook, and no text in an encoding that spreadsheets save. "
            "Save it as XLSX or as CSV UTF-8, or pass encoding."
        )
    try:
        text = tidy(data.decode(used).removeprefix("\ufeff"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            "Line {number} is not {encoding} text. Pass another encoding.",
            number=line,
            encoding=used,
        ) from None
    except (LookupError, TypeError, UnicodeError):
        raise InputError(
            "There is no encoding {encoding!r}. Try 'utf-8' or 'cp949'.", encoding=encoding
        ) from None
    if not (encoding or used.startswith("utf")):
        notes.append(
            tr(
                "Guessed the encoding {encoding}, which gives {words}. "
                "If that is garbled, pass encoding, such as 'cp949' or 'cp1252'.",
                encoding=used,
                words=listing(sample.decode(used).split()),
            )
        )
    return text.encode()


def _guess(data: bytes) -> tuple[str, bytes]:
    """The encoding, and the words that it was judged by."""
    # Distinct words, padded: the guess is poor on labels among many numbers, or on a few bytes.
    words = dict.fromkeys(data.translate(_ONLY_LETTERS).split())
    sample = b" ".join([word for word in words if not word.isascii()][:30]).ljust(200)
    fits = from_bytes(data if b"\0" in data else sample, cp_isolation=[*ENCODINGS], threshold=inf)
    best = min((fit.encoding for fit in fits), key=lambda name: name != "utf_8", default="utf_8")
    return ENCODINGS[best], sample


def bytes_of(source: Any) -> bytes:
    """What a path, an upload or an open file holds, if it is within the limit."""
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        try:
            _require_small(path.stat().st_size)
            with path.open("rb") as file:
                return bytes_of(file)
        except OSError as error:
            message = tr("Cannot open {path!r}: {cause}.", path=str(source), cause=error.strerror)
            if not path.is_absolute():
                message += " " + tr("Paths start from {folder}.", folder=Path.cwd())
            raise InputError(message) from None
    if isinstance(source, bytes | bytearray | memoryview):
        _require_small(len(source))
        return bytes(source)
    if hasattr(source, "read"):
        content = source.read(MOST_BYTES + 1)
        return bytes_of(content.encode() if isinstance(content, str) else content)
    # An ipywidgets.FileUpload, its value, or one file of its value.
    uploads = getattr(source, "value", source)
    if isinstance(uploads, dict) and all(isinstance(file, dict) for file in uploads.values()):
        uploads = tuple(uploads.values())  # ipywidgets 7 keeps each file under its name
    if isinstance(uploads, tuple):
        if len(uploads) != 1:
            raise InputError("The upload holds {n} files. Choose one.", n=len(uploads))
        (uploads,) = uploads
    if isinstance(uploads, Mapping) and "content" in uploads:
        return bytes_of(uploads["content"])
    raise InputError(
        "source is a {kind}. Pass a path, an upload, an open file or bytes.",
        kind=type(source).__name__,
    )


def _require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(
            "The file is over the limit of {most} MB. Save a sample of its rows, or fewer columns.",
            most=MOST_BYTES // 10**6,
        )
