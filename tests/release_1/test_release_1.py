"""Programs written against release 1 (commit bd03af4) still work, and its files still open.

`02_covariance.ipynb` is a learner's copy that was answered and saved in release 1's JupyterLab.
Neither it nor `surface.json` is ever regenerated.
"""

import json
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from course_lib.classroom.lessons import read_notebook
from course_lib.classroom.running import run
from course_lib.classroom.site.publish import publish
from course_lib.classroom.tally import stored_verdicts, take_tally
from course_lib.cli import main
from tests.release_1.surface import surface

HERE = Path(__file__).parent
SAVED = HERE / "02_covariance.ipynb"
VERDICTS = {
    "covariance-by-hand": "right",
    "covariance-matrix": "wrong",
    "variance-after-rescaling": "blank",
    "compare-covariances": "right",
    "dependent-but-uncorrelated": "blank",
}


def breaks(old, new, path=""):
    """Whatever is gone or changed, and any new argument that an old call would lack."""
    if not isinstance(old, dict):
        gained_default = is_required(old) and new.startswith(old.removesuffix("required"))
        return [] if old == new or gained_default else [f"{path}: was {old}, is {new}"]
    found = [f"{path}/{key} is gone" for key in old.keys() - new.keys()]
    added = new.keys() - old.keys() - {"self"}
    found += [f"{path}/{key} is new" for key in added if is_required(new[key])]
    kept = (breaks(old[key], new[key], f"{path}/{key}") for key in old if key in new)
    return found + [line for lines in kept for line in lines]


def is_required(argument):
    return isinstance(argument, str) and argument.endswith(", required")


def test_the_whole_surface_is_still_there():
    assert breaks(json.loads((HERE / "surface.json").read_bytes()), surface()) == []


@pytest.mark.parametrize(
    ("new", "found"),
    [
        ({"f": {"k": "place 0, 2", "more": "keyword, None"}, "g": {}}, []),
        ({}, ["/f is gone"]),
        ({"f": {"k": "place 1, 2"}}, ["/f/k: was place 0, 2, is place 1, 2"]),
        ({"f": {"k": "place 0, 2", "more": "keyword, required"}}, ["/f/more is new"]),
    ],
)
def test_what_counts_as_a_break(new, found):
    assert breaks({"f": {"k": "place 0, 2"}}, new) == found


def test_start_knows_a_saved_lesson_and_leaves_it_whole(tmp_path, capsys):
    shutil.copy(SAVED, tmp_path)
    main(["start", str(tmp_path), "--no-launch"])
    assert (tmp_path / SAVED.name).read_bytes() == SAVED.read_bytes()
    report = capsys.readouterr().out
    assert "1 already there" in report
    assert "damaged" not in report


def test_the_tally_reads_its_verdicts_and_mistakes(tmp_path):
    shutil.copy(SAVED, tmp_path / f"a_{SAVED.name}")
    tally = take_tally(tmp_path)
    assert tally.notices == []
    assert {name: attempt.status for name, attempt in tally.students["a"].items()} == VERDICTS
    assert [line.partition(":")[0] for line in tally.commonest_mistakes()] == [
        "02 covariance-by-hand, divided-by-n",
        "02 covariance-matrix, not-centered",
    ]


def test_it_runs_again_to_the_same_verdicts():
    notebook = read_notebook(SAVED)
    run(notebook)
    verdicts = stored_verdicts(json.dumps(notebook).encode())
    assert {name: attempt.status for name, attempt in verdicts.items()} == VERDICTS


def test_a_site_with_its_manifest_is_replaced(tmp_path):
    out, built = tmp_path / "out", tmp_path / "built"
    for folder in (out, built):
        folder.mkdir()
        (folder / "index.html").write_text(folder.name)
    manifest = {"format": 1, "files": {"index.html": sha256(b"out").hexdigest()}}
    (out / ".course-site.json").write_text(json.dumps(manifest))
    publish(built, out)
    assert (out / "index.html").read_text() == "built"
