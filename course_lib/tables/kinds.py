"""Whether a column holds numbers or categories."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import pandas as pd

from course_lib.inputs import InputError, as_vector
from course_lib.methods.neighbors import has_few_values


def is_category(column: "pd.Series[Any]") -> bool:
    """Text, booleans and pandas categories are. A number is a number, whatever its dtype."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return True
    return pd.api.types.infer_dtype(column) in ("string", "boolean", "mixed", "mixed-integer")


def is_category_target(target: "pd.Series[Any]") -> bool:
    """A target is also a category when it is a few whole numbers, such as 2 and 4."""
    if is_category(target):
        return True
    values = as_vector(target, "y")
    return has_few_values(values) and not (values % 1).any()


def overrides(categorical: object, names: list[Hashable]) -> dict[Hashable, bool]:
    """The caller's choices, from one name, a list of names or a dict of names to True or False."""
    if categorical is None:
        return {}
    if isinstance(categorical, Mapping):
        chosen = {name: bool(choice) for name, choice in categorical.items()}
    else:
        several = isinstance(categorical, Iterable) and not isinstance(categorical, str)
        listed: Any = categorical if several else [categorical]
        chosen = dict.fromkeys(listed, True)
    for name in chosen:
        if name not in names or isinstance(name, bool):
            raise InputError(
                "categorical names {name!r}, which is none of {names}.", name=name, names=names
            )
    return chosen
