"""Running a lesson in a fresh kernel."""

import logging
from concurrent.futures import CancelledError, ThreadPoolExecutor
from subprocess import DEVNULL

from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_output

from course_lib.classroom.lessons import WIDGET_VIEW
from course_lib.language import tr
from course_lib.widgets.stills import PLACEHOLDER, stand_in


def run(notebook: NotebookNode) -> None:
    """Fill in the outputs, and put the widgets' state in the notebook's metadata."""
    # A log of its own, since one of Sphinx's packages turns on everybody's as it is imported.
    log = logging.Logger("nbclient", logging.ERROR)
    client = NotebookClient(
        notebook, timeout=300, record_timing=False, coalesce_streams=True, log=log
    )
    # In the main thread, nbclient would take Ctrl+C for itself, and report a dead kernel.
    with ThreadPoolExecutor(1) as thread:
        try:
            # DEVNULL takes the kernel's own log. A cell's errors still arrive.
            thread.submit(client.execute, stderr=DEVNULL).result()
        finally:
            client.on_cell_start = _give_up


def put_widgets_to_sleep(notebook: NotebookNode) -> None:
    """A saved widget has no kernel behind it. The course's own have brought their stand-ins."""
    for cell in notebook.cells:
        for data in [output.get("data", {}) for output in cell.get("outputs", [])]:
            if data.pop(WIDGET_VIEW, None) and not data["text/plain"].startswith(tr(PLACEHOLDER)):
                summary = tr("the control that this cell builds.")
                data["text/plain"] = tr(PLACEHOLDER) + summary
                cell.outputs.append(new_output("display_data", stand_in(cell.source, summary)))


def _give_up(**_: object) -> None:
    raise CancelledError
