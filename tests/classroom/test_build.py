import nbformat

from course_lib.classroom.build import build
from course_lib.widgets.base import PLACEHOLDER

SOURCE = """# A lesson

```{code-cell} ipython3
import course_lib as cl
cl.RotateAxis([[0, 0], [1, 2]])
```

```{code-cell} ipython3
cl.figures.scatter([[0, 0], [1, 2]])
cl.figures.show("Two points.")
```
"""


def test_building_twice_gives_the_same_bytes_and_no_widget_state(tmp_path):
    source = tmp_path / "source" / "99_lesson.md"
    source.parent.mkdir()
    source.write_text(SOURCE)
    first = build(source).read_bytes()
    assert build(source).read_bytes() == first
    notebook = nbformat.reads(first.decode(), 4)
    (widget,) = notebook.cells[1].outputs
    assert list(widget.data) == ["text/plain"]
    assert widget.data["text/plain"].startswith(PLACEHOLDER + "turn an axis")
    assert "widgets" not in notebook.metadata
