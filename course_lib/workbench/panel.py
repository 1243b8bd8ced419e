"""The workbench: a file goes in, and a map, its warnings, its scores and its code come out."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from os import PathLike, fspath
from pathlib import PurePath
from types import SimpleNamespace
from typing import Any

import ipywidgets as widgets
import pandas as pd

from course_lib.inputs import InputError
from course_lib.language import tr, tr_later
from course_lib.methods.pca import PCAResult
from course_lib.tables.reading.sheet import listing
from course_lib.widgets.stills import PLACEHOLDER, WithStandIn
from course_lib.workbench import pictures, report
from course_lib.workbench.analysis import Analysis, TextColumnError, analyse
from course_lib.workbench.choices import BLANKS, Choices
from course_lib.workbench.controls import RoleForm, compact, menu_of, row_of
from course_lib.workbench.doubts import doubts
from course_lib.workbench.downloads import Downloads
from course_lib.workbench.file_form import FileForm
from course_lib.workbench.maps import METHODS, MOST_NEIGHBORS, TSNE_STEPS
from course_lib.workbench.options import suggests_an_option
from course_lib.workbench.recipe import recipe
from course_lib.workbench.roles import ROLES
from course_lib.workbench.source import Source

FILES = {
    "scores.csv": (tr_later("Download the scores"), Analysis.scores_csv),
    "loadings.csv": (tr_later("Download the loadings"), Analysis.loadings_csv),
    "figures.zip": (tr_later("Download the figures"), pictures.as_zip),
}
TUNING = ("k", "gamma", "neighbors", "perplexity")  # each is shown if the method's code names it


class Workbench(WithStandIn, widgets.VBox):  # type: ignore[misc]
    """A panel for a table of your own. Give it a path and `read_table`'s options, or upload a file.

    `.table` is what was read, `.cleaned` the numbers that were used, and `.labels`, `.fit`,
    `.scores`, `.loadings`, `.neighbors_kept`, `.warnings` and `.code` go with them. `.error` says
    why there is no result, if there is none.
    """

    def __init__(self, path: str | PathLike[str] | None = None, **options: Any) -> None:
        self.table: pd.DataFrame | None = None
        self.roles: dict[str, str] = {}
        self.warnings: list[str] = []
        self.error = ""
        self._refused: str | None = None  # a column that cannot have the role number
        self._source: Source | None = None
        self._analysis: Analysis | None = None
        self._pictures, self._busy, self._is_paused = pictures.Page(), False, False

        self._file = FileForm(self._read)
        self.upload, self.sheet = self._file.upload, self._file.options.sheet
        self.transpose = self._file.options.transpose
        self._role_form = RoleForm(self._on_role)
        self.blanks = menu_of(tr("Blanks"), BLANKS)
        self.standardize = compact(widgets.Checkbox, tr("Standardise"), value=True, indent=False)
        self.method = menu_of(tr("Method"), METHODS)
        self.k = compact(widgets.BoundedIntText, "k", "80px", value=2, min=1, max=100)
        self.gamma = compact(widgets.FloatText, "γ", "110px", value=0.1, step=None)
        count = partial(compact, widgets.BoundedIntText, width="150px", max=MOST_NEIGHBORS)
        self.neighbors = count(tr("Neighbours"), value=Choices.neighbors, min=1)
        self.perplexity = count(tr("Perplexity"), value=Choices.perplexity, min=2)
        self.leave_out = compact(widgets.Text, tr("Leave out"), "230px", continuous_update=False)
        self._settings = [
            getattr(self, name) for name in ("blanks", "standardize", "method", *TUNING)
        ]
        self._progress = widgets.FloatProgress(max=1, layout={"width": "120px", "display": "none"})
        self._status, self._reading, self._results, self._code = (widgets.HTML() for _ in range(4))
        self._results.layout.overflow = "hidden"
        downloads = Downloads(
            {name: tr(label) for name, (label, _) in FILES.items()}, self._download
        )
        self._takeaway = widgets.VBox([downloads, self._code], layout={"display": "none"})
        forms = [self._role_form.view, row_of(*self._settings, self.leave_out)]
        self._forms = widgets.VBox(forms, layout={"display": "none"})
        state = widgets.HBox([self._progress, self._status])
        outcome = [state, self._results, self._takeaway]
        super().__init__([self._file.view, self._reading, self._forms, *outcome])
        self.add_class("fd-workbench")

        for control in (*self._settings, self.leave_out):
            control.observe(lambda _: self._update(), "value")
        if path is not None:
            self.load(path, **options)

    def load(self, path: str | PathLike[str], **options: Any) -> None:
        """Read a file with these options. Roles that were chosen for it before still hold."""
        if not isinstance(path, str | PathLike):
            raise InputError(
                "The workbench takes a file's path, not a {kind}.", kind=type(path).__name__
            )
        self._file.take(fspath(path), options)

    def set_role(self, column: str, role: str) -> None:
        """Change a column's role, as its menu would. A new label makes the old one a category."""
        if column not in self.roles or role not in ROLES:
            columns = listing(self.roles, 30)
            raise InputError(
                "Choose a column from {columns}, and a role from {roles}.",
                columns=columns,
                roles=ROLES,
            )
        remembered = self._file.decided.roles
        remembered.pop(column, None)  # the latest choice is applied last
        self._apply_role(column, role)
        self._update()
        if column != self._refused:
            remembered[column] = role

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Make several changes inside `with bench.paused():`, and compute once, at its end."""
        was_paused, self._is_paused = self._is_paused, True
        try:
            yield
        finally:
            self._is_paused = was_paused
            self._update()

    @property
    def cleaned(self) -> pd.DataFrame:
        """The number columns, with the blanks dealt with, before any scaling."""
        return self._result.cleaned.copy()

    @property
    def labels(self) -> "pd.Series[Any] | None":
        """The label of each cleaned row, if a column has that role."""
        return self._result.labels

    @property
    def fit(self) -> PCAResult:
        """The PCA of the cleaned table, whichever method drew the map."""
        return self._result.fit

    @property
    def scores(self) -> pd.DataFrame:
        """Each cleaned row's place on the map."""
        return self._result.scores.copy()

    @property
    def loadings(self) -> pd.DataFrame:
        """The factors' loadings, or each column's correlation with LDA's axes, or the PCA's."""
        return self._result.loadings.copy()

    @property
    def neighbors_kept(self) -> float:
        """The mean share of a row's 10 nearest rows that are among its 10 nearest on the map."""
        return self._result.kept.share

    @property
    def csv(self) -> bytes:
        """The scores, beside the ids and the label, as the download holds them."""
        return self._result.scores_csv()

    @property
    def code(self) -> str:
        """Lines that compute the same scores from the file."""
        return recipe(self._file.name, self._file.decided.options, self._result)

    @property
    def _result(self) -> Analysis:
        if self._analysis is None:
            reason = self.error or tr("Give it a file first.")
            raise InputError("The workbench has no result. {reason}", reason=reason)
        return self._analysis

    def __repr__(self) -> str:
        return tr(PLACEHOLDER) + tr("the workbench, which takes a CSV or XLSX file to a map.")

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {"text/plain": repr(self), "application/vnd.jupyter.widget-view+json": view}

    def _on_role(self, column: str, role: str) -> None:
        if not self._busy:
            self.set_role(column, role)

    def _apply_role(self, column: str, role: str) -> None:
        if role == "label":
            self.roles |= {name: "category" for name, old in self.roles.items() if old == "label"}
        self.roles[column] = role

    def _download(self, name: str) -> bytes | None:
        with self._working():
            self._say(tr("Making {file}", file=name), 0.5)
            return FILES[name][1](self._result)
        return None

    def _read(self) -> None:
        file, title = self._file, repr(PurePath(self._file.name).name)
        self.table, self.roles, self._source = None, {}, None
        self._reading.value = report.sentences([f"{title}. {file.origin}"], tr("File:"))
        self._forms.layout.display = "none"
        with self._working():
            self._say(tr("Reading the file"), 0.1)
            self._source = source = file.read()
            self.table, self.roles = source.table, dict(source.roles)
            for column, role in file.decided.roles.items():
                if column in self.roles:
                    self._apply_role(column, role)
            self.leave_out.value = file.decided.left_out.get(self._layout, "")
            self.leave_out.placeholder = tr("{units}, as in 5; 20-22", units=source.units)
            self._reading.value = report.what_was_read(title, file.origin, source.table)
            self._forms.layout.display = None
        if self.table is None and suggests_an_option(self.error):
            file.options.fold.selected_index = 0
        self._update()

    @property
    def _layout(self) -> tuple[object, bool]:
        return self.sheet.value, self.transpose.value

    def _update(self) -> None:
        if self._busy or self._is_paused or self._source is None:
            return
        for name in TUNING:
            is_used = f"{{{name}}}" in METHODS[self.method.value].code
            getattr(self, name).layout.display = None if is_used else "none"
        self._file.decided.left_out[self._layout] = self.leave_out.value
        with self._working():
            self._role_form.show(self._source.table, self.roles)
            self._say(
                tr("Computing the {method}", method=tr(METHODS[self.method.value].label)), 0.2
            )
            left_out = self._source.rows_at(self.leave_out.value)
            choices = Choices(dict(self.roles), left_out, *(each.value for each in self._settings))
            with redirect_stdout(SimpleNamespace(write=self._on_print, flush=lambda: None)):
                self._analysis = analysis = analyse(self._source, choices)
            self.warnings = doubts(analysis)
            self._say(tr("Drawing"), 0.9)
            self._results.value = (
                report.sentences([report.what_was_used(analysis)])
                + report.sentences(self.warnings, tr("⚠ Warning:"))
                + report.sentences(filter(None, [analysis.map.remark]))
                + report.neighbors(analysis)
                + self._pictures.html(analysis)
                + report.ranking(analysis)
            )
            self._code.value, self._takeaway.layout.display = report.code(self.code), None

    def _on_print(self, text: str) -> None:
        """scikit-learn's t-SNE tells how far it has come only by printing."""
        if found := re.match(r"\[t-SNE\] Iteration (\d+)", text):
            step = int(found[1])
            self._say(
                tr("t-SNE, step {step:,} of {steps:,}", step=step, steps=TSNE_STEPS),
                0.2 + 0.7 * step / TSNE_STEPS,
            )

    def _say(self, doing: str, done: float) -> None:
        self._progress.value = done
        self._status.value = report.sentences([f"{doing}…"])

    @contextmanager
    def _working(self) -> Iterator[None]:
        """Show progress, and turn an error into a sentence: a callback's would be lost in a log."""
        self.error, self._refused, self._progress.layout.display = "", None, None
        self._busy = True  # so that the controls that are set meanwhile set nothing off
        try:
            yield
        except (Exception, KeyboardInterrupt) as error:
            known = isinstance(error, InputError)
            self.error = (
                str(error)
                if known
                else tr("That failed: {kind}: {error}", kind=type(error).__name__, error=error)
            )
            self._refused = error.column if isinstance(error, TextColumnError) else None
            self._analysis, self.warnings = None, []
            self._results.value, self._code.value, self._takeaway.layout.display = "", "", "none"
            if isinstance(error, KeyboardInterrupt):
                self.error = tr("The kernel was interrupted. Change a setting to start again.")
                raise  # so that Run All stops too
        finally:
            self._busy, self._progress.layout.display = False, "none"
            self._status.value = report.sentences(filter(None, [self.error]), tr("✖ Cannot go on:"))
