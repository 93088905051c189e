"""One line that shows how long work is getting on, if someone is watching."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

DELAY = 1.0  # seconds before anything shows


@dataclass(eq=False)
class _Count:
    task: str
    unit: str
    total: int
    done: int = 0
    start: float = field(default_factory=time.monotonic)


_line = threading.Lock()  # held by the outermost task
_counts: list[_Count] = []


@contextmanager
def working(task: str) -> Iterator[None]:
    """Show the task and its time so far, or a bar while its steps are `watched`. The line is gone afterwards."""
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()  # a library may merely import it
    if not (hasattr(shell, "kernel") or (sys.stderr and sys.stderr.isatty())) or not _line.acquire(blocking=False):
        yield
        return
    finished = threading.Event()
    painter = threading.Thread(target=_paint, args=(task, finished), daemon=True)
    try:
        painter.start()
        yield
    finally:
        finished.set()
        _counts.clear()
        _line.release()
        painter.join()


def watched[T](
    steps: Iterable[T], total: int, task: str, unit: str, size: Callable[[T], int] = lambda _: 1
) -> Iterator[T]:
    """The steps of some `working` task, each of which counts for its `size` of the `total`."""
    _counts.append(count := _Count(task, unit, total))
    try:
        for step in steps:
            yield step
            count.done += size(step)
    finally:
        _counts[:] = [other for other in _counts if other is not count]


def _paint(task: str, finished: threading.Event) -> None:
    """In a thread of its own, so that the clock also runs through one long step, and while R works."""
    start = time.monotonic()
    if finished.wait(DELAY):
        return
    from tqdm import tqdm

    with tqdm(desc=task, bar_format="{desc}", leave=False) as line:
        while not finished.is_set():
            text = f"{task}: {tqdm.format_interval(time.monotonic() - start)}"
            if count := next((count for count in _counts if count.total > 1), None):
                spent, unit = time.monotonic() - count.start, f" {count.unit}"
                text = tqdm.format_meter(count.done, count.total, spent, line.ncols, count.task, line.ascii, unit)
            line.set_description_str(text)
            finished.wait(0.2)
