"""Writing a table for a spreadsheet program to open."""

import pandas as pd

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def csv_bytes(table: pd.DataFrame, index_label: str = "row") -> bytes:
    """CSV in which text stays text, in the UTF-8 with a byte-order mark that Excel recognises."""
    safe = table.map(_as_text).rename(index=_as_text, columns=_as_text)
    return safe.to_csv(index_label=index_label, lineterminator="\r\n").encode(
        "utf-8-sig", "replace"
    )


def _as_text(cell: object) -> object:
    """A leading apostrophe tells a spreadsheet that what follows is no formula."""
    is_risky = isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_risky else cell
