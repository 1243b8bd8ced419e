"""Compact controls, and the form that says what each column is for."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as widgets
import pandas as pd
import traitlets

from course_lib.language import tr
from course_lib.workbench.roles import ROLES

COLUMNS_A_PAGE = 24


# Colab runs ipywidgets 7 in Python. But it draws a panel that holds any custom widget with the
# JavaScript of version 8, so these two must speak both.
class _Accordion7(widgets.Accordion):  # type: ignore[misc]
    titles = traitlets.Tuple().tag(sync=True)


class _Upload7(widgets.FileUpload):  # type: ignore[misc]
    value = traitlets.Any(()).tag(sync=True, echo_update=False, to_json=lambda *_: [])

    @traitlets.validate("value")
    def _as_files(self, proposal: Any) -> tuple[Any, ...]:
        files = proposal.value
        if isinstance(files, dict):
            files = [{"name": name, "content": file["content"]} for name, file in files.items()]
        return tuple(files)


_IS_7 = widgets.__version__.startswith("7.")
Upload = _Upload7 if _IS_7 else widgets.FileUpload


def fold_of(title: str, child: Any) -> Any:
    fold = (_Accordion7 if _IS_7 else widgets.Accordion)([child], titles=(title,))
    fold.set_title(0, title)
    fold.selected_index = None
    return fold


def row_of(*children: Any) -> Any:
    return widgets.HBox(children, layout={"flex_flow": "row wrap"})


def compact(kind: Any, description: str, width: str = "auto", **settings: Any) -> Any:
    """A control that is no wider than it needs to be, and never cuts its description short."""
    layout = {"width": width, "max_width": "95%", "margin": "2px 14px 2px 2px"}
    control = kind(description=description, layout=layout, **settings)
    if control.style.has_trait("description_width"):  # a button's has not
        control.style.description_width = "initial"
    return control


def menu_of(description: str, entries: dict[str, Any]) -> Any:
    return compact(
        widgets.Dropdown, description, options=[(tr(e.label), key) for key, e in entries.items()]
    )


class RoleForm:
    """A menu of roles for each column, a page at a time."""

    def __init__(self, chosen: Callable[[str, str], None]) -> None:
        self._chosen = chosen
        self._table = pd.DataFrame()
        self._roles: dict[str, str] = {}
        self._find = compact(widgets.Text, tr("Find"), "200px", continuous_update=False)
        self._find.observe(lambda _: self._list(), "value")
        self._pages = compact(widgets.Dropdown, tr("Columns"))
        self._pages.observe(lambda _: self._draw(), "value")
        self._finder = row_of(self._pages, self._find)
        columns = "repeat(auto-fill, minmax(230px, 1fr))"
        self._grid = widgets.GridBox(
            layout={"grid_template_columns": columns, "grid_gap": "0 16px"}
        )
        self.view = widgets.VBox([self._finder, self._grid])

    def show(self, table: pd.DataFrame, roles: dict[str, str]) -> None:
        is_new, has_same_names = table is not self._table, list(roles) == list(self._roles)
        self._table, self._roles = table, roles
        if not has_same_names:
            self._find.value = ""
            self._finder.layout.display = None if len(roles) > COLUMNS_A_PAGE else "none"
            self._list()
        elif is_new:
            self._draw()
        for name, line in zip(self._names(), self._grid.children, strict=True):
            line.children[0].value = roles[name]

    def _found(self) -> list[str]:
        wanted = self._find.value.strip().casefold()
        return [name for name in self._roles if wanted in name.casefold()]

    def _names(self) -> list[str]:
        return self._found()[self._pages.value or 0 :][:COLUMNS_A_PAGE]

    def _list(self) -> None:
        total = len(self._found())
        starts = range(0, total, COLUMNS_A_PAGE)
        pages = [
            (tr("{first} to {last}", first=i + 1, last=min(i + COLUMNS_A_PAGE, total)), i)
            for i in starts
        ]
        self._pages.options, self._pages.index = pages or [(tr("none"), 0)], 0
        self._draw()

    def _draw(self) -> None:
        self._grid.children = [self._line(name) for name in self._names()]

    def _line(self, name: str) -> Any:
        layout = {"width": "96px", "min_width": "96px"}
        tip = {"description_tooltip" if _IS_7 else "tooltip": name}
        roles = [(tr(role), role) for role in ROLES]
        menu = widgets.Dropdown(options=roles, value=self._roles[name], layout=layout, **tip)
        menu.observe(lambda change: self._chosen(name, change.new), "value")
        blanks = self._table[name].isna().sum()
        note = f" <small>({tr('{n:,} blank', n=blanks)})</small>" if blanks else ""
        style = "line-height:1.2;padding-top:7px;overflow-wrap:anywhere"
        text = f'<div class="mathjax_ignore" style="{style}">{escape(name)}{note}</div>'
        return widgets.HBox([menu, widgets.HTML(text)])
