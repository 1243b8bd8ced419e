"""`course tally` on a class of 60, as a command: `python -m benchmarks.tally`."""

import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from course_lib.classroom.lessons import lesson_files

STUDENTS = 60
MOST_SECONDS = 10


def main() -> int:
    with TemporaryDirectory() as scratch:
        for number in range(STUDENTS):
            (folder := Path(scratch, "class", str(number))).mkdir(parents=True)
            for lesson in lesson_files():
                shutil.copy(lesson, folder)
        command = [sys.executable, "-c", "from course_lib.cli import main; main()"]
        started = time.perf_counter()
        subprocess.run([*command, "tally", "class"], cwd=scratch, check=True)
        seconds = time.perf_counter() - started
    megabytes = STUDENTS * sum(lesson.stat().st_size for lesson in lesson_files()) / 1e6
    print(f"{STUDENTS * len(lesson_files())} notebooks, {megabytes:.0f} MB: {seconds:.1f} s")
    return int(seconds > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
