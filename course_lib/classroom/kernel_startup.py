"""Runs as each of `course start`'s kernels starts, and explains the error of a reopened lesson."""

import os
import re
from typing import Any


def _explain_a_fresh_kernel(shell: Any) -> None:
    from IPython.display import Markdown, display

    from course_lib.exercises.room import RUN_THOSE_ABOVE
    from course_lib.language import LANGUAGES, speak, tr

    for code in LANGUAGES:  # the lesson's own cell would set it, but that has not been run
        if re.search(rf"\.{code}\b[^/\\]*$", os.environ["JPY_SESSION_NAME"]):
            speak(code)

    def show(_: Any, *error: Any, **options: Any) -> None:
        display(Markdown(tr(RUN_THOSE_ABOVE)))
        shell.showtraceback(error, **options)

    shell.set_custom_exc((NameError,), show)


# Only a lesson's kernel: not another notebook's, nor a Python in one of JupyterLab's terminals.
if re.search(r"\b\d\d_\w+[^/\\]*\.ipynb$", os.environ.get("JPY_SESSION_NAME", "")):
    _explain_a_fresh_kernel(get_ipython())  # type: ignore[name-defined]  # noqa: F821
