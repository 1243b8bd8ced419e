"""The one place that turns what a caller passed into clean float64 arrays, or says why not."""

from collections.abc import Hashable, Sequence, Sized
from decimal import Decimal
from functools import reduce
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from course_lib.frames import as_pandas
from course_lib.language import LANGUAGES, speak, tr, tr_later

Array: TypeAlias = NDArray[np.float64]
Codes: TypeAlias = NDArray[np.intp]  # categories, numbered from 0
Data: TypeAlias = Any  # a list, an array, a DataFrame or a Series
Names: TypeAlias = tuple[Hashable, ...]


class InputError(ValueError):
    """The input cannot be used. The message names the cause and what to do."""

    def __init__(self, message: str = "", /, *more: object, **values: object) -> None:
        super().__init__(tr(message, **values), *more)


def set_language(code: str) -> None:
    """Have widgets, figures, verdicts and errors speak English ("en") or Korean ("ko")."""
    if not isinstance(code, str) or code not in LANGUAGES:
        known = ", ".join(map(repr, LANGUAGES))
        raise InputError(
            "There is no language {code!r}. Choose from {known}.", code=code, known=known
        )
    speak(code)


def column_names(data: Data) -> Names | None:
    """The names of a DataFrame's columns, or None for unlabelled data."""
    if not hasattr(data, "columns"):
        return None
    names = as_pandas(data).columns
    return tuple(names.tolist() if hasattr(names, "tolist") else names)


def row_labels(data: Data) -> Any:
    """The index of a pandas object, or None: other frames have no labels for their rows."""
    return data.index if hasattr(data, "loc") else None


def name_column(data: Data, column: int) -> str:
    """How a message refers to a column: by its name if it has one."""
    names = column_names(data)
    if names:
        return tr("column {name!r}", name=names[column])
    return tr("column {number}", number=column)


def as_array(data: Data, name: str) -> Array:
    """Finite float64 values, as a vector or a table. May share memory with `data`."""
    data = as_pandas(data)
    try:
        cells = np.asarray(data)
    except ValueError:
        raise InputError(_why_ragged(data, name)) from None
    if cells.ndim not in (1, 2):
        found = (
            tr("{name} has shape {shape}.", name=name, shape=cells.shape)
            if cells.ndim
            else tr("{name} is a {kind}.", name=name, kind=type(data).__name__)
        )
        raise InputError(found + " " + tr("Pass a list, a dense array or a DataFrame of numbers."))
    if cells.size == 0:
        raise InputError(
            "{name} is empty: its shape is {shape}. Pass some numbers.",
            name=name,
            shape=cells.shape,
        )
    if cells.dtype.kind in "mM":
        raise InputError(
            "{name} holds dates or times. Convert them to numbers, such as days.", name=name
        )
    if np.ma.isMaskedArray(data):
        cells = np.where(np.ma.getmaskarray(data), np.nan, cells)
    if cells.dtype.kind in "biuf":
        values = cells.astype(np.float64, copy=False)
    else:
        # Read it again as objects: NumPy turns a whole list into text when one cell is text.
        cells = np.asarray(data, dtype=object)
        values = np.vectorize(_number_or_nan, otypes=[np.float64])(cells)
    if not np.isfinite(values).all():
        position = tuple(int(index) for index in np.argwhere(~np.isfinite(values))[0])
        raise InputError(_fault(name, locate(data, position), cells[position]))
    return values


def as_samples(data: Data, name: str = "X") -> Array:
    """A table with a row for each sample, and enough rows to have a variance."""
    values = as_array(data, name)
    if values.ndim == 1:
        raise InputError(
            "{name} is a flat list of {n} numbers, but a table is needed, with a row for each "
            "sample. For a single column, pass np.reshape({name}, (-1, 1)).",
            name=name,
            n=len(values),
        )
    require_two_rows(values, name)
    return values


def as_vector(data: Data, name: str) -> Array:
    """One number for each sample, from a flat list or a table of one column."""
    values = as_array(data, name)
    if values.size != len(values):
        raise InputError(
            "{name} has shape {shape}. Give one number for each sample.",
            name=name,
            shape=values.shape,
        )
    return values.ravel()


def as_codes(data: Data, name: str) -> Codes:
    """Number the distinct labels from 0. Only equality matters: 1, 2, 3 is as good as a, b, c."""
    data = as_pandas(data)
    labels = np.asarray(data, dtype=None if hasattr(data, "dtype") else object)
    if labels.ndim == 0 or labels.size == 0 or labels.size != len(labels):
        raise InputError(
            "{name} has shape {shape}. Give one label for each sample.",
            name=name,
            shape=labels.shape,
        )
    labels = labels.ravel()
    if labels.dtype != object:
        blanks = labels != labels  # true only of NaN
    elif hasattr(data, "isna"):
        blanks = np.ravel(data.isna())
    else:
        blanks = np.vectorize(lambda cell: not isinstance(cell, str) and is_blank(cell))(labels)
    if blanks.any():
        place = locate(data, (int(blanks.argmax()),))
        raise InputError(
            "{name}, {place}, is blank. Drop that row, or give it a label.", name=name, place=place
        )
    if labels.dtype.kind == "i" and 0 <= labels.min() <= labels.max() < len(labels):
        numbering: Codes = np.cumsum(np.bincount(labels) > 0) - 1  # quicker than sorting
        return numbering.take(labels)
    try:
        return np.unique(labels, return_inverse=True)[1]
    except TypeError:  # text and numbers together cannot be sorted
        return np.unique(labels.astype(str), return_inverse=True)[1]


def in_row_order(column: Data, table: Data) -> Data:
    """A labelled column, put in the order of a labelled table that has the same rows."""
    return in_order_of(column, row_labels(table))


def in_order_of(data: Data, labels: Any) -> Data:
    """The rows of a pandas object that have these labels. Unlabelled rows keep their places."""
    data = as_pandas(data)
    if labels is None or not hasattr(data, "loc") or data.index.equals(labels):
        return data
    given, wanted = list(data.index), list(labels)
    are_places = [names == list(range(len(names))) for names in (given, wanted)]
    # Rows numbered from 0 may have been numbered afresh, so they pick no part of a longer column.
    is_enough = set(given) == set(wanted) or (set(given) > set(wanted) and not are_places[1])
    if data.index.is_unique and is_enough:
        return data.loc[wanted]
    if len(given) == len(wanted) and given != wanted and not any(are_places):
        raise InputError(
            "The two arguments have different row labels, so they may be about other things. "
            "Select the same ones in both or, to pair them by position, pass arrays."
        )
    return data


def in_column_order(data: Data, names: Names | None) -> Data:
    """A labelled row or table, in the order of these columns if it has just those."""
    data = as_pandas(data)
    if names and hasattr(data, "loc"):
        given = column_names(data) or tuple(data.index)
        if len(set(given)) == len(given) == len(names) and set(given) == set(names):
            return data[list(names)]
    return data


def require_same_length(**named: Sized) -> None:
    """Refuse arguments that do not have one entry for each sample."""
    if len({len(data) for data in named.values()}) > 1:
        clauses = (
            tr("{name} has {n} rows", name=name, n=len(data)) for name, data in named.items()
        )
        lengths = reduce(
            lambda clause, another: tr("{clause} and {another}", clause=clause, another=another),
            clauses,
        )
        raise InputError("{lengths}. Give them the same samples.", lengths=lengths)


def require_two_rows(values: Array, name: str) -> None:
    """Refuse a single sample, which has no spread."""
    if len(values) < 2:
        raise InputError(
            "{name} has only 1 row. Spread needs at least 2 (rows are samples).", name=name
        )


def as_rows_like(data: Data, width: int, names: Names | None, name: str) -> Array:
    """New rows (or one flat row) for a fitted method. Labelled columns are matched by name."""
    data = as_pandas(data)
    if names is not None and hasattr(data, "loc"):
        given = column_names(data) or tuple(data.index)
        if given != names:
            for wanted in names:
                if given.count(wanted) != 1 or names.count(wanted) != 1:
                    raise InputError(_why_unmatched(wanted, wanted in given, name, names))
            data = data[list(names)]
    values = as_array(data, name)
    if values.shape[-1] != width:
        raise InputError(
            "{name} has {given} values in a row, but this result needs {width}. Pass a table of "
            "shape (rows, {width}).",
            name=name,
            given=values.shape[-1],
            width=width,
        )
    return values


def as_count(value: object, name: str, least: int = 1) -> int:
    """A whole number that is at least 1, unless `least` says otherwise."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(
            "{name} must be a whole number, {least} or more, not {value!r}.",
            name=name,
            least=least,
            value=value,
        )
    return int(value)


def as_number(value: object, name: str, low: float = -np.inf, high: float = np.inf) -> float:
    """A finite number from `low` to `high`."""
    number = _number_or_nan(value)
    if not (np.isfinite(number) and low <= number <= high):
        message = {
            (False, False): tr_later("{name} must be a number, not {value!r}."),
            (True, False): tr_later("{name} must be a number from {low:g}, not {value!r}."),
            (False, True): tr_later("{name} must be a number to {high:g}, not {value!r}."),
            (True, True): tr_later(
                "{name} must be a number from {low:g} to {high:g}, not {value!r}."
            ),
        }[low > -np.inf, high < np.inf]
        raise InputError(message, name=name, low=low, high=high, value=value)
    return number


def as_share(value: object) -> float:
    """A fraction above 0 and at most 1."""
    share = np.nan if isinstance(value, bool) else _number_or_nan(value)
    if not 0 < share <= 1:
        problem = tr("share must be above 0 and at most 1, not {value!r}.", value=value)
        if 1 < share <= 100:
            problem += " " + tr(
                "For {percent:g}%, write {share:g}.", percent=share, share=share / 100
            )
        raise InputError(problem)
    return share


def require_squarable(centered: Array, name: str = "X") -> None:
    """Refuse a spread whose square would overflow float64, or vanish in it."""
    if not _is_squarable(centered) and centered.any():
        raise InputError(
            "{name} spreads over about {spread:.0e}, and the square of that is beyond floating "
            "point. Change the unit.",
            name=name,
            spread=np.abs(centered).max(),
        )


def require_spread(centered: Array) -> None:
    """Refuse that too, and also a table with no spread at all."""
    if not _is_squarable(centered):
        require_squarable(centered)
        raise InputError("Every row of X is the same, so no direction has any variance.")


def _is_squarable(values: Array) -> bool:
    flat = values.ravel("K")
    with np.errstate(over="ignore"):
        return bool(1e-280 < flat @ flat < 1e280)


def _number_or_nan(cell: Any) -> float:
    # SymPy's exact numbers, such as sqrt(2), are not registered as Real.
    if isinstance(cell, Real | Decimal | np.bool_) or getattr(cell, "is_number", False):
        try:
            return float(cell)
        except (OverflowError, TypeError):
            return np.nan
    return np.nan


def locate(data: Data, position: tuple[int, ...]) -> str:
    """How a message refers to a cell: by its labels if it has them."""
    row = list(data.index)[position[0]] if hasattr(data, "loc") else int(position[0])
    if len(position) == 1:
        return tr("entry {row!r}", row=row)
    return tr("row {row!r}, {column}", row=row, column=name_column(data, position[1]))


def is_blank(cell: object) -> bool:
    """Whether a cell is empty, or one of the ways that libraries write a missing value."""
    return str(cell).strip() in ("", "None", "nan", "<NA>", "NaT")


def _fault(name: str, place: str, cell: object) -> str:
    if isinstance(cell, str) and cell.strip():
        return tr(
            "{name}, {place}, is the text {cell!r}. Convert that column to numbers, or leave it "
            "out.",
            name=name,
            place=place,
            cell=cell,
        )
    if is_blank(cell):
        return tr(
            "{name}, {place}, is blank. Drop that row, or fill the blank in.",
            name=name,
            place=place,
        )
    if str(cell) in ("inf", "-inf"):
        return tr(
            "{name}, {place}, is infinite. Drop that row, or correct the value.",
            name=name,
            place=place,
        )
    return tr(
        "{name}, {place}, is {cell!r}, which is not a real number. Convert that column, or leave "
        "it out.",
        name=name,
        place=place,
        cell=cell,
    )


def _why_unmatched(column: Hashable, is_repeated: bool, name: str, names: Names) -> str:
    repeated = tr_later(
        "Column {column!r} is repeated, so {name} cannot be matched by name to the fitted columns "
        "{fitted}. To match by position, pass an array."
    )
    missing = tr_later(
        "Column {column!r} is missing, so {name} cannot be matched by name to the fitted columns "
        "{fitted}. To match by position, pass an array."
    )
    return tr(repeated if is_repeated else missing, column=column, name=name, fitted=list(names))


def _why_ragged(rows: Sequence[object], name: str) -> str:
    lengths = [len(row) if isinstance(row, Sized) else 1 for row in rows]
    for index, length in enumerate(lengths):
        if length != lengths[0]:
            return tr(
                "{name}, row {index}, has length {length}, but row 0 has length {first_length}. "
                "Give every row the same length.",
                name=name,
                index=index,
                length=length,
                first_length=lengths[0],
            )
    return tr("{name} has a list where a number should be. Put one number in each cell.", name=name)
