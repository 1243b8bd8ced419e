"""The stamp in a notebook's metadata that says which edition of a lesson it came from."""

from hashlib import sha256

from nbformat import NotebookNode

from course_lib.exercises.verdict import METADATA_KEY

NOTEBOOK_FORMAT = 1


def stamp(notebook: NotebookNode, source: str) -> None:
    """Record the hash of the source that the notebook was built from."""
    edition = sha256(source.encode()).hexdigest()[:16]
    notebook.metadata[METADATA_KEY] = {"format": NOTEBOOK_FORMAT, "edition": edition}


def edition_of(notebook: NotebookNode) -> str | None:
    """The recorded hash, or None if the notebook has none."""
    record = notebook.metadata.get(METADATA_KEY)
    return record.get("edition") if isinstance(record, dict) else None
