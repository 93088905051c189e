"""The AUC of a model's risks."""

from __future__ import annotations

from pybridge.cutpoints.area import SCORE_INTERVAL, area_interval
from pybridge.cutpoints.counts import auc
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts, tally


def counted(is_case: Array, risks: Array) -> ScoreCounts:
    return tally(is_case, risks, None, float(risks.min()), float(risks.max()))


def area(counts: ScoreCounts, interval: str, alpha: float) -> tuple[float, float, float, str]:
    """With its limits and their method. Higher risks mean disease, also where that gives an area below one half."""
    estimate = float(auc(counts, "<"))
    found = area_interval(counts, estimate, None, "auto" if interval == "auto" else "delong", alpha)
    return estimate, found.ci_low, found.ci_high, found.interval


def area_methods(used: set[str]) -> str:
    names = {"delong": "DeLong's interval", "newcombe": SCORE_INTERVAL}
    return " or, where that covers too rarely, ".join(
        text for name, text in names.items() if name in map(str.lower, used)
    )
