"""The coefficients of a panel, and whether its raters are alike."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

import numpy as np

from pybridge.agreement.coefficients import COEFFICIENTS, Agreement, Coefficient
from pybridge.agreement.crosstabs import crosstab
from pybridge.agreement.panel_agreement import pairs
from pybridge.agreement.panel_agreement.result import Panel
from pybridge.inputs.about import counted
from pybridge.inputs.blocks import blocks
from pybridge.inputs.panels import PanelRatings


def panel_agreement(panel: PanelRatings, *, test: str, alpha: float, interval: str, **_: object) -> Panel:
    whole, full = Agreement(panel.codes, panel.people, panel.weights), interval != "none"
    found = {name: whole.coefficient(name, alpha if full else None, interval == "wald") for name in COEFFICIENTS}
    means: dict[str, Any] = dict.fromkeys(("light_kappa", "agreement", "disagreement", "mutual_information"), math.nan)
    notes, p_value, fleiss = [], None, found["fleiss"]
    if full:
        means, without_kappa = pairs.means(panel.codes, panel.people, panel.weights)
        p_value = _raters_alike(whole)
        if without_kappa:
            notes.append(
                f"Light's kappa leaves out {counted(without_kappa, 'pair')} of raters with no subject in common, or "
                "with one category only."
            )
    if any(math.isnan(row.estimate) for row in found.values()):
        notes.append("A coefficient is undefined where chance alone agrees fully, as when only one category is used.")
    if whole.n_compared < 2:
        notes.append("One subject with two ratings is too few for standard errors and intervals.")
    side = "agreement" if fleiss.ci_low > 0 else "disagreement" if fleiss.ci_high < 0 else "inconclusive"
    compared, ratings = whole.people * whole.compared, whole.counts.sum(axis=0)
    return Panel(
        verdict="mixed" if p_value is not None and p_value <= alpha else side,
        fleiss_kappa=fleiss.estimate,
        **means,
        n_raters=len(panel.raters),
        n_ratings=int(ratings.sum()),
        n_compared=int(whole.n_compared),
        raters_p_value=p_value,
        coefficients=dict(zip(Coefficient._fields, np.array(list(found.values())).T, strict=True)),
        raters={
            "rater": panel.raters,
            "n": whole.counts.sum(axis=1).astype(np.int64),
            "agreement": 1 - whole.departures.dot(compared) / np.array([compared.dot(own) for own in whole.rated]),
        },
        categories={"category": panel.levels, "n": ratings.astype(np.int64), "share": ratings / ratings.sum()},
        pairs=partial(pairs.table, panel.codes, panel.people, panel.weights, panel.raters, test, alpha, interval),
        weights=partial(crosstab, panel.weights, panel.levels, panel.levels),
        notes=tuple(notes),
    )


def _raters_alike(whole: Agreement) -> float | None:
    """The Cochran-Mantel-Haenszel test that a subject's departing ratings are as likely from one rater as another."""
    k = len(whole.codes)
    sums, covariance = np.zeros(k), np.zeros((k, k))
    for own in blocks(len(whole.people), k):
        rated = whole.rated[:, own].astype(float)
        deviations = (whole.departures[:, own] - whole.by_subject[own]) * rated
        spread = (deviations * deviations).sum(axis=0)
        spread *= (spread > 1e-20) * whole.people[own] / whole.n_others[own]
        sums += deviations.dot(whole.people[own])
        covariance += np.diag(rated.dot(spread)) - (rated * (spread / whole.n_ratings[own])) @ rated.T
    if not covariance.any():
        return None
    from scipy.special import chdtrc

    roots, vectors = np.linalg.eigh(covariance)
    kept = roots > 1e-9 * roots[-1]
    return float(chdtrc(kept.sum(), (sums.dot(vectors)[kept] ** 2 / roots[kept]).sum()))
