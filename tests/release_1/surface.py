"""What a program can rely on, as plain data. `surface.json` is this, taken at release 1."""

import argparse
import dataclasses
import inspect
from importlib import import_module

import traitlets

import course_lib as cl
from course_lib import cli
from course_lib.exercises.checker import all_exercises

X = [[1, 2], [2, 5], [4, 4], [7, 9]]
# What the authoring guide has an author import.
FOR_AUTHORS = {
    "exercises.exercise": ["Mistake"],
    "exercises.functions": ["FunctionExercise"],
    "exercises.values": ["ChoiceExercise", "OpenExercise", "ValueExercise"],
    "widgets.base": ["CourseWidget"],
    "widgets.panels": ["Chart", "Image", "Marks", "View"],
    "widgets.slide_and_watch": ["Control", "Position", "SlideAndWatch"],
    "classroom.build": ["main"],
}


def arguments_of(thing):
    """Each argument's name, with how it may be passed and its default."""
    function = inspect.getattr_static(thing, "__init__") if isinstance(thing, type) else thing
    if not inspect.isfunction(function):
        return {}
    described = {}
    for place, (name, parameter) in enumerate(inspect.signature(function).parameters.items()):
        how = f"place {place}" if parameter.kind == parameter.POSITIONAL_OR_KEYWORD else "keyword"
        default = "required" if parameter.default is parameter.empty else repr(parameter.default)
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            default = "any number"
        described[name] = f"{how}, {'a function' if '<function' in default else default}"
    return described


def members_of(thing):
    """The public members that the course itself gives an object or a class."""
    kind = thing if isinstance(thing, type) else type(thing)
    ours = [base for base in kind.__mro__ if base.__module__.startswith("course_lib")]
    names = {name for base in ours for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    if not isinstance(thing, type):
        names |= set(vars(thing))
    members = {}
    for name in sorted(name for name in names if not name.startswith("_")):
        member = inspect.getattr_static(kind, name, None)
        members[name] = {"trait": {}} if isinstance(member, traitlets.TraitType) else {}
        members[name] |= arguments_of(member) if inspect.isfunction(member) else {}
    return members


def describe(module, names):
    things = {name: getattr(module, name) for name in names}
    return {
        name: {"arguments": arguments_of(thing)}
        | ({"members": members_of(thing)} if isinstance(thing, type) else {})
        for name, thing in things.items()
    }


def commands():
    (chooser,) = (a for a in cli._parser()._actions if isinstance(a, argparse._SubParsersAction))
    return {
        name: {
            flag: str(action.default)
            for action in parser._actions
            for flag in action.option_strings or [action.metavar]
        }
        for name, parser in chooser.choices.items()
    }


def surface():
    bench, D = cl.Workbench(), cl.distances(X)
    results = [
        cl.pca(X),
        cl.kernel_pca(X, 1, cl.LinearKernel()),
        cl.classical_mds(D),
        cl.stress_mds(D),
        cl.chi_square(X),
        cl.anova(X, list("aabb")),
        cl.pearson(X, [1, 2, 4, 3]),
        cl.check("unit-vector", ...),
        bench,
    ]
    widgets = import_module("course_lib.widgets")
    loaders = [
        name
        for name, loader in vars(cl.datasets).items()
        if getattr(loader, "__module__", "") == cl.datasets.__name__
    ]
    return {
        "course_lib": describe(cl, cl.__all__),
        "figures": describe(cl.figures, cl.figures.__all__),
        "widgets": {name: getattr(widgets, name).__name__ for name in widgets.__all__},
        "datasets": describe(cl.datasets, [*loaders, "BIOPSY_FEATURES"]),
        "for authors": {
            home: describe(import_module(f"course_lib.{home}"), names)
            for home, names in FOR_AUTHORS.items()
        },
        "results": {f"{type(r).__module__}.{type(r).__name__}": members_of(r) for r in results},
        "workbench menus": {
            menu: dict.fromkeys(getattr(bench, menu)._options_values, "a value")
            for menu in ("blanks", "method")
        },
        "exercises": {
            exercise.name: {"lesson": lesson} | {m.name: "a mistake" for m in exercise.mistakes}
            for lesson, exercise in all_exercises()
        },
        "commands": commands(),
    }
