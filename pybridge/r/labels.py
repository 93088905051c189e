"""Labels on their way to R, where they are text, and back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pybridge.r.columns import text


def spelt_as_in_r(labels: Any) -> list[str]:
    return [f"{x + 0:.15g}" if isinstance(x, int | float | np.number | np.bool_) else text(x) for x in labels]


def respelt(labels: Sequence[str], ours: Sequence[Any]) -> list[Any]:
    """Each of R's labels becomes the user's own object again, if there is one that is spelt so."""
    known = dict(zip(map(text, ours), ours, strict=True)) | {text(x).upper(): x for x in ours if isinstance(x, bool)}
    known |= dict(zip(spelt_as_in_r(ours), ours, strict=True))
    return [known.get(label, label) for label in labels]


def order_of(labels: list[Any], ours: Sequence[Any]) -> list[int]:
    """Where labels have no order, R may list them in another."""
    return [labels.index(label) for label in ours] if set(labels) == set(ours) else list(range(len(labels)))
