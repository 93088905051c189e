"""The indices of a two-by-two table."""

from __future__ import annotations

import numpy as np

from pybridge.accuracy.diagnostic_accuracy.result import DiagnosticAccuracy
from pybridge.core.intervals import Estimates, likelihood_ratios, odds_ratio, post_test, proportions
from pybridge.core.paper import INDICES
from pybridge.inputs.positives import Positives


def diagnostic_accuracy(
    people: Positives, *, prevalence: float | None, interval: str, alpha: float
) -> DiagnosticAccuracy:
    controls, cases = people.counts[:, ::-1]
    (fp, tn), (tp, fn) = controls.tolist(), cases.tolist()
    hits, misses = np.array([[tp + fn, fp + tn], [tp, fn], [tn, fp], [tp, fp], [tn, fn], [tp + tn, fp + fn]]).T
    shares = list(zip(*proportions(hits, hits + misses, alpha, interval), strict=True))
    ratios = likelihood_ratios(cases, controls, alpha, interval)
    odds = odds_ratio(people.counts, alpha, interval)
    listed = (*shares[:5], *zip(*ratios, strict=True), *zip(*odds, strict=True), shares[5])
    rows = dict(zip(INDICES, listed, strict=True))
    if prevalence is not None:
        rows["ppv_at_prevalence"], (ill, low, high, method) = zip(*post_test(ratios, prevalence), strict=True)
        rows["npv_at_prevalence"] = (1 - ill, 1 - high, 1 - low, method)
    notes = []
    if not (tp + fp and tn + fn):
        side = "negative" if tp + fp else "positive"
        notes.append(f"Nobody tested {side}, so the indices of a {side} result are not estimable.")
    if interval != "auto" and not people.counts.all():
        notes.append('With an empty cell the log method gives no interval; interval="auto" gives one.')
    return DiagnosticAccuracy(
        counts={"cases": cases, "controls": controls},
        table={"index": list(rows), **dict(zip(Estimates._fields, zip(*rows.values(), strict=True), strict=True))},
        positive_if=people.meanings[0],
        notes=tuple(notes),
    )
