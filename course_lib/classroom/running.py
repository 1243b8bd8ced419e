"""Running a lesson in a fresh kernel."""

from subprocess import DEVNULL

from nbclient import NotebookClient
from nbformat import NotebookNode


def run(notebook: NotebookNode) -> None:
    """Fill in the outputs, and put the widgets' state in the notebook's metadata."""
    client = NotebookClient(notebook, timeout=300, record_timing=False, coalesce_streams=True)
    client.execute(stderr=DEVNULL)  # the kernel's own log; a cell's errors still arrive
