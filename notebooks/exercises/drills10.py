"""Drills on the breast-cancer case study."""

import numpy as np
from numpy.random import Generator

from course_lib.exercises import Drill, Exercise, Mistake, ValueExercise, same_numbers

from .wording import SHARE, listed, number, table


@Drill
def read_a_confusion_matrix(rng: Generator) -> Exercise:
    counts = rng.integers([[60, 3], [2, 20]], [[200, 30], [15, 90]])
    i = int(rng.integers(2))
    measures, kinds = ["specificity", "sensitivity"], ["benign", "malignant"]
    calls = ["cleared", "flagged"]
    right, wrong, shares = counts[i, i], counts[i, 1 - i], counts.diagonal() / counts.sum(axis=1)
    rows = [[f"**{kind}**", *row] for kind, row in zip(kinds, counts, strict=True)]
    return ValueExercise(
        question=f"An invented test gives this confusion matrix.\n\n{table(['', *calls], rows)}\n\n"
        f"What is its **{measures[i]}**? {SHARE}",
        solution=shares[i],
        worked=f"""
# The {measures[i]} is the share of the {kinds[i]} samples that are {calls[i]}.
in_that_row = {right} + {wrong}  # {right + wrong}
answer = {right} / in_that_row  # {shares[i]:.3f}
""",
        hint=f"The {measures[i]} looks only at the samples that really are {kinds[i]}.",
        takeaway=f"Its {measures[1 - i]} is {shares[1 - i]:.3f}. Report both, since the two kinds "
        "of error do different harm.",
        mistakes=(
            Mistake(
                "accuracy",
                f"That is the accuracy, over all the samples. Use only the {kinds[i]} ones.",
                counts.trace() / counts.sum(),
            ),
            Mistake(
                "specificity" if i else "sensitivity",
                f"That is the {measures[1 - i]}. Use the row of the {kinds[i]} samples.",
                shares[1 - i],
            ),
            Mistake(
                "precision" if i else "share-of-the-cleared",
                f"You divided by the number that were {calls[i]}. Divide by the number that "
                f"really are {kinds[i]}.",
                right / counts[:, i].sum(),
            ),
            Mistake(
                "miss-rate" if i else "false-alarm-rate",
                f"That is the share that were {calls[1 - i]}. Count those that were {calls[i]}.",
                1 - shares[i],
            ),
        ),
    )


@Drill
def move_one_grade(rng: Generator) -> Exercise | None:
    scale, steps = int(rng.integers(2, 4)), int(rng.choice([-3, -2, 1, 2, 3, 4]))
    if abs(change := scale * steps) > 9:
        return None
    old = int(rng.integers(max(1, 1 - change), min(10, 10 - change) + 1))
    new, mean = old + change, int(rng.integers(3, 6))
    w, before = int(rng.integers(21, 40)) / 100, int(rng.integers(-15, 30)) / 10
    if abs(after := before + steps * w) < 0.1:
        return None
    return ValueExercise(
        question=f"In an invented standardised PCA, one grade has the stored mean {mean}, "
        f"the standard deviation {scale}, and the weight {w} in PC1. A sample's score on PC1 is "
        f"${number(before)}$. That grade is then corrected from {old} to {new}, and the other "
        "grades stay the same. What is the sample's new score? Give two decimals.",
        solution=after,
        worked=f"""
z_change = ({new} - {old}) / {scale}  # {steps}: the mean cancels
answer = {number(before)} + z_change * {w}  # {after:z.2f}
""",
        hint="How much does that grade's z-score change? The score changes by that amount times "
        "the weight.",
        takeaway=f"The score moves by ${number(steps * w)}$. The means, the standard deviations "
        "and the axes stay as they were stored.",
        mistakes=(
            Mistake(
                "not-standardized",
                "You multiplied the change in the grade by the weight. The weights apply to "
                "z-scores, so first divide the change by the standard deviation.",
                before + change * w,
            ),
            Mistake(
                "old-grade-kept",
                "You added the new grade's part, but the old grade's part is still in the score. "
                "Use the new z-score minus the old one.",
                before + (new - mean) / scale * w,
            ),
            Mistake(
                "weight-forgotten",
                "You added the change in the z-score. Multiply it by the weight first.",
                before + steps,
            ),
            Mistake(
                "change-only",
                "That is how far the score moves. Add it to the old score.",
                steps * w,
            ),
        ),
    )


@Drill
def place_the_threshold(rng: Generator) -> Exercise | None:
    scores = np.arange(-10, 14) / 4
    ill = (np.arange(24) + rng.normal(scale=7, size=24)).argsort().argsort() >= 12
    benign, malignant, allowed = scores[~ill], scores[ill], int(rng.integers(2, 5))
    line = benign[-allowed - 1]
    missed = int((malignant < line).sum())
    if not 0 < missed < 6:
        return None

    def picture() -> str:
        from course_lib import figures

        (ax,) = figures.panels(1, height=2)
        points = np.column_stack([scores, ill])
        figures.scatter(points[~ill], ("PC1", ""), equal=False, ax=ax)
        ax.scatter(malignant, np.ones(12), marker="^", color="black")
        ax.set_yticks([0, 1], ["benign", "malignant"])
        ax.set_xticks(scores, minor=True)
        ax.grid(True, which="both")
        ax.set_ylim(-1, 2)
        return f"Scores on PC1. Benign: {listed(benign)}. Malignant: {listed(malignant)}."

    return ValueExercise(
        question="Here are the scores of 12 benign and 12 malignant simulated samples. A sample "
        "at or above the threshold is flagged. Take the **lowest** threshold that gives only "
        f"{allowed} false alarms. How many cancers does it miss? Give a whole number.",
        picture=picture,
        solution=missed,
        same=same_numbers,
        worked=f"""
# Only the {allowed} highest benign scores may be flagged: {listed(benign[-allowed:])}.
# So the threshold is just above the next benign score, {number(line)}.
malignant = [{listed(malignant)}]
answer = sum(score <= {number(line)} for score in malignant)  # {missed}
""",
        hint=f"Count {allowed} benign samples from the right. Then go on to the left, and stop "
        "just before the next benign sample.",
        takeaway=f"Its sensitivity is {12 - missed}/12, and its specificity {12 - allowed}/12.",
        mistakes=(
            Mistake(
                "caught-counted",
                "Those cancers are flagged. The missed ones lie to the left of the threshold.",
                12 - missed,
            ),
            Mistake(
                "threshold-not-lowest",
                f"That threshold gives {allowed} false alarms, but a lower one does too, and it "
                "misses fewer cancers. Move left until just before the next benign sample.",
                int((malignant < benign[-allowed]).sum()),
            ),
            Mistake(
                "all-errors",
                "You added the false alarms to the missed cancers. Count only the malignant "
                "samples to the left of the threshold.",
                missed + allowed,
            ),
        ),
    )


@Drill
def bootstrap_by_id(rng: Generator) -> Exercise:
    ids, samples, picks = list("ABCDE"), rng.integers(1, 8, 5), rng.integers(5, size=5)
    flagged, times = rng.binomial(samples, 0.7), np.bincount(picks, minlength=5)
    caught, total, picked = times @ flagged, times @ samples, times > 0
    return ValueExercise(
        question="Five invented ids each have one or more malignant samples. A model flags some "
        "of them.\n\n"
        f"{table(['Id', *ids], [['Malignant samples', *samples], ['Flagged', *flagged]])}\n\n"
        f"One simulated study of the bootstrap picks the ids {', '.join(ids[i] for i in picks)}. "
        f"What is the sensitivity in that study? {SHARE}",
        solution=caught / total,
        worked=f"""
# Each pick brings all the samples of its id, even if that id was picked before.
flagged = {" + ".join(map(number, flagged[picks]))}  # {caught}
malignant = {" + ".join(map(number, samples[picks]))}  # {total}
answer = flagged / malignant  # {caught / total:.3f}
""",
        hint="An id that is picked twice counts twice, with all of its samples.",
        takeaway=f"The table itself gives {flagged.sum() / samples.sum():.3f}. The middle 95% of "
        "many simulated studies is a confidence interval.",
        mistakes=(
            Mistake(
                "repeats-ignored",
                "You counted each picked id once. Count it as many times as it was picked.",
                flagged[picked].sum() / samples[picked].sum(),
            ),
            Mistake(
                "not-resampled",
                "That is the sensitivity of the table itself. Use the ids that were picked.",
                flagged.sum() / samples.sum(),
            ),
            Mistake(
                "old-total",
                "You divided by the number of samples in the table. Count the malignant samples "
                "of the picked ids, as you counted the flagged ones.",
                caught / samples.sum(),
            ),
            Mistake(
                "ids-averaged",
                "You averaged the shares of the ids. Sensitivity is a share of samples, so add "
                "up the counts first, and then divide once.",
                (flagged / samples)[picks].mean(),
            ),
        ),
    )


DRILLS = (read_a_confusion_matrix, move_one_grade, place_the_threshold, bootstrap_by_id)
