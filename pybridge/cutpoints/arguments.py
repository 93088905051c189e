"""Checks of the options that several cut-point methods take."""

from __future__ import annotations

from typing import Any, Literal

from pybridge.inputs import options

type DensityModel = Literal["kernel", "binormal", "ordinal"]
type Bandwidth = float | Literal["nrd0", "nrd"]


def targets(ui_se: object, ui_sp: object) -> dict[str, Any]:
    return {"ui_se": options.probability("ui_se", ui_se, 0.5), "ui_sp": options.probability("ui_sp", ui_sp, 0.5)}


def bandwidth(bw: object, adjust: object) -> dict[str, Any]:
    return {
        "bw": options.choice("bw", bw, ("nrd0", "nrd")) if isinstance(bw, str) else options.positive_number("bw", bw),
        "adjust": options.optional_number("adjust", adjust, 1e-6, 1e6),
    }


def thresholds(threshold: float, threshold_upper: float | None, direction: str, alpha: float) -> dict[str, Any]:
    threshold = options.number("threshold", threshold)
    if threshold_upper is not None:
        threshold, threshold_upper = sorted((threshold, options.number("threshold_upper", threshold_upper)))
    return {
        "threshold": threshold,
        "threshold_upper": threshold_upper,
        "direction": options.direction(direction),
        "alpha": options.probability("alpha", alpha),
    }
