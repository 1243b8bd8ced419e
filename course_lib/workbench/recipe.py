"""The few lines of code that give the workbench's scores. Users' text enters only through repr."""

from typing import Any

from course_lib.workbench.analysis import Analysis
from course_lib.workbench.choices import BLANKS
from course_lib.workbench.maps import METHODS


def recipe(path: str, options: dict[str, Any], analysis: Analysis) -> str:
    source, choices = analysis.source, analysis.choices
    arguments = ", ".join([repr(path), *(f"{name}={value!r}" for name, value in options.items())])
    numbers = choices.named("number")
    others = [name for name, role in choices.roles.items() if role != "number"]
    selection = f"[{numbers!r}]" if len(numbers) <= 12 else f".drop(columns={others!r})"
    Z = "cl.standardize(X)" if choices.standardize else "X"
    label = next(iter(choices.named("label")), None)
    lines = ["import course_lib as cl", "", f"table = cl.read_table({arguments})"]
    if source.sample_column:
        lines.append(f"table = table.reset_index(names={source.sample_column!r})")
    if rows := list(choices.left_out):
        places = ", ".join(str(source.number(row)) for row in rows)
        lines.append(f"table = table.drop(index={rows!r})  # {source.with_unit(places)}")
    lines += [
        f"X = table{selection}.astype(float)",
        f"X = {BLANKS[choices.blanks].code}",
        METHODS[choices.method].code.format(Z=Z, label=label, **vars(choices)),
    ]
    return "\n".join(lines)
