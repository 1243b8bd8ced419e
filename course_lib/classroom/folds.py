"""Keeping an answer out of sight until the learner asks for it."""

import re

from nbformat import NotebookNode

from course_lib.exercises.verdict import folded
from course_lib.language import tr, tr_later

AFTER_A_PREDICTION = tr_later("Compare with your guess")
AFTER_AN_EXERCISE = tr_later("Open this after the exercise")
AFTER_THAT = tr_later("Open this when you have tried")


def fold_answers(cells: list[NotebookNode]) -> None:
    """Prose goes behind a line to click, and code is collapsed to its first line."""
    title = AFTER_A_PREDICTION
    for cell in cells:
        role = cell.metadata.get("role")
        if role == "prediction" or "exercise" in cell.metadata:
            title = AFTER_A_PREDICTION if role else AFTER_AN_EXERCISE
        elif role == "answer" and cell.cell_type == "markdown":
            cell.source = folded(f"<b>{tr(title)}</b>", cell.source).strip()
            title = AFTER_THAT
        elif role == "answer":
            cell.metadata["jupyter"] = {"source_hidden": True}


def unfolded(cell: NotebookNode) -> str:
    """The prose as its author wrote it."""
    if cell.metadata.get("role") != "answer":
        return str(cell.source)
    return re.sub(r"\A<details>.*\n\n|\n\n</details>\Z", "", cell.source)


def hide_results(cells: list[NotebookNode]) -> None:
    """On the site every cell has been run, so the outputs that settle a guess are folded too."""
    guessing = False
    for cell in cells:
        role = cell.metadata.get("role")
        if cell.cell_type == "markdown":
            guessing = role == "prediction" or (guessing and role != "answer")
        elif role == "answer":
            _hide(cell, "hide-cell", tr(AFTER_THAT))
        elif guessing and cell.outputs and cell.metadata.get("show") != "early":
            _hide(cell, "hide-output", tr("Make your guess, then show the result"))


def _hide(cell: NotebookNode, tag: str, prompt: str) -> None:
    cell.metadata.update(
        tags=[tag], mystnb={"code_prompt_show": prompt, "code_prompt_hide": tr("Hide")}
    )
