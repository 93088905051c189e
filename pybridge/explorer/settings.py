"""Each method's name and sliders, and the options that they stand for."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Any

from pybridge.explorer.form import Form, Slider

NAMES = {
    "auto": "Recommended rule",
    "rank_zones": "Zones from ranks",
    "rpv": "Reliable predictive values",
    "two_cutoffs": "Two cut-offs with a guarantee",
    "ui_nonpar": "Uncertain interval, any shape",
    "ui_binormal": "Uncertain interval, normal scores",
    "ui_ordinal": "Uncertain interval, short scale",
    "tg_roc": "Two-graph ROC",
    "greyzone": "Grey zone",
    "youden": "ROC: Youden's cut",
    "cut": "ROC: a cut of your own",
}
PERCENTILE = Slider("percentile", "Cut, as a percentile of all patients", 1, 99, 50)
_ODDS = Slider("odds", "A decision must change the odds by a factor of", 1, 10, 2, 0.1, "")
_TARGET = Slider("target", "Sensitivity and specificity inside the interval", 51, 80, 55)
_SLIDERS = {
    "rank_zones": {"decision_odds": _ODDS},
    "rpv": {"reliability": Slider("reliability", "Reliability", 0.5, 1, 0.9, 0.01, ""), "decision_odds": _ODDS},
    "two_cutoffs": {
        "sensitivity": Slider("sensitivity", "Cases not called negative, at least", 50, 99, 95),
        "specificity": Slider("specificity", "Controls not called positive, at least", 50, 99, 95),
        "confidence_level": Slider("confidence", "Confidence that both hold", 50, 99, 95),
    },
    "ui_nonpar": {"ui_se": _TARGET},
    "ui_binormal": {"ui_se": _TARGET},
    "tg_roc": {
        "se_criterion": Slider("se", "Sensitivity to reach", 50, 99, 90),
        "sp_criterion": Slider("sp", "Specificity to reach", 50, 99, 90),
    },
    "greyzone": {
        "negative": Slider("after_negative", "Chance of disease if negative, at most", 1, 98, 5),
        "positive": Slider("after_positive", "Chance of disease if positive, at least", 2, 99, 95),
    },
}
CRITERIA_CLASH = (
    "The chance of disease has to be lower after a negative result than after a positive one. Move the sliders apart."
)


def options_of(method: str, form: Form) -> dict[str, Any] | None:
    """The keywords for the method's function; None if the grey zone's criteria contradict each other."""
    options: dict[str, Any] = {name: form.number(slider) for name, slider in _SLIDERS.get(method, {}).items()}
    if method == "greyzone":
        return {"criterion_values": tuple(options.values())} if options["negative"] < options["positive"] else None
    if "ui_se" in options:
        options["ui_sp"] = options["ui_se"]
    return options


def extremes(method: str) -> Iterator[dict[str, Any]]:
    """The keywords with the sliders at their starts and ends, in every combination; none if it has no sliders."""
    sliders = _SLIDERS.get(method, {}).values()
    for positions in product(*((slider.start, slider.low, slider.high) for slider in sliders)):
        form = Form({slider.key: str(position) for slider, position in zip(sliders, positions, strict=True)})
        if options := options_of(method, form):
            yield options
