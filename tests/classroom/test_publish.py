"""`course site` harms no file that it did not write, and says what it lacks."""

import json

import pytest

from course_lib import InputError, cli
from course_lib.classroom.site.publish import MANIFEST, publish


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST]
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


@pytest.fixture
def out(tmp_path):
    first = write(tmp_path / "first", {"index.html": "1", "a/old.html": "1", "a/gone.html": "1"})
    publish(first, tmp_path / "out")
    return tmp_path / "out"


@pytest.fixture
def second(tmp_path):
    return write(tmp_path / "second", {"index.html": "2", "b/new.html": "2"})


def test_a_second_run_replaces_its_own_files_and_no_others(out, second):
    mine = {"CNAME": "mine", "a/old.html": "edited"}
    publish(second, write(out, mine))
    assert contents(out) == mine | contents(second)


@pytest.mark.parametrize("name", ["index.html", "b/new.html", "b", "b/new.html/inside"])
def test_a_file_in_the_way_stops_everything(out, second, name):
    before = contents(write(out, {name: "mine"}))
    with pytest.raises(InputError, match="is in the way"):
        publish(second, out)
    assert contents(out) == before


def test_the_manifest_cannot_reach_outside_the_folder(out, second):
    record = json.loads((out / MANIFEST).read_text())
    record["files"]["../first/index.html"] = record["files"]["index.html"]
    (out / MANIFEST).write_text(json.dumps(record))
    publish(second, out)
    assert (out.parent / "first/index.html").exists()


def test_a_damaged_manifest_is_named(out, second):
    with pytest.raises(InputError, match="is damaged"):
        publish(second, write(out, {MANIFEST: "{"}))


def test_a_clash_is_found_before_any_lesson_runs(tmp_path, capsys):
    with pytest.raises(SystemExit):
        cli.main(["site", str(write(tmp_path, {"index.html": "mine"}))])
    printed = capsys.readouterr()
    assert "index.html is in the way" in printed.err
    assert printed.out == ""


def test_without_the_extra_it_says_what_to_install(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(cli, "SITE_MODULES", (*cli.SITE_MODULES, "not_installed"))
    with pytest.raises(SystemExit):
        cli.main(["site", str(tmp_path / "out")])
    assert 'pip install ".[site]"' in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
