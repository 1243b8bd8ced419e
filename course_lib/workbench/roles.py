"""What each column of a table is for."""

import re
from collections import Counter
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from course_lib.groups import PALETTE
from course_lib.inputs import Array
from course_lib.language import tr_later
from course_lib.methods.scaling import is_constant
from course_lib.tables.kinds import is_category

ROLES = (
    tr_later("number"),
    tr_later("label"),
    tr_later("category"),
    tr_later("id"),
    tr_later("constant"),
)
FEW_CODES = 12
CODE = "it holds only a few whole numbers"

# How a name ends says what it is. Korean writes no space before that ending.
_ID = re.compile(
    r"(\b(uu?|p|s)?id|(subject|patient|sample|user)id|번호|학번|사번|순번|연번|아이디)$|^id\b"
)
_PERHAPS_ID = re.compile(r"\b(no|nr|index|serial|tag|key|row|rownames|seqn|code number)$")
_NAMED_THING = re.compile(r"\b(number|num|no|subject|patient|participant|sample|환자|대상자)$")
_CODE = re.compile(
    r"(\b(code|zip|zipcode|postcode|type|date|year|sex|gender)"
    r"|코드|날짜|일자|연도|년도|구분|유형|여부|성별)$"
)
_LABEL = re.compile(r"(\b(labs|label|class|target|species|diagnosis|group|종)|분류|그룹|진단)$")


def guess_roles(table: pd.DataFrame) -> dict[str, str]:
    """A role for each column, with at most one label."""
    roles = {str(name): _guess(column, name == table.columns[0]) for name, column in table.items()}
    named = [name for name in roles if _LABEL.search(_words(name)) and roles[name] != "id"]
    kinds = [name for name in roles if roles[name] == "category" and is_category(table[name])]
    for names, most in ((named, len(PALETTE)), (kinds, 10), (kinds, len(PALETTE))):
        for name in (name for name in names if 2 <= table[name].nunique() <= most):
            return roles | {name: "label"}
    return roles


def suspicions(table: pd.DataFrame) -> dict[str, str]:
    """Why a column of numbers may be an id, or `CODE`, for each that may."""
    numbers = table.select_dtypes("number")
    reasons, tops = {}, {}
    for name, column in zip(map(str, numbers), numbers.to_numpy(np.float64).T, strict=True):
        values, is_first = column[~np.isnan(column)], name == table.columns[0]
        if not (values.size and _is_whole(values)):
            continue
        if reason := _why_id(name, values, is_first) or _why_perhaps_id(name, values, is_first):
            reasons[name] = reason
        elif _CODE.search(_words(name)) or 2 <= len(set(values)) <= min(FEW_CODES, len(values) / 2):
            tops[name] = values.max(), len(set(values))
    # Many columns on one scale are ratings or counts. Yes and no are that only if all are.
    scales = Counter(top for top, distinct in tops.values() if distinct > 2)
    is_all_yes_or_no = not scales and len(tops) >= max(4, numbers.shape[1] - len(reasons))
    for name, (top, distinct) in tops.items():
        if not (is_all_yes_or_no if distinct == 2 else scales[top] >= 4):
            reasons[name] = CODE
    return reasons


def _guess(column: "pd.Series[Any]", is_first: bool) -> str:
    name = str(column.name)
    if column.dtype.kind not in "if":
        if (distinct := column.nunique()) < 2:
            return "constant"
        is_id = distinct > max(2, 0.75 * column.count()) or _ID.search(_words(name))
        return "id" if is_id else "category"
    values = column.to_numpy(np.float64)
    values = values[~np.isnan(values)]
    if not values.size or is_constant(values):
        return "constant"
    if _ID.search(_words(name)) or (_is_whole(values) and _why_id(name, values, is_first)):
        return "id"
    return "category" if _is_whole(values) and _CODE.search(_words(name)) else "number"


def _why_id(name: str, values: Array, is_first: bool) -> str:
    """What makes whole numbers look like names written in digits, if anything does."""
    if _ID.search(_words(name)):
        return tr_later("it is named like one")
    if len(distinct := np.unique(values)) < 0.9 * len(values):
        return ""
    if _PERHAPS_ID.search(_words(name)):
        return tr_later("it is named like one, and its values hardly repeat")
    if len(values) >= 5 and np.mean(np.diff(distinct) == 1) >= 0.9:
        return tr_later("it counts up in ones")
    if is_first and values.min() >= 10_000:
        return tr_later("it comes first, and holds long whole numbers that hardly repeat")
    return ""


def _why_perhaps_id(name: str, values: Array, is_first: bool) -> str:
    """Weaker signs, which earn a warning and leave the column in."""
    distinct = np.unique(values)
    if _NAMED_THING.search(_words(name)):
        return tr_later("it is named like one")
    if len(distinct) > FEW_CODES and (np.diff(values) >= 0).all():
        return tr_later("it only ever rises down the file")
    same_length = len(f"{distinct[0]:.0f}") == len(f"{distinct[-1]:.0f}")
    is_long = distinct[0] >= (1000 if is_first else 100_000) and (distinct % 10).any()
    if same_length and is_long and len(distinct) >= 10:
        return tr_later("its whole numbers are all of one length")
    return ""


def _is_whole(values: Array) -> bool:
    return bool((values == values.round()).all())


@lru_cache(8)  # each name is asked about several times running
def _words(name: str) -> str:
    """In small letters with spaces between, from sample_id, zipCode or "Serial No. (2024)"."""
    bare = re.sub(r"\s*[(\[].*[)\]]$", "", name)
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_A-Za-z]+", bare)).lower()
