"""The page for two adjustable normal distributions."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.special import expit

from pybridge.core import paper, style
from pybridge.core.style import Picture
from pybridge.cutpoints import pictures
from pybridge.cutpoints.axes import ZONES, shade, with_bounds
from pybridge.cutpoints.figures import WORDS, worth_printing
from pybridge.cutpoints.results import RuleResult
from pybridge.cutpoints.zones import NEGATIVE, POSITIVE, UNCERTAIN, Zones
from pybridge.explorer.binormal import Binormal
from pybridge.explorer.form import Choice, Form, Slider, View
from pybridge.explorer.settings import CRITERIA_CLASH, NAMES, PERCENTILE, options_of
from pybridge.inputs.columns import Array

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_METHODS = {"ui_binormal": "Uncertain interval"} | {x: NAMES[x] for x in ("tg_roc", "greyzone", "youden", "cut")}
_MODEL = (
    Slider("mu0", "Controls: mean", -3, 3, 0, 0.1, ""),
    Slider("sd0", "Controls: standard deviation", 0.3, 3, 1, 0.1, ""),
    Slider("mu1", "Cases: mean", -3, 5, 2, 0.1, ""),
    Slider("sd1", "Cases: standard deviation", 0.3, 3, 1, 0.1, ""),
    Slider("prevalence", "Prevalence", 1, 99, 50),
)


def distributions(form: Form) -> View:
    method = form.ask("method", Choice("method", "Method", _METHODS, "ui_binormal"))
    options = {"percentile": form.number(PERCENTILE)} if method == "cut" else options_of(method, form)
    model = Binormal(*(form.number(slider, "model") for slider in _MODEL))
    about = "Two normal distributions. The figures are theirs exactly: nothing is sampled."
    if options is None:
        return View(CRITERIA_CLASH, about)
    zones, notes = getattr(model, method)(**options)
    figures = model.figures(zones)
    rounded = zones._replace(cuts=tuple(round(cut, 3) for cut in zones.cuts))
    # Some normal scores lie in any zone, however the share is rounded.
    uncertain = min(max(figures["share_uncertain"], 1e-9), 1 - 1e-9)
    rule = RuleResult(direction=model.direction, zones=rounded).describe(uncertain)
    rows = [(WORDS[name], _share(figures[name])) for name in worth_printing(zones)]
    area = "over 0.999" if model.auc >= 0.9995 else paper.area(model.auc)
    scores = pictures.model(partial(pictures.normal_curves, model[:4]), model.span(3.5), zones, math.nan)
    return View(
        f"{rule} The AUC is {area}.",
        about,
        notes,
        [scores, _curve(method, model, zones, options)],
        [(f"At a prevalence of {model.prevalence:.0%}", paper.printed(("Figure", "Value"), rows))] if rows else [],
    )


def _share(value: float) -> str:
    if math.isnan(value):
        return "too few to tell"
    return "under 0.01%" if value < 1e-4 else "over 99.99%" if value > 1 - 1e-4 else paper.share(value)


def _curve(method: str, model: Binormal, zones: Zones, options: Mapping[str, Any]) -> Picture:
    cuts = np.linspace(*with_bounds(*model.span(3.5), zones), 500)
    if method == "tg_roc":
        controls, cases = model.called_positive(cuts)
        lines = {"specificity": 1 - controls, "sensitivity": cases}
        draw = partial(_over_cuts, cuts, lines, list(options.values()), zones, "With this score as the cut")
        return Picture(draw, "Sensitivity and specificity with each score as the cut.")
    if method == "greyzone":
        sides = {"if negative": NEGATIVE, "if positive": POSITIVE}
        lines = {name: expit(model.log_odds_after(decision, cuts)) for name, decision in sides.items()}
        draw = partial(_over_cuts, cuts, lines, options["criterion_values"], zones, "Chance of disease")
        return Picture(
            draw, "The chance of disease after a negative and a positive result, with each score as the cut."
        )
    return Picture(partial(_roc, model, zones), "The ROC curve.")


def _over_cuts(
    cuts: Array, lines: Mapping[str, Array], criteria: Sequence[float], zones: Zones, title: str, ax: Axes
) -> None:
    for (label, values), look in zip(lines.items(), (style.CONTROLS, style.CASES), strict=True):
        ax.plot(cuts, values, label=label, **look)
    ax.hlines(criteria, cuts[0], cuts[-1], label="criteria", **style.GUIDE)
    ax.set(xlim=(cuts[0], cuts[-1]), ylim=(-0.03, 1.03), xlabel="Test score", ylabel=title)
    style.legend(ax, shade(ax, zones))


def _roc(model: Binormal, zones: Zones, ax: Axes) -> None:
    low, high = model.span(5)
    ax.plot([0, 1], [0, 1], **style.GUIDE)
    ax.plot(*model.called_positive(np.linspace(low, high, 2000)), label="ROC curve", **style.CONTROLS)
    for zone in zones.segments():
        if zone.decision == UNCERTAIN:
            inside = model.called_positive(np.linspace(max(zone.start, low), min(zone.end, high), 500))
            ax.fill_between(*inside, linewidth=0, label="uncertain", zorder=0, **ZONES[UNCERTAIN])
    if UNCERTAIN not in zones.decisions:
        ax.plot(*model.called_positive(zones.cuts[0]), "o", color=style.INK, label="cut")
    ax.set(xlim=(-0.01, 1), ylim=(0, 1.01), aspect="equal", xlabel="1 \u2212 specificity", ylabel="Sensitivity")
