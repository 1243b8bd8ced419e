"""Run by the browser's Python, under Node, as the site is built: compiles what a check imports.

Otherwise each visit would compile it again, which takes longer than all the rest.
"""

import marshal
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from course_lib.classroom.site.checking import stand_ins

_NEVER_STALE = MAGIC_NUMBER + b"\x01" + bytes(11)  # PEP 552's header, with an unchecked hash


def compile_archives(folder: str) -> None:
    _use_everything()
    loaded = {
        str(spec.origin).removeprefix(f"{root}/"): spec
        for module in list(sys.modules.values())
        if (spec := getattr(module, "__spec__", None)) and str(spec.origin).endswith(".py")
        for root in (str(Path.cwd()), *sys.path)
    }
    for path in Path(folder).glob("*.zip"):
        with ZipFile(path) as archive:
            files = {
                name: archive.read(name) for name in archive.namelist() if "/tests/" not in name
            }
        for name in files.keys() & loaded.keys():
            code = loaded[name].loader.get_code(loaded[name].name)
            if name.startswith("course_lib/"):  # the checker reads its exercises' text
                files[cache_from_source(name)] = _NEVER_STALE + marshal.dumps(code)
            else:
                files[f"{name}c"] = _NEVER_STALE + marshal.dumps(code)
                del files[name]
        with ZipFile(path, "w", ZIP_DEFLATED) as archive:
            for name in sorted(files):
                archive.writestr(name, files[name])


def _use_everything() -> None:
    stand_ins.install(lambda *_: None, int)
    import_module(f"{__package__}.in_page")
    import_module("course_lib.literals")  # for a page in another language
    from course_lib.exercises.checker import all_exercises, find_exercise
    from course_lib.exercises.drills import all_drills

    for _, exercise in all_exercises():
        if not exercise.needs:
            exercise.judge(exercise.solution)
            exercise.judge(exercise.mistakes[0].answers[0])
    find_exercise("variance-along").judge(lambda X, w: X * w)  # a mistake that is not listed
    for _, drill in all_drills():
        with suppress(ImportError):
            drill.draw(1)
