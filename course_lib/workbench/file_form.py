"""Choosing a file by upload or by path, and remembering what was decided about each."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

import ipywidgets as widgets

from course_lib.inputs import InputError
from course_lib.language import tr
from course_lib.tables.reading.sources import bytes_of, sheets_in
from course_lib.workbench.controls import Upload, compact, row_of
from course_lib.workbench.options import ReadingOptions
from course_lib.workbench.source import Source


@dataclass
class Decided:
    """What the learner chose for one file. It outlasts reading that file again, and other files."""

    options: dict[str, Any] = field(default_factory=dict)
    roles: dict[str, str] = field(default_factory=dict)
    left_out: dict[tuple[object, bool], str] = field(default_factory=dict)
    """For each sheet, and each way round."""


class FileForm:
    """It calls `changed` whenever the file needs reading."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.name, self.origin, self.decided = "", "", Decided()
        self._files: defaultdict[str, Decided] = defaultdict(Decided)
        self._unsaved: bytes | None = None
        self._last_read: int | None = None
        self._changed, self._is_quiet = changed, False
        kinds = ".csv,.tsv,.txt,.dat,.data,.xlsx,.xls,.ods"
        self.upload = compact(Upload, tr("Upload a file"), accept=kinds)
        self.path = compact(widgets.Text, tr("or name its path"), "420px", continuous_update=False)
        self.path.placeholder = tr("data/mine.xlsx, then Enter")
        self.options = ReadingOptions(self._on_option)
        first_row = row_of(self.upload, self.path, self.options.sheet, self.options.transpose)
        self.view = widgets.VBox([first_row, self.options.fold])
        self.upload.observe(self._on_upload, "value")
        self.path.observe(self._on_path, "value")
        self.path.on_msg(self._on_enter)

    def take(self, path: str, options: dict[str, Any] | None = None) -> None:
        """Go to a file. With no `options`, use those that were last chosen for it."""
        self.upload.value = ()  # or the same upload again would be no change
        self._go_to(path, options, "")

    def read(self) -> Source:
        self._last_read, data = None, self._bytes()
        with self._quiet():
            self.options.offer(sheets_in(data), self.options.sheet.value)
        self.decided.options = self.options.values()
        source = Source.read(data, self.decided.options)
        self._last_read = hash(data)
        return source

    def _bytes(self) -> bytes:
        return bytes_of(self.name if self._unsaved is None else self._unsaved)

    def _go_to(
        self, name: str, options: dict[str, Any] | None, origin: str, unsaved: bytes | None = None
    ) -> None:
        if options is None:
            is_first = not any(file.options or file.left_out for file in self._files.values())
            # Options that were set before any file was read were meant for this one.
            options = self.options.values() if is_first else self._files[name].options
        with self._quiet():
            self.options.show(options)
            self.path.value = name if unsaved is None else ""
        self.name, self.origin, self._unsaved = name, origin, unsaved
        self.decided = self._files[name]
        self._changed()

    def _on_option(self) -> None:
        if self.name and not self._is_quiet:
            self._changed()

    def _on_path(self, change: Any) -> None:
        path = change.new.strip().strip('"')  # as Windows copies a path
        if path and not self._is_quiet:
            self.take(path)

    def _on_enter(self, _: object, message: Any, buffers: object) -> None:
        """Enter on an unchanged path changes no value, but the file may have been mended."""
        if message.get("event") == "submit" and self.name:
            with suppress(InputError):
                if hash(self._bytes()) == self._last_read:
                    return
            self._changed()

    def _on_upload(self, change: Any) -> None:
        for file in change.new:
            given, content = file["name"], bytes(file["content"])
            try:
                name = _keep(given, bytes_of(content))
            except (OSError, ValueError) as error:
                cause = getattr(error, "strerror", "") or error
                note = tr(
                    "The upload could not be saved beside the notebook ({cause}). The code below "
                    "needs it there.",
                    cause=cause,
                )
                self._go_to(given, None, note, content)
            else:
                self._files[name] = self._files[given]  # it may be a mended copy
                self._go_to(
                    name, None, tr("The upload is saved under that name, beside the notebook.")
                )

    @contextmanager
    def _quiet(self) -> Iterator[None]:
        """Set controls without setting off their callbacks."""
        self._is_quiet = True
        try:
            yield
        finally:
            self._is_quiet = False


def _keep(name: str, content: bytes) -> str:
    """Save an upload in the notebook's folder, and return its name there. No file is replaced."""
    wanted = Path(PureWindowsPath(name).name.lstrip("~") or "upload")
    for number in count(1):
        path = wanted.with_stem(f"{wanted.stem} ({number})") if number > 1 else wanted
        if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
            break
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        try:
            path.write_bytes(content)
        except OSError:
            path.unlink()
            raise
        break
    return str(path)
