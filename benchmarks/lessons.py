"""Each lesson's running time, and its slowest cell: `python -m benchmarks.lessons`."""

from datetime import datetime

from nbclient import NotebookClient

from course_lib.classroom.build import SOURCES, read_source


def seconds(timing: dict[str, str]) -> float:
    start, end = (timing[f"iopub.status.{state}"] for state in ("busy", "idle"))
    return (datetime.fromisoformat(end) - datetime.fromisoformat(start)).total_seconds()


def main() -> None:
    rows = []
    for source in sorted(SOURCES.glob("*.md")):
        notebook = read_source(source)
        NotebookClient(notebook, timeout=120).execute()
        times = [
            seconds(cell.metadata.execution)
            for cell in notebook.cells
            if cell.get("outputs") is not None
        ]
        rows.append(f"| {source.name[:2]} | {sum(times):.1f} | {max(times):.1f} |")
    print("| lesson | all cells, s | slowest cell, s |", "|---|--:|--:|", *rows, sep="\n")


if __name__ == "__main__":
    main()
