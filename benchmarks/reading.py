"""How `read_table` grows with a file: `python -m benchmarks.reading`."""

import io
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import openpyxl
import pandas as pd

from course_lib.tables.reading.table import read_table

COLUMNS = 50


def write(path: Path, rows: int) -> None:
    values = np.random.default_rng(0).normal(size=(rows, COLUMNS)).round(4)
    table = pd.DataFrame(values).add_prefix("x")
    if path.suffix == ".csv":
        table.to_csv(path, index=False)
        return
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [list(table), *values.tolist()]:
        sheet.append(row)
    book.save(path)


def measure(path: Path, rows: int) -> tuple[float, float]:
    """Seconds, and the megabytes by which this process's peak rose."""
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    started = time.perf_counter()
    with redirect_stdout(io.StringIO()):
        assert read_table(path).shape == (rows, COLUMNS)
    seconds = time.perf_counter() - started
    return seconds, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024


def main() -> None:
    print("| file | rows | its size, MB | seconds | added memory, MB |\n|---|--:|--:|--:|--:|")
    # A process for each job, because a peak never falls.
    fresh = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with TemporaryDirectory() as folder, fresh:
        for kind in ("csv", "xlsx"):
            for rows in (10_000, 100_000):
                path = Path(folder, f"{rows}.{kind}")
                fresh.submit(write, path, rows).result()
                seconds, memory = fresh.submit(measure, path, rows).result()
                size = path.stat().st_size / 1e6
                print(f"| {kind.upper()} | {rows:,} | {size:.1f} | {seconds:.1f} | {memory:.0f} |")


if __name__ == "__main__":
    main()
