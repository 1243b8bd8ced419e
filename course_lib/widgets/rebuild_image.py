"""Rebuild a small picture from k components, with or without noise."""

from math import isqrt

import numpy as np

from course_lib.inputs import Array, Data, InputError
from course_lib.language import tr, tr_later
from course_lib.methods.pca import pca
from course_lib.widgets.base import as_cloud
from course_lib.widgets.panels import Chart, Image, Marks, View
from course_lib.widgets.slide_and_watch import Control, Position, SlideAndWatch

MOST_PIXELS = 144
SEED = 0


class RebuildImage(SlideAndWatch):
    """Rebuild one `row` of `images` from `k` components, after adding noise to every image.

    Each row is a square picture of up to 12×12 pixels. `noise` is a standard deviation, in five
    steps from 0 to half the range of the pixels.
    """

    summary = tr_later("slide k and the noise, and see a picture rebuilt from k components.")

    k = Position()
    noise = Position()

    def __init__(self, images: Data, row: int = 0, k: int = 1, noise: float = 0) -> None:
        clean = as_cloud(images, None)
        n, p = clean.shape
        side = isqrt(p)
        if side**2 != p or p > MOST_PIXELS:
            raise InputError(
                "A row has {p} values. Pass square pictures of up to 12×12 pixels.", p=p
            )
        if not isinstance(row, int | np.integer) or not 0 <= row < n:
            raise InputError(
                "row must be a whole number from 0 to {last}, not {row!r}.", last=n - 1, row=row
            )
        low, high = float(clean.min()), float(clean.max())
        levels = np.linspace(0, (high - low) / 2, 5).tolist()
        static = np.random.default_rng(SEED).normal(size=clean.shape)
        fits = {level: pca(clean + level * static) for level in levels}
        counts = np.arange(1, min(n - 1, p) + 1)
        errors = {
            level: _errors_by_k(clean - fit.mean, fit.scores, fit.axes, len(counts))
            for level, fit in fits.items()
        }
        tallest = max(fit.spectrum[0] for fit in fits.values())

        def view(k: int, noise: float) -> View:
            fit = fits[noise]
            given = clean[row] + noise * static[row]
            rebuilt = fit.mean + fit.axes[:, :k] @ fit.scores[row, :k]
            pictures = {
                tr("Clean"): clean[row],
                tr("Given to PCA"): given,
                tr("Rebuilt, k = {k}", k=k): rebuilt,
            }
            images = [
                Image(title, pixels.reshape(side, side), (low, high))
                for title, pixels in pictures.items()
            ]
            residual = (given - rebuilt).reshape(side, side)
            images.append(Image(tr("Given − rebuilt"), residual, (0, high - low), signed=True))
            spectrum, curve = (np.column_stack([counts, y]) for y in (fit.spectrum, errors[noise]))
            bars = [
                Marks("bars", spectrum[:k], "blue solid", tr("kept")),
                Marks("bars", spectrum[k:], "purple", tr("dropped")),
            ]
            line = [
                Marks("line", curve),
                Marks.here(curve[k - 1]),
            ]
            across, size = (0, len(counts) + 1), (340, 200)
            charts = [
                Chart(
                    tr("Eigenvalues"),
                    bars,
                    across,
                    (0, 1.05 * tallest),
                    (tr("component"), tr("variance")),
                    size=size,
                ),
                Chart(
                    tr("Mean error of all pictures, against clean"),
                    line,
                    across,
                    (0, 1.05 * errors[noise].max() or 1),
                    ("k", tr("mean squared error")),
                    size=size,
                ),
            ]
            numbers = {
                tr("variance kept"): f"{fit.spectrum[:k].sum() / fit.spectrum.sum():.1%}",
                tr("this picture's error"): f"{np.mean((rebuilt - clean[row]) ** 2):.2f}",
                tr("mean error of all pictures"): f"{errors[noise][k - 1]:.2f}",
            }
            return View([*images, *charts], numbers)

        controls = [
            Control("k", tr("Components k"), counts.tolist()),
            Control("noise", tr("Noise"), levels),
        ]
        super().__init__(controls, view, k=k, noise=noise)


def _errors_by_k(target: Array, scores: Array, axes: Array, most: int) -> Array:
    """The mean squared gap between the target and its rebuilding from 1, 2… `most` components."""
    # The axes are perpendicular, so each component changes the error by its own amount.
    wanted = target @ axes
    gains = (wanted**2 - (wanted - scores) ** 2).sum(axis=0)
    gains = np.pad(gains, (0, most - len(gains)))
    return np.asarray(np.maximum((target**2).sum() - gains.cumsum(), 0) / target.size)
