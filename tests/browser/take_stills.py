"""Photograph the lessons' widgets in JupyterLab: `python -m tests.browser.take_stills [03 10]`.

It builds those lessons before, and again after, so that they hold the pictures. With
`--lang ko` it photographs the Korean ones.
"""

import argparse
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect

from course_lib.classroom.build import SOURCES, build
from course_lib.classroom.learner_copy import copy_lessons
from course_lib.classroom.lessons import all_lessons
from course_lib.language import ENGLISH, LANGUAGES, speaking
from course_lib.widgets.stills import PLACEHOLDER, still_of
from tests.browser.lab import WIDGETS, running_lab

# The workbench shows where its file is on the author's machine.
WITHOUT_FOLDERS = r"""node => {
    const short = text => text.replace(/[^' ]*[\\/]/g, "");
    node.querySelectorAll("pre").forEach(code => code.textContent = short(code.textContent));
    node.querySelectorAll("input[type=text]").forEach(box => box.value = short(box.value));
}"""


def widget_cells(lesson):
    return [cell for cell in lesson.notebook.cells if PLACEHOLDER in str(cell.get("outputs"))]


def photograph(lab, lesson):
    tab = lab.open(lesson.file, width=1000, height=2200)
    tab.run_all()
    cells, widgets = widget_cells(lesson), tab.page.locator(WIDGETS)
    expect(widgets).to_have_count(len(cells), timeout=120_000)
    tab.page.wait_for_timeout(3000)  # Run All ends by scrolling to the last cell
    for cell, widget in zip(cells, widgets.all(), strict=True):
        widget.evaluate("node => node.scrollIntoView({block: 'center'})")
        tab.page.wait_for_timeout(500)  # for JupyterLab to lay out the cells around it
        widget.evaluate(WITHOUT_FOLDERS)
        picture = Image.open(BytesIO(widget.screenshot())).convert("RGB")
        picture.quantize(128, Image.Quantize.FASTOCTREE).save(still_of(cell.source), optimize=True)
    tab.close()


def take(numbers):
    """In the current language."""
    folder = still_of("").parent
    folder.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
        copy_lessons(lab.folder)
        for lesson in all_lessons():
            if lesson.name.startswith(numbers):
                photograph(lab, lesson)
    wanted = {still_of(cell.source) for lesson in all_lessons() for cell in widget_cells(lesson)}
    for unused in set(folder.glob("*.png")) - wanted:
        unused.unlink()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=[""])
    parser.add_argument("--lang", choices=LANGUAGES, default=ENGLISH)
    options = parser.parse_args()
    numbers = tuple(options.lessons)
    sources = [path for path in sorted(SOURCES.glob("*.md")) if path.name.startswith(numbers)]
    sources *= options.lang == ENGLISH  # no other edition is stored
    for source in sources:
        build(source)
    with speaking(options.lang):
        take(numbers)
    for source in sources:
        print(f"Built {build(source).name}")


if __name__ == "__main__":
    main()
