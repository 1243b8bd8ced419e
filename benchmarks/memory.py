"""Peak memory and time of the n×n methods: `python -m benchmarks.memory`."""

import sys
import time
import tracemalloc
from collections.abc import Callable

import numpy as np

import course_lib as cl

ROWS = 3000
MOST_ARRAYS = 3.1


def main() -> int:
    X = np.random.default_rng(0).normal(size=(ROWS, 20))
    D = cl.distances(X)
    work: dict[str, Callable[[], object]] = {
        "`distances`": lambda: cl.distances(X),
        "`kernel_pca`, Gaussian": lambda: cl.kernel_pca(X, 2, cl.GaussianKernel(0.025)),
        "`kernel_pca`, γ far too large": lambda: cl.kernel_pca(X, 2, cl.GaussianKernel(2)),
        "`classical_mds`": lambda: cl.classical_mds(D),
        "`stress_mds`, 10 steps": lambda: cl.stress_mds(D, max_steps=10),
    }
    print("| work | seconds | peak, in n×n arrays |\n|---|--:|--:|")
    peaks = []
    for name, run in work.items():
        run()  # so that imports are not counted
        tracemalloc.start()
        started = time.perf_counter()
        run()
        seconds = time.perf_counter() - started
        peaks.append(tracemalloc.get_traced_memory()[1] / D.nbytes)
        tracemalloc.stop()
        print(f"| {name} | {seconds:.2f} | {peaks[-1]:.1f} |")
    return int(max(peaks) > MOST_ARRAYS)


if __name__ == "__main__":
    sys.exit(main())
