"""Stopping a learner's code that runs too long or takes too much memory, and muting a flood."""

import signal
import sys
from _thread import interrupt_main
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import StringIO
from threading import Event, Thread, current_thread, main_thread
from time import monotonic
from traceback import walk_stack
from types import FrameType
from typing import TextIO

from psutil import Process

from course_lib.language import tr

MOST_SECONDS = 10
MOST_BYTES = 10**9
MOST_LETTERS = 20_000
TICK = 0.05  # seconds


class Stopped(BaseException):
    """No `Exception`, so that it passes through the checker's own handlers."""

    def advice(self) -> str:
        return str(self)


def is_watched() -> bool:
    return isinstance(sys.stdout, _Brief)


@contextmanager
def watched(function: Callable[..., object]) -> Iterator[None]:
    """Raise `Stopped` inside a call of that function, again and again if it is caught there.

    Only the main thread gets signals, and one watch is enough.
    """
    if current_thread() is not main_thread() or is_watched():
        yield
        return
    # Worded here, since the next tick would interrupt a handler that was loading a catalogue.
    too_slow = tr(
        "Your code was still running after {seconds} seconds, so it was stopped. Does every loop "
        "end?",
        seconds=MOST_SECONDS,
    )
    too_large = tr(
        "Your code took over {size:g} GB of memory, so it was stopped. Does every loop end?",
        size=MOST_BYTES / 10**9,
    )
    process, deadline = Process(), monotonic() + MOST_SECONDS
    ceiling = process.memory_info().rss + MOST_BYTES

    def look(_: int, frame: FrameType | None) -> None:
        if any(each.f_code is function.__code__ for each, _ in walk_stack(frame)):
            if monotonic() > deadline:
                raise Stopped(too_slow)
            if process.memory_info().rss > ceiling:
                raise Stopped(too_large)

    has_timer = hasattr(signal, "setitimer")
    number, ticks = (signal.SIGALRM, _by_timer) if has_timer else (signal.SIGTERM, _by_thread)
    handler = signal.signal(number, look)
    try:
        with ticks(), redirect_stdout(_Brief(sys.stdout)), redirect_stderr(_Brief(sys.stderr)):
            yield
    finally:
        signal.signal(number, handler)


@contextmanager
def _by_timer() -> Iterator[None]:
    """The system's timer also ends a sleep, or one huge power, during which no thread can run."""
    earlier = signal.setitimer(signal.ITIMER_REAL, TICK, TICK)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *earlier)


@contextmanager
def _by_thread() -> Iterator[None]:
    """For Windows, which has no such timer."""
    done = Event()

    def tick() -> None:
        while not done.wait(TICK):
            interrupt_main(signal.SIGTERM)

    thread = Thread(target=tick)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


class _Brief(StringIO):
    """Passes on the start of what is printed."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self._stream, self._room = stream, MOST_LETTERS

    def write(self, text: str) -> int:
        if self._room >= 0:
            more = tr("… and more, which is not shown.")
            rest = f"\n{more}\n" if len(text) > self._room else ""
            self._stream.write(text[: self._room] + rest)
            self._room -= len(text)
        return len(text)
