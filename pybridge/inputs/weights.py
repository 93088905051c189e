"""How far each pair of categories counts as agreement."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.categories import Scale
from pybridge.inputs.columns import Array
from pybridge.limits import MAX_CATEGORIES


def is_frame(value: Any) -> bool:
    return hasattr(value, "reindex") and hasattr(value, "columns")  # without importing pandas


def matrix(name: str, value: Any) -> Array:
    try:
        cells = np.array(value, dtype=float)
    except TypeError, ValueError, OverflowError:
        cells = np.zeros(0)
    if cells.ndim != 2 or not cells.size or not np.isfinite(cells).all():
        raise InputError(f"{name} must be a table of numbers, with a value in every cell.")
    if max(cells.shape) > MAX_CATEGORIES:
        raise InputError(f"{name} has more than the limit of {MAX_CATEGORIES} categories.")
    return cells


def places_of(levels: list[Any]) -> Array:
    """Numbers are as far apart as their values, so that a point of the scale that nobody used keeps its place."""
    if all(isinstance(level, int | float) for level in levels):
        values = np.array(levels, float)
        if np.isfinite(values).all() and ((np.diff(values) > 0).all() or (np.diff(values) < 0).all()):
            return values
    return np.arange(len(levels))


def agreement_weights(weights: Any, rows: Scale, columns: Scale, square: bool, in_steps: bool) -> Array:
    shape = (len(rows.levels), len(columns.levels))
    if weights is None or (isinstance(weights, str) and shape[0] < 3):
        return np.eye(shape[0])
    if not (rows.ordered and columns.ordered):
        raise InputError(
            f"weights need an order, and the categories {options.listing(rows.levels)} have none that is "
            "certain. Pass levels (--level) in order, or use ordered categoricals."
        )
    if isinstance(weights, str):
        places = np.arange(shape[0]) if in_steps else places_of(rows.levels)
        distances = np.abs(np.subtract.outer(places, places)) / np.ptp(places)
        return 1 - (distances if weights == "linear" else distances**2)
    if weights.shape != shape:
        raise InputError(f"weights has the shape {weights.shape}, but the table of categories has {shape}.")
    if square and not weights.diagonal().any() and weights.min() == 0 < weights.max():
        return 1 - weights / weights.max()  # weights of disagreement
    if weights.min() < 0 or weights.max() > 1 or (square and (weights.diagonal() != 1).any()):
        diagonal = ", with 1 on the diagonal (or be distances, with 0 there)" if square else ""
        raise InputError(f"weights must be from 0 to 1{diagonal}.")
    return weights
