"""What a report says of a mistake, from its name."""

from course_lib.exercises.checker import find_exercise
from course_lib.exercises.drills import lesson_of
from course_lib.exercises.records import Attempt
from course_lib.language import tr, tr_later

# Those that any answer can make.
GENERAL_SLIPS = {
    "abs-missing": tr_later("A sign counted where only the size should."),
    "added-up": tr_later("Entries were added that should be kept apart."),
    "argument-unused": tr_later("A function never used one of its arguments."),
    "at-for-star": tr_later("`@` was written for a product entry by entry."),
    "brackets": tr_later("Brackets were missing, or in the wrong place."),
    "caret-for-power": tr_later("`^` was written for a power."),
    "extra-step": tr_later("There was a step too many."),
    "factor-of-2": tr_later("The answer was twice or half the right one."),
    "flattened": tr_later("A table was made flat."),
    "input-changed": tr_later("A function changed an argument that it was given."),
    "log-base": tr_later("A logarithm had the wrong base."),
    "n-for-n-minus-1": tr_later("n and n − 1 were mixed up."),
    "never-finishes": tr_later("The code did not finish."),
    "no-keepdims": tr_later("A column was used as a row."),
    "no-np": tr_later("A NumPy function was called without `np.`."),
    "no-return": tr_later("A function returned nothing."),
    "not-added": tr_later("A total was replaced, and not added to."),
    "not-centered": tr_later("The columns were not centred."),
    "not-scaled": tr_later("The columns were not standardised."),
    "not-unit-length": tr_later("A vector was not divided by its length."),
    "notebook-variable": tr_later(
        "A function read the notebook's data in place of its own arguments."
    ),
    "off-by-one": tr_later("A count or a position was off by one."),
    "one-minus": tr_later("The answer was 1 minus the right one."),
    "percentage": tr_later("A fraction and a percentage were mixed up."),
    "printed": tr_later("A result was printed, and not returned."),
    "radians": tr_later("An angle was left in radians."),
    "result-lost": tr_later("A new value was not given a name."),
    "return-in-loop": tr_later("A `return` stood inside a loop."),
    "reversed": tr_later("The order was reversed."),
    "root-missing": tr_later("A square root was missing."),
    "rooted": tr_later("The answer was the root of the right one."),
    "rows-for-columns": tr_later("Rows were picked in place of columns."),
    "sign": tr_later("A sign was wrong."),
    "signs-lost": tr_later("Minus signs were lost."),
    "square-missing": tr_later("A square was missing."),
    "squared": tr_later("The answer was the square of the right one."),
    "standardized": tr_later("The columns were standardised, and should not be."),
    "star-for-at": tr_later("`*` was written for a matrix product."),
    "sum-or-mean": tr_later("A sum and an average were mixed up."),
    "swapped": tr_later("Two things were the wrong way round."),
    "transposed": tr_later("A transpose was missing, or there was one too many."),
    "unfinished": tr_later("The last step was missing."),
    "upside-down": tr_later("A fraction was upside down."),
    "wrong-axis": tr_later("A table was summed or averaged in the wrong direction."),
    "wrong-comparison": tr_later("A comparison was the wrong one."),
    "wrong-function": tr_later("A function was taken for a similar one."),
    "wrong-operator": tr_later("An operator was the wrong one."),
    "wrong-size": tr_later("A number of rows or columns was fixed, or was the wrong one."),
    "wrong-variable": tr_later("One variable was written for another."),
}


def explanation_of(attempt: Attempt, slip: str) -> str:
    listed = dict(attempt.told)
    if attempt.kind == "lesson" and lesson_of(attempt.name, drills=False):
        listed = {each.name: each.explanation for each in find_exercise(attempt.name).mistakes}
    return " ".join((listed.get(slip) or tr(GENERAL_SLIPS.get(slip, ""))).split())
