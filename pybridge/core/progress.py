"""A progress bar, if someone is watching and the work is long."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def watched(
    steps: Iterable[T], total: int, task: str, unit: str, size: Callable[[T], int] = lambda _: 1
) -> Iterator[T]:
    """The steps, each of which counts for its `size` of the `total`."""
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()  # a library may merely import it
    if not (hasattr(shell, "kernel") or (sys.stderr and sys.stderr.isatty())):
        yield from steps
        return
    from tqdm import tqdm

    with tqdm(total=total, desc=task, unit=f" {unit}", delay=1, leave=False) as bar:
        for step in steps:
            yield step
            bar.update(size(step))
