"""`%%exercise its-name`: a cell that ends in a verdict, whatever is typed, and harms no other."""

import re
import sys
from contextlib import suppress
from symtable import Symbol, symtable
from typing import Any

from IPython.core.magic import no_var_expand
from IPython.display import Markdown, display, publish_display_data

from course_lib.exercises.answering import Room
from course_lib.exercises.checker import as_exercise
from course_lib.exercises.exercise import Exercise
from course_lib.exercises.practice import Problem
from course_lib.exercises.verdict import Verdict
from course_lib.language import tr, tr_later

MAGIC = "%%exercise"
RUN_THOSE_ABOVE = tr_later(
    "**Have you run the cells above, since you opened this lesson?** If not, click on this cell, "
    "choose **Run → Run All Above Selected Cell** from the menu, and then press **Shift+Enter**."
)


def load_ipython_extension(shell: Any) -> None:
    room = Room(shell.user_ns, display, shell.transform_cell)

    def give_up_names(cell: Any) -> None:
        with suppress(SyntaxError, ValueError):
            names = symtable(shell.transform_cell(cell.raw_cell), "cell", "exec").get_symbols()
            for name in filter(Symbol.is_local, names):
                room.own.pop(name.get_name(), None)

    @no_var_expand
    def exercise(line: str, cell: str) -> Verdict | None:
        """Run an answer on a copy of the notebook's names. Name the exercise after the magic."""
        name = line.partition("#")[0].strip()
        given = shell.user_ns.get(name)
        if given is None and re.fullmatch(r"problem|question_\d+", name):  # its cell has not run
            display(Markdown(tr(RUN_THOSE_ABOVE)))
            return None
        exercise = as_exercise(given if isinstance(given, Exercise | Problem) else name)
        if "cl" not in shell.user_ns and "cl." in cell and "import course_lib" not in cell:
            display(Markdown(tr(RUN_THOSE_ABOVE)))
            return None
        return room.answer(exercise, cell, shell.compile.cache(cell, shell.execution_count))

    shell.register_magic_function(exercise, "cell")
    shell.input_transformers_cleanup.insert(0, _magic_first)
    shell.events.register("pre_run_cell", give_up_names)
    if "google.colab" in sys.modules:  # it saves a display's metadata, but may not save a result's
        shell.display_formatter.ipython_display_formatter.for_type(
            Verdict, lambda verdict: publish_display_data(*verdict._repr_mimebundle_())
        )


def _magic_first(lines: list[str]) -> list[str]:
    """A learner may type above the magic. A comment keeps its place, so that lines count alike."""
    magics = [line for line in lines if line.lstrip().startswith("%%")]
    if not (magics and magics[0].split()[0] == MAGIC):
        return lines
    return [f"{magics[0].strip()}\n", *("#\n" if line in magics[:1] else line for line in lines)]
