"""The few lines of code that give the workbench's scores. Users' text enters only through repr."""

from typing import Any

from course_lib.workbench.analysis import Choices

_BLANKS = {
    "drop rows": "X = X.dropna()",
    "fill with the median": "X = X.fillna(X.median())",
    "drop columns": 'X = X.dropna(axis="columns")',
}


def recipe(path: str, options: dict[str, Any], choices: Choices) -> str:
    arguments = ", ".join([repr(path), *(f"{name}={value!r}" for name, value in options.items())])
    numbers = choices.named("number")
    others = [name for name, role in choices.roles.items() if role != "number"]
    selection = f"[{numbers!r}]" if len(numbers) <= 12 else f".drop(columns={others!r})"
    Z = "cl.standardize(X)" if choices.standardize else "X"
    scores = {
        "PCA": f"cl.pca(X, {choices.k}, standardize={choices.standardize}).scores",
        "kernel PCA": f"cl.kernel_pca({Z}, {choices.k}, cl.GaussianKernel({choices.gamma})).scores",
        "stress MDS": f"cl.stress_mds(cl.distances({Z}), {choices.k}).coordinates",
    }
    lines = [
        "import course_lib as cl",
        "",
        f"table = cl.read_table({arguments})",
        f"X = table{selection}.astype(float)",
        _BLANKS[choices.blanks],
        f"scores = {scores[choices.method]}",
    ]
    return "\n".join(lines)
