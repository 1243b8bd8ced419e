"""Drag a point in an autoencoder's bottleneck, and see the picture that it decodes to."""

from collections.abc import Sequence
from math import isqrt
from typing import Any

import numpy as np
import traitlets

from course_lib.inputs import Data, InputError, as_array, as_number
from course_lib.language import tr_later
from course_lib.widgets.base import CourseWidget, as_cloud
from course_lib.widgets.panels import layers_for

MOST_WEIGHTS = 100_000  # the browser applies them all at each move


class DragCode(CourseWidget):
    """The two-column `codes`, marked by `labels`, and the picture that `decoder` makes of `code`.

    `decoder` lists each layer's weights and then its biases, as in `[A, a, B, b]`. Between two
    layers, negative values become 0. So `[fit.axes.T, fit.mean]` is the decoder of a PCA. The last
    layer gives a square picture, drawn from white at 0 to black at `black`. `code` starts at the
    first row's. The limits are 2,000 codes and 100,000 weights.
    """

    script = "drag_code.js"
    summary = tr_later("drag a code across the map, and see the picture that it decodes to.")

    code = traitlets.Any().tag(sync=True)

    def __init__(
        self,
        codes: Data,
        labels: Data,
        decoder: Sequence[Data],
        code: Data = None,
        black: float = 1,
    ) -> None:
        points = as_cloud(codes, 2)
        if as_number(black, "black") <= 0:
            raise InputError("black must be above 0, which is white, not {black!r}.", black=black)
        scene = {
            "groups": [layer.of(points) for layer in layers_for(labels, codes)],
            "layers": _as_layers(decoder),
            "black": float(black),
        }
        super().__init__(scene, code=points[0] if code is None else code)

    @traitlets.validate("code")
    def _as_one_point(self, proposal: Any) -> Any:
        point = as_array(proposal["value"], "code")
        if point.shape != (2,):
            raise InputError(
                "code has shape {shape}. Give two numbers, such as [0, 1].", shape=point.shape
            )
        return point.tolist()


def _as_layers(decoder: Sequence[Data]) -> list[dict[str, Any]]:
    """Each layer's biases, and its weights with a row for each output."""
    if not isinstance(decoder, list | tuple) or not decoder or len(decoder) % 2:
        raise InputError(
            "decoder must list each layer's weights and then its biases, as in [A, a, B, b]."
        )
    arrays = [as_array(part, f"decoder[{i}]") for i, part in enumerate(decoder)]
    if (count := sum(map(np.size, arrays))) > MOST_WEIGHTS:
        raise InputError(
            "decoder has {count:,} weights. Pass at most {most:,}.", count=count, most=MOST_WEIGHTS
        )
    layers, width = [], 2
    for i in range(0, len(arrays), 2):
        weights, biases = arrays[i : i + 2]
        if weights.ndim != 2 or len(weights) != width:
            raise InputError(
                "decoder[{i}] has shape {shape}. It needs a row for each of the {width} numbers "
                "that go into it.",
                i=i,
                shape=weights.shape,
                width=width,
            )
        width = weights.shape[1]
        if biases.shape != (width,):
            raise InputError(
                "decoder[{next}] has shape {shape}. It needs a flat list of {width} biases, one "
                "for each column of decoder[{i}].",
                next=i + 1,
                shape=biases.shape,
                width=width,
                i=i,
            )
        layers.append({"weights": weights.T.tolist(), "biases": biases.tolist()})
    if isqrt(width) ** 2 != width:
        raise InputError(
            "decoder gives {width} pixels, which do not make a square picture.", width=width
        )
    return layers
