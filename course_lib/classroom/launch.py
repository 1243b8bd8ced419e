"""Opening JupyterLab on a learner's folder. None of their own settings is written to."""

import os
from pathlib import Path
from typing import Any

from joblib import cpu_count
from jupyterlab.labapp import LabApp

from course_lib.language import tr

LARGEST_MESSAGE = 2**30  # well over the limit for a file, so that the panel can say what that is
NEWS = "@jupyterlab/apputils-extension:announcements"


def launch(folder: Path, lesson: str, extra: list[str]) -> None:
    settings = [f"--LabApp.default_url=/lab/tree/{lesson}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in extra:
        print(tr("You are root, so JupyterLab and the lessons will run as root."))
        settings.append("--allow-root")
    os.environ.setdefault("PYTHONSTARTUP", str(Path(__file__).with_name("kernel_startup.py")))
    # NumPy's idle threads would spin, and take a core from the browser as it draws the outputs.
    # Its busy ones leave a core too. Otherwise each small product waits for the one that has none.
    os.environ.setdefault("OMP_NUM_THREADS", str(max(1, cpu_count(only_physical_cores=True) - 1)))
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    # An upload to the workbench is one message, and the server's own limit for those is 10 MB.
    server = {"websocket_max_message_size": LARGEST_MESSAGE, "page_config_hook": _without_news}
    LabApp.serverapp_config = LabApp.serverapp_config | {"tornado_settings": server}
    LabApp.launch_instance([str(folder.resolve()), *settings, *extra])


def _without_news(_: object, page: dict[str, Any]) -> dict[str, Any]:
    """The question about Jupyter's news would cover the first lesson's instructions."""
    return page | {"disabledExtensions": [*page.get("disabledExtensions", []), NEWS]}
