"""Rebuild the executed notebooks from their Markdown sources.

`python -m course_lib.classroom.build` rebuilds them all, and `… 03 10` only those two.
"""

import argparse
from collections import Counter
from hashlib import sha256
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

from course_lib.classroom.editions import stamp
from course_lib.classroom.folds import fold_answers
from course_lib.classroom.lessons import KERNEL as KERNEL
from course_lib.classroom.marks import require_sound_marks
from course_lib.classroom.running import put_widgets_to_sleep, run
from course_lib.exercises.room import MAGIC
from course_lib.inputs import InputError
from course_lib.locations import NOTEBOOKS

SOURCES = NOTEBOOKS / "source"


def read_source(source: Path) -> NotebookNode:
    """The lesson as an unexecuted notebook, the same on every reading."""
    text = source.read_text(encoding="utf-8")
    notebook: NotebookNode = jupytext.reads(text, fmt="md:myst")
    require_sound_marks(notebook.cells)
    fold_answers(notebook.cells)
    for cell in notebook.cells:
        if cell.source.startswith(MAGIC):  # Run All goes on, even if the magic is deleted
            cell.metadata["tags"] = ["raises-exception"]
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    stamp(notebook, text)
    # An id comes from its cell's text, so that editing one cell changes no other.
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = sha256(f"{seen[cell.source]}{cell.source}".encode()).hexdigest()[:8]
    return notebook


def build(source: Path) -> Path:
    """Run one lesson, and save it beside the folder of sources."""
    notebook = read_source(source)
    metadata = notebook.metadata.copy()
    run(notebook)
    notebook.metadata = metadata  # without widget state, or this Python's version
    put_widgets_to_sleep(notebook)
    target = source.parent.parent / f"{source.stem}.ipynb"
    target.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    return target


def main() -> None:
    sources = {path.name[:2]: path for path in sorted(SOURCES.glob("*.md"))}
    parser = argparse.ArgumentParser(description="Rebuild notebooks from notebooks/source.")
    parser.add_argument("lessons", nargs="*", help=f"any of {', '.join(sources)} (default: all)")
    lessons = parser.parse_args().lessons or list(sources)
    if unknown := set(lessons) - set(sources):
        parser.error(f"there is no lesson {min(unknown)}")
    for lesson in lessons:
        try:
            print(f"Built {build(sources[lesson]).name}")
        except InputError as error:
            parser.exit(1, f"{sources[lesson].name}: {error}\n")


if __name__ == "__main__":
    main()
