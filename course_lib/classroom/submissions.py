"""Finding each student's notebooks in a folder, as course platforms export them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath, PurePosixPath
from typing import IO
from zipfile import ZipFile

MOST_BYTES = 50_000_000  # for one notebook; a finished lesson is about a hundredth of that
MOST_ZIPPED_BYTES = 500_000_000

_OVERSIZED = f"is over the limit of {MOST_BYTES // 10**6} MB"


@dataclass(frozen=True)
class Submission:
    """One file's bytes or, if there are none, the problem with it."""

    place: str
    content: bytes = b""
    problem: str = ""


def entries_of(folder: Path) -> list[Path]:
    """The folders and files that each belong to one student."""
    return sorted(path for path in folder.iterdir() if not _is_hidden(PurePath(path.name)))


def submissions_in(entry: Path) -> Iterator[Submission]:
    """Every notebook in a student's folder, zip file or single file."""
    files = [entry]
    if entry.is_dir():
        files = [path for path in sorted(entry.rglob("*")) if _is_work(path.relative_to(entry))]
        files = [path for path in files if not path.is_dir()]
        if not files:
            yield Submission(entry.name, problem="holds no notebook")
    for path in files:
        place = path.relative_to(entry.parent).as_posix()
        try:
            yield from _open(path, place)
        except Exception as error:  # zipfile raises errors of many kinds on a damaged file
            yield Submission(place, problem=f"cannot be opened ({type(error).__name__})")


def names_for(entry: Path, lessons: list[str]) -> tuple[str, str]:
    """An entry's student: without what platforms and lessons add to the name, and with it."""
    full = unicodedata.normalize("NFC", entry.name if entry.is_dir() else entry.stem)
    # Moodle appends a mark, and Canvas puts an upload's own number after the student's.
    name = re.sub(r"_assignsubmission_\w*$", "", full)
    name = re.sub(r"^([^_]+)(?:_LATE|_late)?(_\d+)_\d{4,}_.+", r"\1\2", name)
    name = re.sub(rf"[ _-]*(?:{'|'.join(lessons)})(?: ?\(\d+\)|-\d\b|-Copy\d+)?", "", name)
    return name.strip(" _-") or "(no name)", full


def _open(path: Path, place: str) -> Iterator[Submission]:
    if not (path.is_file() and _is_work(PurePath(path.name))):
        yield Submission(place, problem="is not a notebook")
    elif path.suffix.lower() == ".zip":
        yield from _unzip(path, place)
    else:
        with path.open("rb") as file:
            yield _read(file, path.stat().st_size, place)


def _unzip(path: Path, place: str) -> Iterator[Submission]:
    with ZipFile(path) as archive:
        members = [
            member
            for member in archive.infolist()
            if member.filename.lower().endswith(".ipynb")
            and not _is_hidden(PurePosixPath(member.filename))
        ]
        if not members:
            yield Submission(place, problem="holds no notebook")
        elif sum(m.file_size for m in members if m.file_size <= MOST_BYTES) > MOST_ZIPPED_BYTES:
            yield Submission(place, problem=f"unpacks to over {MOST_ZIPPED_BYTES // 10**6} MB")
        else:
            for member in members:
                with archive.open(member) as file:
                    yield _read(file, member.file_size, f"{place}/{member.filename}")


def _read(file: IO[bytes], size: int, place: str) -> Submission:
    if size > MOST_BYTES:
        return Submission(place, problem=_OVERSIZED)
    return Submission(place, file.read(size))


def _is_work(path: PurePath) -> bool:
    return path.suffix.lower() in (".ipynb", ".zip") and not _is_hidden(path)


def _is_hidden(path: PurePath) -> bool:
    """Jupyter's checkpoints, and what macOS adds to a zip file."""
    return any(part.startswith((".", "__MACOSX")) for part in path.parts)
