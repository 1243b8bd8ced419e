"""The package as a whole: what it imports, and what it declares."""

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


def test_importing_loads_nothing_heavy():
    heavy = {"pandas", "matplotlib", "sympy", "sklearn", "scipy.stats", "ipywidgets"}
    code = f"import sys, course_lib; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_every_public_name_exists():
    assert all(hasattr(cl, name) for name in cl.__all__)
    assert set(import_module("course_lib.widgets").__all__) <= set(cl.__all__)
    assert not hasattr(cl, "no_such_name")


@pytest.mark.parametrize("module", [m.name for m in pkgutil.iter_modules(cl.methods.__path__)])
def test_docstring_examples(module):
    assert doctest.testmod(import_module(f"course_lib.methods.{module}")).failed == 0


def test_the_conda_environment_follows_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    wanted = [f"python{project['requires-python']}", *project["dependencies"], "pip"]
    assert [name.replace("matplotlib-base", "matplotlib") for name in conda] == wanted
    assert pip == {"pip": ["--editable ."]}
