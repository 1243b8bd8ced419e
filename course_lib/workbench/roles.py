"""What each column of a table is for."""

import re
from typing import Any

import numpy as np
import pandas as pd

from course_lib.tables.kinds import is_category

ROLES = ("number", "label", "category", "id", "constant")
MOST_LABELS = 10

_ID_WORDS = {"id", "no", "nr", "index", "serial", "tag", "key", "row", "번호", "학번", "순번"}
_CODE_WORDS = {"code", "zip", "postcode", "type", "date", "year", "코드", "날짜", "연도"}
_LABEL_WORDS = {"label", "class", "target", "species", "diagnosis", "group", "종", "분류", "그룹"}


def guess_roles(table: pd.DataFrame) -> dict[str, str]:
    """A role for each column, with at most one label."""
    roles = {str(name): _guess(column, name == table.columns[0]) for name, column in table.items()}
    few = [name for name in roles if 2 <= table[name].nunique() <= MOST_LABELS]
    named = [name for name in few if _words(name) & _LABEL_WORDS and roles[name] != "id"]
    for name in (named or [name for name in few if is_category(table[name])])[:1]:
        if roles[name] != "id":
            roles[name] = "label"
    return roles


def why_id_like(column: "pd.Series[Any]", is_first: bool) -> str:
    """What makes a column of numbers look like names written in digits, if anything does."""
    values = column.dropna().to_numpy(np.float64)
    if not is_whole(values) or len(np.unique(values)) < 0.9 * len(values):
        return ""
    if _words(column.name) & _ID_WORDS:
        return "it is named like one, and its values hardly repeat"
    if len(values) >= 5 and np.mean(np.diff(np.sort(values)) == 1) >= 0.9:
        return "it counts up in ones"
    if is_first and values.min() >= 10_000:
        return "it comes first, and holds long whole numbers that hardly repeat"
    return ""


def is_whole(values: Any) -> bool:
    return bool((values == values.round()).all())


def _guess(column: "pd.Series[Any]", is_first: bool) -> str:
    distinct = column.nunique()
    if distinct < 2:
        return "constant"
    if is_category(column):
        return "id" if distinct > max(2, 0.75 * column.count()) else "category"
    if why_id_like(column, is_first):
        return "id"
    return (
        "category" if _words(column.name) & _CODE_WORDS and is_whole(column.dropna()) else "number"
    )


def _words(name: object) -> set[str]:
    """The last word of a name, which says what it is: sample_id, zipCode, "Serial No."."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_A-Za-z]+", str(name))
    return {word.lower() for word in words[-1:]}
