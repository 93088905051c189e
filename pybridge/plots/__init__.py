"""Pictures of results. Each returns its Axes, shows no window and changes no global state."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.plots import curves, distributions, estimates, style, tables
from pybridge.results.base import Result

Picture = Callable[[Axes], Axes]

_SAMPLE: dict[str, Callable[[Axes, Any], Axes]] = {"scores": distributions.scores, "roc": curves.roc}
# By the name of the result's type. The first kind is the default.
_KINDS: dict[str, dict[str, Callable[[Axes, Any], Axes]]] = {
    "RPV": {"values": curves.predictive_values, **_SAMPLE},
    "NonparametricInterval": _SAMPLE,
    "OrdinalInterval": _SAMPLE,
    "BinormalInterval": _SAMPLE,
    "Quality": _SAMPLE,
    "TwoGraphRoc": {"two_graph": curves.two_graph, **_SAMPLE},
    "GreyZone": {"grey_zone": curves.grey_zone, **_SAMPLE},
    "Roc": {"roc": curves.roc},
    "Youden": {"roc": curves.roc, "scores": distributions.scores},
    "Intersection": {"scores": distributions.scores},
    "UncertainQuality": {"scores": distributions.scores},
    "ModelInterval": {"model": distributions.model},
    "NormalInterval": {"model": distributions.model},
    "Nomogram": {"nomogram": curves.nomogram},
    "ICC": {"forest": estimates.correlations},
    "Kappa": {"counts": tables.counts},
    "MutualInformation": {"information": tables.local_information},
    "AgreementTable": {"forest": estimates.kappas},
    "Panel": {"pairs": tables.pairs},
    "Reclassification": {"moves": estimates.moves, "risks": estimates.risks},
    "MarkerComparison": {"forest": estimates.odds_ratios},
    "PredictorSelection": {"forest": estimates.odds_ratios},
    "Evaluation": {"sites": estimates.sites},
    "Bootstrap": {"resamples": estimates.resamples},
}


def pictures(result: Any) -> dict[str, Picture]:
    """Every picture that this result has the numbers for."""
    name = type(result).__name__
    if name == "Analysis":
        found = {"scores": pictures(result.interval)["scores"], **pictures(result.interval)}
        if len(result.intervals) > 1:
            found["methods"] = partial(_call, estimates.methods, result)
        return found | (pictures(result.sites) if result.sites else {})
    lacking = {
        "risks": getattr(result, "_points", None) is None,
        "counts": "counts" in result.not_returned,
        "sites": name == "Evaluation" and len(result._table("table")) < 2,
    }
    return {
        kind: partial(_call, picture, result) for kind, picture in _KINDS.get(name, {}).items() if not lacking.get(kind)
    }


def _call(picture: Callable[[Axes, Any], Axes], result: Result, ax: Axes) -> Axes:
    with np.errstate(all="ignore"):
        return picture(ax, result)


def draw(result: Result, ax: Axes | None, kind: str | None) -> Axes:
    available = pictures(result)
    if not available:
        raise InputError(f"This result ({result.title}) has no picture.")
    kind = next(iter(available)) if kind is None else options.choice("kind", kind, tuple(available))
    rows = max((len(result._table(name)) for name in ("table", "odds_ratios") if name in result.field_types), default=0)
    height = 5.6 if kind == "nomogram" else min(1.2 + 0.3 * rows, 30) if kind == "forest" else 4.2
    return available[kind](style.axes(ax, height))
