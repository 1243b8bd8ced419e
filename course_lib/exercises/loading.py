"""A module of `notebooks/exercises`, with its strings in the current language."""

import linecache
import re
import sys
from functools import cache
from importlib import import_module
from types import ModuleType

from course_lib.language import ENGLISH, catalogue, current_language
from course_lib.locations import EXERCISES


def load(name: str) -> ModuleType:
    code = current_language()
    return import_module(f"{__package__}.{name}") if code == ENGLISH else _translated(name, code)


@cache
def _translated(name: str, code: str) -> ModuleType:
    """It stands beside the English one, since marking a class needs both."""
    from course_lib.literals import translated_code

    english = (EXERCISES / f"{name}.py").read_text(encoding="utf-8")
    source = translated_code(english, catalogue(code, f"exercises/{name}"), shown=False)
    for neighbour in re.findall(r"^ *from \.(\w+) import", source, re.MULTILINE):
        _translated(neighbour, code)
    module, filename = ModuleType(f"{__package__}.{code}.{name}"), f"{name}.{code}.py"
    module.__package__ = f"{__package__}.{code}"
    sys.modules[module.__name__] = module
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    exec(compile(source, filename, "exec"), vars(module))
    return module
