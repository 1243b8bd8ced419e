"""The package as a whole: what it imports, and what it declares."""

import ast
import doctest
import pkgutil
import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest
import yaml

import course_lib as cl

ROOT = Path(__file__).parent.parent
LAYERS = [
    ["frames", "locations"],
    ["language"],
    ["inputs"],
    ["results", "groups", "literals", "scripts"],
    ["methods"],
    ["tables", "datasets"],
    ["widgets", "figures"],
    ["exercises"],
    ["classroom", "workbench"],
    ["cli"],
]
LAYER_OF = {part: number for number, parts in enumerate(LAYERS) for part in parts}


def imports_of(path):
    """The full name of everything that a file imports, even inside a function."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("part", [module.name for module in pkgutil.iter_modules(cl.__path__)])
def test_imports_run_one_way(part):
    package = ROOT / "course_lib"
    for path in [*package.glob(f"{part}.py"), *package.glob(f"{part}/**/*.py")]:
        for name in imports_of(path):
            top, *rest = name.split(".")
            if top == "course_lib":
                # The package's own names reach as far up as the widgets and the exercises.
                other = rest[0] if rest and rest[0] in LAYER_OF else "widgets"
                assert other == part or LAYER_OF[other] < LAYER_OF[part], f"{path.name}: {name}"
            elif part in ("inputs", "results", "methods"):
                assert top in {"numpy", "scipy", *sys.stdlib_module_names}, f"{path.name}: {name}"


def test_importing_loads_nothing_heavy():
    heavy = {"pandas", "matplotlib", "sympy", "sklearn", "scipy.stats", "ipywidgets"}
    code = f"import sys, course_lib; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_every_public_name_exists():
    assert all(hasattr(cl, name) for name in cl.__all__)
    assert set(import_module("course_lib.widgets").__all__) <= set(cl.__all__)
    assert not hasattr(cl, "no_such_name")


@pytest.mark.parametrize(
    "module", [p.stem for p in ROOT.glob("course_lib/methods/*.py") if b">>>" in p.read_bytes()]
)
def test_docstring_examples(module):
    failed, attempted = doctest.testmod(import_module(f"course_lib.methods.{module}"))
    assert failed == 0 < attempted


def test_the_conda_environment_follows_pyproject_and_can_run_nbval():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    nbval = [n for n in settings["dependency-groups"]["dev"] if n.startswith(("nbval", "pytest-"))]
    wanted = {f"python{settings['project']['requires-python']}", *nbval, "pip", "--editable ."}
    listed = {name.replace("matplotlib-base", "matplotlib") for name in conda + pip["pip"]}
    assert listed == wanted | set(settings["project"]["dependencies"])
