"""The built wheel needs nothing from the checkout. Building its site runs every lesson."""

import configparser

import pytest

from course_lib.classroom.lessons import lesson_files


def test_the_lessons_and_data_come_from_the_wheel(elsewhere, from_wheel):
    code = "import course_lib as cl; print(cl.datasets.path('breast_cancer'))"
    assert from_wheel(code).startswith(str(elsewhere / "site packages"))


def test_it_declares_the_command(elsewhere, from_wheel):
    points = configparser.ConfigParser()
    points.read(next(elsewhere.glob("site packages/*.dist-info/entry_points.txt")))
    module, function = points["console_scripts"]["course"].split(":")
    from_wheel(f"import {module}; {module}.{function}()", "start", "내 강의", "--no-launch")
    copied = sorted(path.name for path in (elsewhere / "내 강의").iterdir())
    assert copied == [path.name for path in lesson_files()]


@pytest.mark.timeout(3000)
def test_its_site_has_every_part_of_every_lesson(site):
    for lesson in lesson_files():
        assert (site / "downloads" / lesson.name).is_file()
        for part in ("notebooks", "slides", "notes"):
            assert (site / part / f"{lesson.stem}.html").is_file()
