"""What calamine reads as a blank or a zero: a workbook's errors and uncalculated formulas."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from io import BytesIO
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from course_lib.inputs import InputError
from course_lib.language import tr
from course_lib.tables.reading.sheet import require_few_cells

MOST_UNPACKED_BYTES = 1_000_000_000

# Patterns, since an XML parser takes longer over a large sheet than all the rest of the reading.
_ERROR = re.compile(rb' r="([A-Z]+)(\d+)"[^>]* t="e"[^>/]*>.*?v>(#[^<]*)', re.DOTALL)
_FORMULA = re.compile(
    rb' r="([A-Z]+)(\d+)"([^>]*)>\s*<(?:\w+:)?f\b[^>]*?(?:/>|>[^<]*</[^>]*>)\s*(?:<\w*:?v>([^<]*))?'
)


@dataclass
class Faults:
    """Those of one sheet."""

    errors: dict[int, dict[int, str]] = field(default_factory=dict)
    """Texts such as #DIV/0!, by line and column."""
    uncalculated: str = ""
    is_certain: bool = True

    def report(self, notes: list[str]) -> None:
        if self.uncalculated and self.is_certain:
            raise InputError(
                "{finding}: it was never calculated. Please recalculate the workbook in a "
                "spreadsheet program (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice), and "
                "save it again.",
                finding=self.uncalculated,
            )
        if self.uncalculated:
            notes.append(
                tr(
                    "{finding}. If that is wrong, recalculate the workbook in a spreadsheet "
                    "program (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice), and save it "
                    "again.",
                    finding=self.uncalculated,
                )
            )


def open_archive(data: bytes) -> ZipFile | None:
    """None for an old .xls workbook, which is no archive."""
    archive = ZipFile(BytesIO(data)) if data.startswith(b"PK") else None
    if archive and sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise InputError(
            "The workbook unpacks to over the limit of 1 GB. Save the one sheet, or a sample."
        )
    return archive


def find_faults(archive: ZipFile | None, notes: list[str]) -> dict[str, Faults]:
    """For each sheet of an XLSX file, by its name."""
    parts = archive.namelist() if archive else []
    content = archive.read("content.xml") if archive and "content.xml" in parts else b""
    if re.search(rb'rows-spanned="(?!1")|value-type="error"', content):
        notes.append(tr("In ODS, merged cells and errors are read as blanks. Save it as XLSX."))
    if not archive or "xl/workbook.xml" not in parts:
        return {}
    book, links = archive.read("xl/workbook.xml"), archive.read("xl/_rels/workbook.xml.rels")
    targets = {link.get("Id"): link.attrib["Target"] for link in fromstring(links)}
    is_stale, found, spans = bool(re.search(rb'fullCalcOnLoad="(1|true)"', book)), {}, []
    for page in fromstring(book).iterfind(".//{*}sheet"):
        (target,) = (targets[value] for key, value in page.items() if key.endswith("}id"))
        xml = archive.read(target[1:] if target[0] == "/" else f"xl/{target}")
        found[page.attrib["name"]] = _faults_in(xml, is_stale)
        spans.append(_span(xml))
    require_few_cells(min(filter(None, spans), default=0))  # sooner than calamine would say so
    return found


def _span(xml: bytes) -> int:
    """How many cells the values span at least, since a sheet's own size counts coloured blanks."""
    claimed = re.search(rb'dimension ref="A1:([A-Z]+)', xml[:2000])
    end = max(xml.rfind(b"</v>"), 0)
    if last := re.findall(rb' r="[A-Z]+(\d+)"', xml[max(end - 500, 0) : end]):
        is_used = claimed and re.search(rb' r="%b\d+"[^>/]*>' % claimed[1], xml)
        return int(last[-1]) * (_column(claimed[1]) + 1 if claimed and is_used else 1)
    return int(b"</is>" in xml)


def _faults_in(xml: bytes, is_stale: bool) -> Faults:
    faults = Faults()
    for letters, line, error in _ERROR.findall(xml) if b't="e"' in xml else ():
        faults.errors.setdefault(int(line), {})[_column(letters)] = error.decode()
    results = defaultdict(list)
    for letters, line, kind, value in _FORMULA.findall(xml) if b"f>" in xml else ():
        cell = (letters + line).decode()
        if not value and b't="str"' not in kind:
            return Faults(
                uncalculated=tr("The formula in cell {cell} has no stored result", cell=cell)
            )
        results[letters].append((cell, value))
    # XlsxWriter stores 0 for every formula, and asks whoever opens the file to calculate them.
    for column in results.values():
        if all(value == b"0" for _, value in column):
            faults.uncalculated = tr(
                "Every formula from cell {cell} down has the result 0", cell=column[0][0]
            )
            faults.is_certain = is_stale
            break
    return faults


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1])) - 1
