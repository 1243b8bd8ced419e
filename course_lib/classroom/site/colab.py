"""For Google Colab: a wheel of the library, and lessons that install it from the site's address."""

import re
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import quote, urlsplit
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import nbformat
from nbformat.v4 import new_code_cell

import course_lib
from course_lib.classroom.lessons import LINK, Lesson, all_lessons
from course_lib.classroom.rewording import reworded
from course_lib.classroom.site.editions import folder_of
from course_lib.classroom.translation.edition import IMPORT, language_line
from course_lib.inputs import InputError
from course_lib.language import ENGLISH, current_language, speaking, tr, tr_later
from course_lib.locations import DATA, EXERCISES, LOCALE, ROOT

FOLDER = "colab"
BEFORE_INSTALLING = tr_later(
    "# Run this first, each time that Colab connects. It installs the course's library.\n"
    "# To keep your answers, choose File → Save a copy in Drive."
)


def as_address(text: str) -> str:
    """The site's address, with no final slash, and nothing that a shell or Markdown would read."""
    try:
        parts = urlsplit(text.strip())
        host = parts.netloc.encode("idna").decode().lower()
        is_plain = re.fullmatch(r"([\w.-]+|\[[\da-f:]+\])(:\d+)?", host) and parts.port != 0
        path = quote(re.sub(r"%(?![\da-fA-F]{2})", "%25", parts.path), safe="/%")
        if parts.scheme in ("http", "https") and is_plain and not (parts.query or parts.fragment):
            return f"{parts.scheme}://{host}{path.removesuffix('/index.html').rstrip('/')}"
    except ValueError:
        pass
    raise InputError(
        f"{text!r} is not a site's address. Give one such as https://example.org/course, "
        "with no password, ? or #."
    )


def write_for_colab(folder: Path, lessons: list[Lesson], url: str) -> None:
    """Add the wheel and the notebooks to an edition's `folder`. The site will be at `url`."""
    url = "/".join([as_address(url), *folder_of(current_language()).parts])
    folder /= FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    wheel = _write_wheel(folder)
    for lesson in lessons:
        text = _for_colab(lesson, url, f"{url}/{FOLDER}/{wheel.name}")
        (folder / lesson.file).write_text(text, encoding="utf-8")


def _for_colab(lesson: Lesson, url: str, wheel: str) -> str:
    notebook = lesson.without_outputs()
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = reworded(cell.source, "colab")
            # On Colab a notebook has no neighbours, so a link goes to the lesson's page.
            cell.source = re.sub(
                LINK,
                lambda link: f"]({url}/notebooks/{link[1]}.html{link[2].lower()})",
                cell.source,
            )
        elif cell.metadata.get("role") == "answer":  # Colab's way to collapse a cell to its title
            cell.source, cell.metadata["cellView"] = f"# @title{cell.source[1:]}", "form"
    install = [tr(BEFORE_INSTALLING), f'%pip install --quiet "{wheel}"', IMPORT]
    install += [language_line()] * (current_language() != ENGLISH)
    notebook.cells.insert(0, new_code_cell("\n".join(install), id="install"))
    return f"{nbformat.writes(notebook)}\n"


def _write_wheel(folder: Path) -> Path:
    """An installed course has no project to build from, so the files are packed here."""
    course = distribution("fewer-dimensions")
    stem = f"fewer_dimensions-{course.version}"
    info = f"{stem}.dist-info"
    # Colab has no use for JupyterLab, whose next release might replace some of Colab's packages.
    needs = [n for n in course.requires or () if not re.search(r"^jupyterlab\b|extra ==", n)]
    metadata = [
        "Metadata-Version: 2.1",
        *(f"{key}: {course.metadata[key]}" for key in ("Name", "Version", "Requires-Python")),
        *(f"Requires-Dist: {need}" for need in needs),
    ]
    files = _library() | {
        f"{info}/METADATA": "\n".join([*metadata, ""]).encode(),
        f"{info}/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    with ZipFile(path := folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        for name, data in files.items():
            wheel.writestr(ZipInfo(name), data, ZIP_DEFLATED)  # undated, so the same every time
    return path


@speaking(ENGLISH)
def _library() -> dict[str, bytes]:
    """What the lessons need. The site is public, so homework and its roster stay out."""
    package, bundled = Path(course_lib.__file__).resolve().parent, "course_lib/bundled"
    own = (path for path in package.rglob("*") if not path.is_relative_to(package / "bundled"))
    paths = {path.relative_to(package.parent).as_posix(): path for path in own}
    catalogues = (path for path in LOCALE.rglob("*.po") if path.stem != "homework")
    for path in (*DATA.iterdir(), *EXERCISES.glob("*.py"), *catalogues):
        paths[f"{bundled}/{path.relative_to(ROOT).as_posix()}"] = path
    return {
        name: path.read_bytes()
        for name, path in sorted(paths.items())
        if path.is_file() and not re.search(r"/(\.|__pycache__)", name)
    } | {f"{bundled}/notebooks/{each.file}": each.unrun().encode() for each in all_lessons()}


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")
