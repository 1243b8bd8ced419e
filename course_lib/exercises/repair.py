"""Finding a slip in a learner's code, by finding one small edit that makes it right."""

import ast
import dis
import inspect
import linecache
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from io import StringIO
from numbers import Number
from time import monotonic
from types import CodeType
from typing import Any, TypeAlias

from course_lib.exercises.edits import HELPERS, Edit, fewer_steps, likely_edits, more_steps
from course_lib.exercises.exercise import Finding
from course_lib.exercises.verdict import code_block
from course_lib.language import tr

MOST_SECONDS = 2.0  # for all the edits
MOST_ROUNDS = 20_000  # of an edited `while`, which may no longer end

Change: TypeAlias = tuple[ast.AST, str, ast.AST, Edit]  # a parent, its field, its child, an edit


@dataclass
class Allowance:
    """The site gives a first verdict after a short search, and a second if that was too short."""

    seconds: float = MOST_SECONDS
    ran_out: bool = False


allowance = Allowance()


def by_repair(function: Any, is_right: Callable[[Any], bool]) -> Finding | None:
    """The diagnosis is proved: with that one edit, the function passes every probe."""
    if (tree := tree_of(function)) is None:
        return None
    names = [*function.__code__.co_varnames, *function.__code__.co_cellvars]
    world = function.__globals__ | inspect.getclosurevars(function).nonlocals | HELPERS
    deadline = monotonic() + allowance.seconds
    for loop in (node for node in ast.walk(tree) if isinstance(node, ast.While)):
        tick = ast.Call(ast.Name("_tick", ast.Load()), [], [])
        loop.test = ast.BoolOp(ast.And(), [tick, loop.test])
    with redirect_stdout(StringIO()):
        for changes in _changes(tree, names):
            if monotonic() > deadline:
                allowance.ran_out = True
                break
            with ExitStack() as undo, suppress(Exception):  # most edits make nonsense
                for parent, field, node, edit in changes:
                    undo.enter_context(_replaced(parent, field, node, edit.new))
                world["_tick"] = iter(range(1, MOST_ROUNDS)).__next__
                if is_right(_compiled(tree, world)):
                    return _finding(function, *changes[0][2:], len(changes))
    return None


def by_names(function: Any, *, unused_only: bool) -> Finding | None:
    """Whether it leaves an argument unused, or reads a variable of the notebook's."""
    if not inspect.isfunction(function):
        return None
    code, steps = function.__code__, list(_steps(function.__code__))
    used = {name for step in steps if "LOAD" in step.opname for name in _operands(step)}
    unused = [name for name in code.co_varnames[: code.co_argcount] if name not in used]
    read = dict.fromkeys(step.argval for step in steps if step.opname == "LOAD_GLOBAL")
    outside = [name for name in read if _is_data(function.__globals__.get(name))]
    if outside and (unused or not unused_only):
        if unused:
            seen = tr(
                "Your function reads `{variable}` from the notebook, and never uses its argument "
                "`{argument}`.",
                variable=outside[0],
                argument=unused[0],
            )
        else:
            seen = tr("Your function reads `{variable}` from the notebook.", variable=outside[0])
        advice = tr(
            "The checker gives it other data, so it must work everything out from its own "
            "arguments."
        )
        return Finding("wrong", f"{seen} {advice}", "notebook-variable")
    if unused and not unused_only and not unused[0].startswith("_"):
        message = tr("Your function never uses its argument `{argument}`.", argument=unused[0])
        return Finding("wrong", message, "argument-unused")
    return None


def why_nothing(function: Any) -> Finding | None:
    """For a function that returned None, although its body is more than a placeholder."""
    steps = list(_steps(function.__code__)) if inspect.isfunction(function) else []
    if any(step.argval in ("print", "display") for step in steps):
        message = tr(
            "Your function prints its result. The checker sees only what it returns: write "
            "`return` in place of `print`."
        )
        return Finding("wrong", message, "printed")
    tree = tree_of(function)
    if isinstance(tree, ast.FunctionDef) and not isinstance(tree.body[-1], ast.Pass):
        constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
        if ... not in constants and any("LOAD_FAST" in step.opname for step in steps):
            message = tr(
                "Your function works something out, but returns nothing. End it with `return`, and"
                " then the result."
            )
            return Finding("wrong", message, "no-return")
    return None


def tree_of(function: Any) -> ast.FunctionDef | ast.Lambda | None:
    if not inspect.isfunction(function):
        return None
    code = function.__code__
    with suppress(SyntaxError, ValueError):  # a cell may hold IPython's own syntax
        found = [
            node
            for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename))))
            if isinstance(node, ast.FunctionDef | ast.Lambda)
            and (node.lineno, getattr(node, "name", "<lambda>"))
            == (code.co_firstlineno, code.co_name)
        ]
        if len(found) > 1:  # lambdas on one line
            starts = {(line, column) for line, _, column, _ in code.co_positions()}
            found = [node for node in found if _start_of(node.body) in starts]
        return found[0] if len(found) == 1 else None
    return None


def _start_of(body: Any) -> tuple[int, int]:
    return body.lineno, body.col_offset


def _changes(tree: ast.AST, names: list[str]) -> Iterator[list[Change]]:
    """Each edit by itself, and then each likely one in all the places that it fits."""
    places = [
        (parent, field, child)
        for parent in ast.walk(tree)
        for field, value in ast.iter_fields(parent)
        for child in (value if isinstance(value, list) else [value])
        if hasattr(child, "lineno") and (field != "func" or isinstance(child, ast.Name))
    ]
    alike = defaultdict(list)
    for edits in (likely_edits, fewer_steps, more_steps):
        for parent, field, node in places:
            for edit in edits(node, names):
                yield [(parent, field, node, edit)]
                if edits is likely_edits:
                    alike[edit.advice, getattr(node, "id", "")].append((parent, field, node, edit))
    yield from (changes for changes in alike.values() if len(changes) > 1)


@contextmanager
def _replaced(parent: ast.AST, field: str, old: ast.AST, new: Any) -> Iterator[None]:
    before = getattr(parent, field)
    if isinstance(before, list):
        at = before.index(old)
        new = [*before[:at], *(new if isinstance(new, list) else [new]), *before[at + 1 :]]
    setattr(parent, field, new)
    try:
        yield
    finally:
        setattr(parent, field, before)


def _compiled(tree: ast.FunctionDef | ast.Lambda, world: dict[str, Any]) -> Any:
    source = ast.unparse(ast.fix_missing_locations(tree))
    if isinstance(tree, ast.Lambda):
        return eval(source, world)
    exec(source, world)
    return world[tree.name]


def _finding(function: Any, node: Any, edit: Edit, count: int) -> Finding:
    source = "".join(linecache.getlines(function.__code__.co_filename))
    part = (ast.get_source_segment(source, node) or "").partition("\n")[0]
    line = source.splitlines()[node.lineno - 1].strip()
    marks = " " * len(
        source.splitlines()[node.lineno - 1].encode()[: node.col_offset].decode().lstrip()
    )
    place = code_block(f"{line}\n{marks}{'^' * len(part)}")
    if count > 1:
        message = tr(
            "One small change, in {count} places, makes your function right. See the marked part:",
            count=count,
        )
    else:
        message = tr("One small change makes your function right. See the marked part:")
    return Finding("wrong", f"{message}\n\n{place}\n\n{edit.advice}", edit.name)


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    """With those of the functions and comprehensions inside it."""
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _steps(inner)


def _operands(step: dis.Instruction) -> tuple[object, ...]:
    """Python 3.13 loads two variables in one step."""
    if not ("FAST" in step.opname or "DEREF" in step.opname):
        return ()
    return step.argval if isinstance(step.argval, tuple) else (step.argval,)


def _is_data(value: object) -> bool:
    return isinstance(value, Number | list) or (
        hasattr(value, "shape") and not callable(value) and not inspect.ismodule(value)
    )
