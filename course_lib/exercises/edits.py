"""Small slips in code, each as the edit that would undo it."""

import ast
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from course_lib.language import tr, tr_later


class Edit(NamedTuple):
    name: str
    advice: str
    new: Any
    """The node, or the list of statements, that takes the old one's place."""


_OPERATORS: dict[type, list[tuple[type, str, str]]] = {
    ast.Mult: [
        (
            ast.MatMult,
            "star-for-at",
            tr_later("`*` multiplies entry by entry. A matrix product needs `@`."),
        ),
        (ast.Div, "wrong-operator", tr_later("You multiplied where you should divide.")),
        (ast.Pow, "wrong-operator", tr_later("`*` multiplies. A power is written `**`.")),
    ],
    ast.MatMult: [
        (ast.Mult, "at-for-star", tr_later("`@` is a matrix product. Entry by entry, it is `*`."))
    ],
    ast.Add: [(ast.Sub, "wrong-operator", tr_later("You added where you should subtract."))],
    ast.Sub: [(ast.Add, "wrong-operator", tr_later("You subtracted where you should add."))],
    ast.Div: [(ast.Mult, "wrong-operator", tr_later("You divided where you should multiply."))],
    ast.FloorDiv: [(ast.Div, "wrong-operator", tr_later("`//` rounds down. Divide with `/`."))],
    ast.BitXor: [
        (ast.Pow, "caret-for-power", tr_later("In Python, `^` is not a power. Write `**`."))
    ],
}
_COMPARISONS = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}
_CONFUSED = [
    ("log-base", "log log2 log10"),
    ("sum-or-mean", "sum mean"),
    *(
        ("wrong-function", names)
        for names in (
            "min max",
            "argmin argmax",
            "max argmax",
            "min argmin",
            "var std",
            "mean median",
            "any all",
            "median nanmedian",
            "nanmean nanmedian",
            "mean nanmean",
            "sum cumsum",
            "sum prod",
            "sort argsort",
            "eig eigh",
            "dot outer",
            "floor ceil",
            "sin cos",
            "center standardize",
            "covariance correlation",
            "cov corrcoef",
            "minimum maximum",
            "degrees radians",
        )
    ),
]
_AXES = tr_later(
    "`axis=0` works down each column, `axis=1` along each row, and no `axis` on all the entries."
)
_KEYWORDS: list[tuple[str, str, dict[str, object]]] = [
    ("wrong-axis", tr_later("This needs `axis=0`."), {"axis": 0}),
    ("wrong-axis", tr_later("This needs `axis=1`."), {"axis": 1}),
    ("wrong-axis", tr_later("This needs no `axis`."), {"axis": None}),
    (
        "no-keepdims",
        tr_later("This needs `keepdims=True`, or its result is used as a row."),
        {"keepdims": True},
    ),
    ("wrong-axis", tr_later("This needs `axis=1, keepdims=True`."), {"axis": 1, "keepdims": True}),
    ("n-for-n-minus-1", tr_later("This divides by n. For n − 1, pass `ddof=1`."), {"ddof": 1}),
    ("n-for-n-minus-1", tr_later("This divides by n − 1, and here it should be n."), {"ddof": 0}),
    (
        "transposed",
        tr_later("This takes each row as a variable. Pass the transpose."),
        {"rowvar": False},
    ),
    ("not-scaled", tr_later("This needs `standardize=True`."), {"standardize": True}),
    ("standardized", tr_later("This should not standardise."), {"standardize": False}),
]
_WRAPPERS = [
    ("transposed", tr_later("This needs a transpose, `.T`."), "_.T"),
    (
        "not-centered",
        tr_later("This must be centred first: subtract each column's mean."),
        "_ - _.mean(axis=0)",
    ),
    ("root-missing", tr_later("This needs a square root."), "_ ** 0.5"),
    ("square-missing", tr_later("This needs to be squared."), "_squared(_)"),
    ("abs-missing", tr_later("This needs `abs`, so that a sign does not count."), "abs(_)"),
    ("sign", tr_later("This needs a minus sign."), "-_"),
    ("reversed", tr_later("This is in the wrong order. Reverse it, with `[::-1]`."), "_[::-1]"),
    (
        "reversed",
        tr_later("Its columns are in the wrong order. Reverse them: `[:, ::-1]`."),
        "_[:, ::-1]",
    ),
    (
        "no-keepdims",
        tr_later("This is used as a row. Make it a column, with `[:, None]`."),
        "_[:, None]",
    ),
    ("off-by-one", tr_later("This is too large by 1."), "_ - 1"),
    ("off-by-one", tr_later("This is too small by 1."), "_ + 1"),
    (
        "not-unit-length",
        tr_later("This must be divided by its length."),
        "_ / _numpy.linalg.norm(_)",
    ),
]


def _squared(value: Any) -> Any:
    if isinstance(value, int):  # it may be the size of an array, which would fill the memory
        raise TypeError
    return value**2


HELPERS = {"_numpy": np, "_squared": _squared}


def likely_edits(node: ast.AST, names: Sequence[str]) -> Iterator[Edit]:
    """Those that change what is written there. `names` are the function's own."""
    if isinstance(node, ast.BinOp | ast.AugAssign):
        for operator, name, advice in _OPERATORS.get(type(node.op), ()):
            if operator is not ast.Pow or isinstance(getattr(node, "right", None), ast.Constant):
                yield Edit(name, tr(advice), _with(node, op=operator()))
    if isinstance(node, ast.BinOp):
        yield from _regrouped(node)
    elif isinstance(node, ast.Call):
        yield from _other_calls(node)
    elif isinstance(node, ast.Compare):
        for test, sign in _COMPARISONS.items():
            yield Edit(
                "wrong-comparison",
                tr("This comparison should be `{sign}`.", sign=sign),
                _with(node, ops=[test()]),
            )
    elif isinstance(node, ast.Attribute) and node.attr == "T":
        yield Edit("transposed", tr("This should not be transposed."), node.value)
    elif isinstance(node, ast.UnaryOp) and not isinstance(node.operand, ast.Constant):
        yield Edit("sign", tr("This is the opposite of what is needed."), node.operand)
    elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
        yield from _other_slices(node)
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        for name in names:
            yield Edit(
                "wrong-variable",
                tr("This should be `{code}`.", code=name),
                ast.Name(name, ast.Load()),
            )
        if hasattr(np, node.id):
            yield Edit(
                "no-np",
                tr("This should be `{code}`.", code=f"np.{node.id}"),
                _filled(f"_numpy.{node.id}", node),
            )
    elif isinstance(node, ast.For | ast.While) and isinstance(node.body[-1], ast.Return):
        advice = tr(
            "The `return` is inside this loop, which ends it in its first round. Move it left."
        )
        yield Edit("return-in-loop", advice, [_with(node, body=node.body[:-1]), node.body[-1]])
    elif isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name):
        advice = tr("This replaces the total each time. Add to it, with `+=`.")
        yield Edit("not-added", advice, ast.AugAssign(target, ast.Add(), node.value))
    elif isinstance(node, ast.Expr):
        advice = tr("This makes a new value, which is then lost. Give it a name, with `=`.")
        for name in {part.id for part in ast.walk(node) if isinstance(part, ast.Name)} & set(names):
            yield Edit("result-lost", advice, ast.Assign([ast.Name(name, ast.Store())], node.value))


def fewer_steps(node: ast.AST, _: Sequence[str]) -> Iterator[Edit]:
    """Those that take out a step too many."""
    inner = [node.left, node.right] if isinstance(node, ast.BinOp) else []
    inner += [node.value] if isinstance(node, ast.Subscript) else []
    if isinstance(node, ast.Call):
        inner += node.args[:1] + ([node.func.value] if isinstance(node.func, ast.Attribute) else [])
    for part in inner:
        yield Edit(
            "extra-step",
            tr("This has a step too many: `{code}` is enough.", code=ast.unparse(part)),
            part,
        )


def more_steps(node: ast.AST, names: Sequence[str]) -> Iterator[Edit]:
    """Those that add a step which was left out. They come last: one may only undo another slip."""
    is_count = isinstance(node, ast.Constant) and type(node.value) is int and node.value > 2
    if is_count or getattr(node, "attr", "") == "size":
        for name, size in product(names[:2], ["len({})", "len({}) - 1", "{}.shape[1]"]):
            advice = tr(
                "This should be `{code}`, to suit whatever table is given.", code=size.format(name)
            )
            yield Edit("wrong-size", advice, _filled(size.format(name), node))
    if isinstance(node, ast.Name | ast.Call | ast.BinOp | ast.Subscript | ast.Attribute):
        if not isinstance(getattr(node, "ctx", None), ast.Store):
            for name, advice, template in _WRAPPERS:
                yield Edit(name, tr(advice), _filled(template, node))
    elif isinstance(node, ast.Constant) and type(node.value) is int:
        for value in (node.value - 1, node.value + 1):
            yield Edit(
                "off-by-one", tr("This should be {value}.", value=value), ast.Constant(value)
            )


def _regrouped(node: ast.BinOp) -> Iterator[Edit]:
    left, right = node.left, node.right
    if isinstance(node.op, ast.Sub | ast.Div | ast.MatMult):
        yield Edit(
            "swapped", tr("Its two sides are the wrong way round."), ast.BinOp(right, node.op, left)
        )
    groupings = []
    if isinstance(left, ast.BinOp):
        groupings.append(ast.BinOp(left.left, left.op, ast.BinOp(left.right, node.op, right)))
    if isinstance(right, ast.BinOp):
        groupings.append(ast.BinOp(ast.BinOp(left, node.op, right.left), right.op, right.right))
    for new in groupings:
        advice = tr(
            "Python does these steps in another order than you need: `{code}`.",
            code=ast.unparse(new),
        )
        yield Edit("brackets", advice, new)


def _other_calls(node: ast.Call) -> Iterator[Edit]:
    field = "attr" if isinstance(node.func, ast.Attribute) else "id"
    called = getattr(node.func, field, "")
    for name, family in _CONFUSED:
        for other in family.split() if called in family.split() else ():
            new = _with(node, func=_with(node.func, **{field: other}))
            yield Edit(
                name,
                tr("This should use `{right}`, and not `{wrong}`.", right=other, wrong=called),
                new,
            )
    for name, advice, settings in _KEYWORDS:
        keywords = [keyword for keyword in node.keywords if keyword.arg not in settings]
        keywords += [
            ast.keyword(key, _filled(repr(value), node)) for key, value in settings.items()
        ]
        reminder = f" {tr(_AXES)}" if name == "wrong-axis" else ""
        yield Edit(name, tr(advice) + reminder, _with(node, keywords=keywords))
    if len(node.args) >= 2:
        swapped = [*node.args[:-2], node.args[-1], node.args[-2]]
        yield Edit(
            "swapped", tr("Two arguments are the wrong way round."), _with(node, args=swapped)
        )


def _other_slices(node: ast.Subscript) -> Iterator[Edit]:
    index = node.slice
    parts = index.elts[::-1] if isinstance(index, ast.Tuple) else [ast.Slice(), index]
    new = _with(node, slice=ast.Tuple(parts, ast.Load()))
    advice = tr(
        "This should be `{code}`. Rows come before the comma, and columns after it.",
        code=ast.unparse(new),
    )
    yield Edit("rows-for-columns", advice, new)


def _with(node: Any, **fields: Any) -> Any:
    return type(node)(**(dict(ast.iter_fields(node)) | fields))


def _filled(template: str, node: ast.AST) -> Any:
    """The template's expression, with the node in place of each `_`."""

    class Filler(ast.NodeTransformer):
        def visit_Name(self, name: ast.Name) -> ast.AST:
            return deepcopy(node) if name.id == "_" else name

    return Filler().visit(ast.parse(template, mode="eval").body)
