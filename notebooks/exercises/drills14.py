"""Drills on LDA and partial least squares."""

import numpy as np
from numpy.random import Generator

from course_lib.exercises import Drill, Exercise, Mistake, ValueExercise, same_numbers

from .wording import THREE_DIGITS, choice, listed, matrix, number, point


@Drill
def separation_of_scores(rng: Generator) -> Exercise:
    low, gap = int(rng.integers(3, 9)), 2 * int(rng.integers(1, 6))
    means, steps = [low, low + gap], rng.choice([1, 2, 3], 2, replace=False)
    first, second = (
        mean + step * np.arange(-1, 2) for mean, step in zip(means, steps, strict=True)
    )
    within, between = 2 * (steps**2).sum(), 6 * (gap // 2) ** 2
    return ValueExercise(
        question=f"On one axis, class A has the scores {listed(first)}, and class B has "
        f"{listed(second)}. What is the separation: the sum of squares between the classes, over "
        f"the sum within them? {THREE_DIGITS}",
        solution=between / within,
        worked=f"""
# The class means are {means[0]} and {means[1]}, and the overall mean is {low + gap // 2}.
within = 2 * {steps[0]}**2 + 2 * {steps[1]}**2  # {within}
between = 6 * {gap // 2}**2  # each of six points counts: {between}
answer = between / within  # {number(between / within)}
""",
        hint="Each sum has one term for each of the six points.",
        takeaway=f"Between and within add up to the whole sum of squares, {between + within}.",
        mistakes=(
            Mistake(
                "each-class-once",
                "In the sum between, each class counts once for each of its three points.",
                between / within / 3,
            ),
            Mistake("inverted", "That is within over between.", within / between),
            Mistake(
                "over-the-total",
                "You divided by the whole sum of squares. Divide by the part within the classes.",
                between / (between + within),
            ),
            Mistake(
                "gap-squared",
                "You squared the gap between the two means. Measure each class mean from the "
                "overall mean, once for each point.",
                gap**2 / within,
            ),
        ),
    )


@Drill
def fisher_by_hand(rng: Generator) -> Exercise:
    spreads = rng.choice([1, 2, 4, 5, 10, 20], 2, replace=False)
    first, d = rng.integers(1, 10, 2), rng.choice([-6, -4, -3, -2, 2, 3, 4, 6, 8], 2)
    w = d / spreads
    return ValueExercise(
        question=f"Class A has the mean ${point(first)}$, and class B has ${point(first + d)}$. "
        f"The scatter within is $S_W = {matrix(np.diag(spreads))}$. Give Fisher's direction, "
        "$S_W^{-1} d$, as a list, where $d$ is B's mean minus A's. Do not change its length.",
        solution=w,
        worked=f"""
# d is ({listed(d)}). This matrix has only a diagonal, so its inverse divides by those entries.
answer = [{d[0]} / {spreads[0]}, {d[1]} / {spreads[1]}]  # {listed(w)}
""",
        hint="The inverse of this matrix divides each entry of $d$ by one number of the diagonal.",
        takeaway="A column counts for less when the classes are widely spread along it.",
        mistakes=(
            Mistake("difference-of-means", "That is d. Now multiply it by the inverse.", d),
            Mistake("not-inverted", "You multiplied by the scatter. Divide by it.", d * spreads),
            Mistake(
                "divided-by-roots",
                "You divided by the square roots, as whitening does. The direction needs the "
                "whole inverse.",
                d / np.sqrt(spreads),
            ),
            Mistake("a-minus-b", "That is the same line, but d is B's mean minus A's.", -w),
        ),
    )


@Drill
def spot_the_best_axis(rng: Generator) -> Exercise:
    lean = rng.uniform(0, 180)
    turn = rng.choice([-1, 1]) * rng.uniform(28, 36)  # from the clouds' length to the gap
    angles = np.radians([lean, lean + 90, lean + turn])
    along, across, gap = np.column_stack([np.cos(angles), np.sin(angles)])
    labels = np.repeat(["class A", "class B"], 50)
    X = np.outer(rng.normal(0, 2.2, 100), along) + np.outer(rng.normal(0, 0.22, 100), across)
    for rows, side in [(slice(50), -1), (slice(50, None), 1)]:
        X[rows] += side * 1.3 * gap - X[rows].mean(axis=0)
    tags = rng.permutation(list("PQR")).tolist()
    arrows = {tag: 4.5 * w for tag, w in sorted(zip(tags, [across, along, gap], strict=True))}

    def picture() -> str:
        from course_lib import figures

        figures.arrows(arrows, color="black", ax=figures.scatter(X, groups=labels))
        headings = ", ".join(f"{tag} along ({listed(w.round(1))})" for tag, w in arrows.items())
        return (
            f"Two long, thin classes, each stretched along ({listed(along.round(1))}). Their means "
            f"differ along ({listed(gap.round(1))}). Three arrows: {headings}."
        )

    options = {
        f"Arrow {tags[0]}": None,
        f"Arrow {tags[1]}": Mistake(
            "widest-axis", "That one runs along the clouds. Their shadows on it overlap the most."
        ),
        f"Arrow {tags[2]}": Mistake(
            "difference-of-means",
            "That one joins the class means. But each class is widely spread along it too, so "
            "their shadows overlap.",
        ),
    }
    return choice(
        None,
        "Which arrow is closest to LDA's axis for these two simulated classes?",
        sorted(options.items()),
        picture=picture,
        worked=f"# On {tags[0]}, each class casts a narrow shadow, and the two do not meet.",
        hint="Imagine each class's shadows on each arrow's line. Where do they overlap least?",
        takeaway="The gap counts only in comparison with the spread inside the classes.",
    )


@Drill
def count_lda_axes(rng: Generator) -> Exercise:
    c, p = (int(value) for value in rng.choice(np.arange(3, 16), 2, replace=False))
    most = min(c - 1, p)
    other = (
        Mistake("columns-counted", "Here the class means allow fewer axes than that.", p, p - 1)
        if p > most
        else Mistake("columns-forgotten", "There cannot be more axes than columns.", c - 1)
    )
    return ValueExercise(
        question=f"A table has {50 * int(rng.integers(4, 20))} rows, {p} columns and {c} classes. "
        "At most how many of LDA's axes have a separation above zero?",
        solution=most,
        same=same_numbers,
        worked=f"""
# {c} means spread in at most {c - 1} directions, and {p} columns have only {p}.
answer = min({c} - 1, {p})
""",
        hint="There are two limits: one from the class means, and one from the columns.",
        takeaway=f"Here the {'classes' if p > most else 'columns'} set the limit.",
        mistakes=(
            Mistake("one-for-each-class", "That is the number of classes, which is too many.", c),
            other,
        ),
    )


DRILLS = (separation_of_scores, fisher_by_hand, spot_the_best_axis, count_lda_axes)
