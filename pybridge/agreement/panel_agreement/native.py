"""Every pair of a panel, and the kappas of the whole."""

from __future__ import annotations

import numpy as np

from pybridge.agreement.cohen_kappa import native as kappa
from pybridge.agreement.mi_agreement.native import comparisons
from pybridge.agreement.panel_agreement.result import Panel
from pybridge.inputs.contingency import Tables


def panel_agreement(tables: Tables, *, test: str, alpha: float) -> Panel:
    compared = comparisons(tables, test=test, alpha=alpha)
    results, notes = compared.results, compared.notes
    means = {
        name: sum(getattr(result, name) for result in results.values()) / len(results)
        for name in ("kappa", "agreement", "disagreement", "mutual_information")
    }
    pairs = list(tables.tables.values())
    if tables.complete is not None:
        pairs = [table.subset(tables.complete) for table in pairs]
        notes += (f"Fleiss' kappa uses the {int(pairs[0].counts.sum()):,} subjects whom every instrument rated.",)
    # Fleiss' kappa is Cohen's on all the pairs' tables pooled, each in both orientations.
    pooled = np.sum([table.counts for table in pairs], axis=0)
    return Panel(
        verdict=compared.verdict,
        fleiss_kappa=kappa.estimate(pooled + pooled.T, np.eye(len(pooled))).kappa,
        light_kappa=means["kappa"],
        agreement=means["agreement"],
        disagreement=means["disagreement"],
        mutual_information=means["mutual_information"],
        pairs={name: compared.stored("table")[name] for name in Panel.pairs.columns},
        notes=notes,
    )
