"""Which rows the selector sees, and what that does to the reported accuracy."""

import numpy as np

from course_lib.inputs import Array, Data, InputError, as_vector
from course_lib.language import tr, tr_later
from course_lib.widgets.panels import Chart, Marks, View
from course_lib.widgets.slide_and_watch import Control, Position, SlideAndWatch

FOLDS = 5
CORNERS = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
STAGES = (tr_later("selector"), tr_later("model"), tr_later("test"))


class MoveSelection(SlideAndWatch):
    """Accuracies from repeated experiments, with selection made `before` the split and `within` it.

    `inside` switches between them, and `fold` picks the held-out fold in the diagram.
    """

    summary = tr_later("move the selection inside the folds, and watch the accuracy.")

    inside = Position()
    fold = Position()

    def __init__(self, before: Data, within: Data, inside: bool = False, fold: int = 1) -> None:
        results = {False: as_vector(before, "before"), True: as_vector(within, "within")}
        if any(values.min() < 0 or values.max() > 1 for values in results.values()):
            raise InputError("Accuracies must be fractions from 0 to 1.")
        edges = np.linspace(0, 100, 21)
        counts = {key: np.histogram(100 * values, edges)[0] for key, values in results.items()}
        tallest = max(heights.max() for heights in counts.values())

        def view(inside: bool, fold: int) -> View:
            tops = np.column_stack([edges[:-1] + 2.5, counts[inside]])
            bars = [Marks("bars", tops, "blue solid", width=4.6)]
            labels = (tr("reported accuracy (%)"), tr("experiments"))
            chart = Chart(tr("What gets reported"), bars, (0, 100), (0, 1.1 * tallest), labels)
            average = f"{results[inside].mean():.1%}"
            return View([_diagram(inside, fold), chart], {tr("average accuracy"): average})

        controls = [
            Control("inside", tr("Select inside the folds"), [False, True]),
            Control("fold", tr("Held-out fold"), range(1, FOLDS + 1)),
        ]
        super().__init__(controls, view, inside=inside, fold=fold)


def _diagram(inside: bool, held_out: int) -> Chart:
    def block(stage: int, fold: int) -> Array:
        return np.array([(stage + 0.42 * x, fold + 0.42 * y) for x, y in CORNERS])

    training = [fold for fold in range(1, FOLDS + 1) if fold != held_out]
    marks = [Marks("area", block(stage, fold)) for stage in (0, 1) for fold in training]
    marks[0] = Marks("area", marks[0].points, label=tr("training rows"))
    marks.append(Marks("area", block(2, held_out), "orange solid", tr("held-out rows")))
    if not inside:
        marks.append(Marks("area", block(0, held_out), "orange solid"))
    title = tr("Who sees which rows") if inside else tr("Who sees which rows: a leak")
    stages = [tr(stage) for stage in STAGES]
    return Chart(title, marks, (-0.6, 2.6), (0.4, FOLDS + 0.6), ("", tr("fold")), categories=stages)
