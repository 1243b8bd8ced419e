"""The course as a wheel holds it, away from the checkout, and the site built from that."""

import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parents[2]
# With these, Python reads and writes ASCII wherever no encoding is named.
NOT_UTF_8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture(scope="session")
def elsewhere(tmp_path_factory):
    """A folder with the unpacked wheel in it."""
    folder = tmp_path_factory.mktemp("elsewhere")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site packages")
    return folder


@pytest.fixture(scope="session")
def from_wheel(elsewhere):
    """Runs Python on the wheel's copy of the course, in a locale that is not UTF-8."""

    def run(code, *arguments):
        settings = os.environ | NOT_UTF_8 | {"PYTHONPATH": str(elsewhere / "site packages")}
        command = [sys.executable, "-c", code, *arguments]
        done = subprocess.run(command, cwd=elsewhere, env=settings, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")  # Sphinx's warnings go to stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def site(elsewhere, from_wheel):
    arguments = "site", "강의 site", "--url", "https://example.org/course", "--lang", "ko"
    progress = from_wheel("from course_lib.cli import main; main()", *arguments)
    assert "[12/" in progress
    return elsewhere / "강의 site"
