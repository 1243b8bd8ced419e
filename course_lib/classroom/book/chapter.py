"""One lesson on paper, where whatever a notebook folds away has to move to another page."""

import re
from pathlib import Path

from nbformat import NotebookNode

from course_lib.classroom.book.markup import call, joined, on_paper
from course_lib.classroom.book.outputs import is_picture, printed
from course_lib.classroom.folds import unfolded
from course_lib.classroom.lessons import Lesson
from course_lib.exercises import Exercise, ValueExercise, numbers_in
from course_lib.exercises.checker import find_exercise
from course_lib.exercises.room import MAGIC
from course_lib.exercises.verdict import code_block
from course_lib.language import tr

# An exercise's cell is worth printing only for what is left of it without these.
_FOR_THE_CHECKER = rf'\A{MAGIC} .*\n(answer = \.\.\.( +# "a".*)?$)?|^cl\.check\((?s:.*)'


class Chapter:
    """Its `text`, and its `hints` and `solutions` for the back of the book, all in Markdown."""

    def __init__(self, lesson: Lesson, folder: Path) -> None:
        self.lesson, self._folder = lesson, folder
        self.text: list[str] = []
        self.hints: list[str] = []
        self.solutions: list[str] = []
        self._answers: list[str] = []
        self._question = ""  # of a prediction that is not answered yet
        self._held: list[str] = []  # whatever could give that answer away
        for index, cell in enumerate(lesson.notebook.cells):
            add_code = self._add_exercise if cell.source.startswith(MAGIC) else self._add_code
            add = self._add_prose if cell.cell_type == "markdown" else add_code
            add(cell, f"{lesson.number}-{index}")
        opening = self.text[0].partition("\n")[2]
        self.text[0] = joined(call("lesson", lesson.number, lesson.title), opening)
        if self._answers:
            self.text += [f"## {tr('Answers to the predictions')}", *self._answers]

    def _add_prose(self, cell: NotebookNode, key: str) -> None:
        prose, role = on_paper(unfolded(cell)), cell.metadata.get("role")
        if role == "prediction":
            self._question = call("recalled", body=prose.partition("\n\n")[0])
            prose = call("prediction", body=prose)
        elif role == "answer" and self._question:
            number = len(self._answers) + 1
            title = tr("Prediction {number}", number=number)
            body = joined(self._question, *self._held, prose)
            self._answers.append(call("entry", "answer", key, title, body=body))
            self._question, self._held = "", []
            plea = tr("Make your guess, and then turn to prediction {number}", number=number)
            prose = call("turn-to", key, plea)
        elif self._question:
            self._held.append(prose)
            prose = ""
        elif role == "answer":
            self.solutions.append(call("entry", "answer", key, tr("Discussion"), body=prose))
            prose = call("turn-to", key, tr("When you have tried, turn to the discussion"))
        self.text.append(prose)

    def _add_code(self, cell: NotebookNode, key: str) -> None:
        source, is_answer = on_paper(cell.source), cell.metadata.get("role") == "answer"
        outputs = [printed(output, self._folder) for output in cell.outputs]
        draws = any(map(is_picture, cell.outputs))
        # Code stays on the page of its output, unless a long cell and a picture would leave a gap.
        sticks = bool(outputs) and (not draws or source.count("\n") < 5)
        whole = [call("cell", source, sticks), *outputs]
        tells = is_answer or (outputs and cell.metadata.get("show") != "early")
        if self._question and (tells or self._held):
            self._held += whole
        elif is_answer:
            # The prose goes on to discuss a picture, but a printed number is the answer itself.
            body = whole[0] if draws else joined(*whole)
            self.solutions.append(call("entry", "answer", key, tr("Hidden cell"), body=body))
            self.text += [call("hidden", key, source.partition("\n")[0]), *outputs * draws]
        else:
            self.text += [joined(*outputs)] if "cl.practice(" in source else whole

    def _add_exercise(self, cell: NotebookNode, key: str) -> None:
        """Its question is the block above, and its hint and solution are folded in the verdict."""
        verdict = cell.outputs[-1].data["text/markdown"]
        hint, solution = re.findall(r"</summary>(.*?)</details>", verdict, flags=re.DOTALL)
        name = cell.source.split()[1]
        title = next((t for t, asked in self.lesson.exercises if asked == name), "")
        conclusion = _conclusion(find_exercise(name)) if title else ""
        solution = call("together", body=joined(solution, conclusion))
        title = title or tr("Practice problem")
        self.hints.append(call("entry", "hint", key, title, body=hint))
        self.solutions.append(call("entry", "answer", key, title, body=solution))
        blank = re.sub(_FOR_THE_CHECKER, "", cell.source, flags=re.MULTILINE).strip()
        body = joined(self.text.pop(), code_block(blank, "python") if blank else "")
        self.text.append(call("exercise", key, body=body))


def _conclusion(exercise: Exercise) -> str:
    """A reader cannot run the solution, so its value is printed too."""
    numbers = numbers_in(exercise.solution) if isinstance(exercise, ValueExercise) else None
    if numbers is None:
        return on_paper(exercise.takeaway)
    value = ", ".join(f"{number:.4g}" for number in numbers.flat).replace("-", "−")
    return f"**{tr('Answer')}: {value}.** {exercise.takeaway}"
