"""The result of a panel, from its coefficients, pairs and raters."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

import numpy as np

from pybridge.agreement.coefficients import COEFFICIENTS, Agreement, Coefficient
from pybridge.agreement.crosstabs import crosstab
from pybridge.agreement.panel_agreement import pairs, raters
from pybridge.agreement.panel_agreement.result import Panel
from pybridge.agreement.subjects import Subjects
from pybridge.inputs.about import counted
from pybridge.inputs.panels import PanelRatings


def panel_agreement(panel: PanelRatings, *, test: str, alpha: float, interval: str, **_: object) -> Panel:
    subjects, full = Subjects(panel.codes, panel.people, panel.counts, panel.weights), interval != "none"
    whole = Agreement(subjects)
    found = {name: whole.coefficient(name, alpha if full else None, interval == "wald") for name in COEFFICIENTS}
    means: dict[str, Any] = dict.fromkeys(("light_kappa", "agreement", "disagreement", "mutual_information"), math.nan)
    notes, p_value, fleiss = [], None, found["fleiss"]
    if full:
        means, without_kappa = pairs.means(panel.codes, panel.people, panel.weights)
        p_value = raters.p_value(subjects)
        if without_kappa:
            notes.append(
                f"Light's kappa leaves out {counted(without_kappa, 'pair')} of raters with no subject in common, or "
                "with one category only."
            )
    if any(math.isnan(row.estimate) for row in found.values()):
        notes.append("A coefficient is undefined where chance alone agrees fully, as when only one category is used.")
    if subjects.n_compared < 2:
        notes.append("One subject with two ratings is too few for standard errors and intervals.")
    side = "agreement" if fleiss.ci_low > 0 else "disagreement" if fleiss.ci_high < 0 else "inconclusive"
    compared, ratings = subjects.people * subjects.compared, subjects.counts.sum(axis=0)[1:]
    n_ratings = ratings.sum()
    return Panel(
        verdict="mixed" if p_value is not None and p_value <= alpha else side,
        fleiss_kappa=fleiss.estimate,
        **means,
        n_raters=len(panel.raters),
        n_ratings=int(n_ratings),
        n_compared=int(subjects.n_compared),
        raters_p_value=p_value,
        coefficients=dict(zip(Coefficient._fields, zip(*found.values(), strict=True), strict=True)),
        raters={
            "rater": panel.raters,
            "n": subjects.totals.astype(np.int64),
            "agreement": 1 - subjects.departures.dot(compared) / subjects.by_rater(compared),
        },
        categories={"category": panel.levels, "n": ratings.astype(np.int64), "share": ratings / n_ratings},
        pairs=partial(pairs.table, panel.codes, panel.people, panel.weights, panel.raters, test, alpha, interval),
        weights=partial(crosstab, panel.weights, panel.levels, panel.levels),
        notes=tuple(notes),
    )
