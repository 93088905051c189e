"""Every interval by brute force, in fractions."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

import numpy as np

from pybridge.cutpoints.oracles import cuts
from pybridge.cutpoints.oracles.crossings import centre
from pybridge.cutpoints.oracles.cuts import bounds, meant, oriented
from pybridge.cutpoints.oracles.rule import decided
from pybridge.cutpoints.oracles.sample import classes, tallies
from pybridge.cutpoints.ui_ordinal.result import ORDINAL_COLUMNS
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Fields


def ordinal_anchor(case: Case) -> float:
    """The rounded intersection, whether or not anyone has that score."""
    if case.options["intersection"] == "Youden":
        return cuts.youden(case)["threshold"]
    return float(np.round(case.once(centre)))


def _share(a: Any, b: Any) -> Any:
    return Fraction(int(a), int(b)) if b else math.inf if a else math.nan


def ordinal_rows(case: Case) -> list[Fields]:
    sign, controls, cases = oriented(case)
    scores = np.union1d(controls, cases)
    anchor = sign * case.once(ordinal_anchor)
    if anchor not in scores:
        anchor = sign * cuts.youden(case)["threshold"]
    c0, c1 = (np.array([tally[sign * score] for score in scores]) for tally in tallies(case))
    n0, n1, weights = len(controls), len(cases), [meant(weight) for weight in case.options["weights"]]
    wins = np.outer(c1, c0) * (1 + np.sign(np.subtract.outer(scores, scores))).astype(int)

    def part(where: Any, cut: float) -> tuple[Any, ...]:
        m0, m1 = int(c0[where].sum()), int(c1[where].sum())
        tn, tp = c0[where & (scores < cut)].sum(), c1[where & (scores >= cut)].sum()
        area, lead = _share(where @ wins @ where, 2 * m0 * m1), (scores * (c1 * m0 - c0 * m1))[where].sum()
        return (
            _share(tn, m0),
            _share(tp, m1),
            _share(tn + tp, m0 + m1),
            area if lead > 0 or (lead == 0 and sign > 0) else 1 - area,
            m0,
            m1,
        )

    rows = []
    for high in scores[scores >= anchor]:
        for low in scores[scores <= anchor][::-1]:
            within = (scores >= low) & (scores <= high)
            *inner, in0, in1 = part(within, anchor)
            *outer, out0, out1 = part(~within, anchor)
            loss = (
                weights[0] * _share(c1[scores < low].sum(), n1)
                + weights[1] * _share(np.abs(c0 * n1 - c1 * n0)[within].sum(), n0 * n1)
                + weights[2] * _share(c0[scores > high].sum(), n0)
            )
            names = ("sp", "se", "acc", "c")
            rows.append(
                bounds(sign, low, high)
                | {f"ui_{name}": value for name, value in zip(names, inner, strict=True)}
                | {f"mci_{name}": value for name, value in zip(names, outer, strict=True)}
                | {"ui_ratio": _share(in1 * n0, in0 * n1), "ui_n": in0 + in1, "mci_n": out0 + out1, "loss": loss}
                | {"mci_sp+mci_se": outer[0] + outer[1], "anchor": sign * anchor}
            )
    return sorted(rows, key=lambda row: (row["upper"], -row["lower"]))


def ordinal_allowed(case: Case) -> list[Fields]:
    """The intervals that meet the constraints."""
    limits = {name: meant(value) for name, value in case.options["constraints"].items()}
    rows = allowed = case.once(ordinal_rows)
    for column, limit in (("ui_c", limits["C"]), ("ui_acc", limits["Acc"])):
        defined = [(abs(row[column] - limit), row[column]) for row in rows if row[column] == row[column]]
        nearest = min(defined, default=(0, -1))[1]
        allowed = [row for row in allowed if row[column] <= nearest]
    balanced = [row for row in allowed if limits["lower.ratio"] <= row["ui_ratio"] <= limits["upper.ratio"]]
    return balanced or allowed


def ui_ordinal(case: Case) -> Fields:
    rows, chosen = case.once(ordinal_rows), case.once(ordinal_allowed)
    if "All" in case.options["select_max"]:
        chosen = sorted(chosen, key=lambda row: row["loss"])
    else:
        defined = {
            name: [row for row in chosen if row[name] == row[name]]
            for name in (text.lower().replace(".", "_") for text in case.options["select_max"])
        }
        chosen = [max(among, key=lambda row: row[name]) for name, among in defined.items() if among]
    chosen = [rows[position] for position in case.options["chosen"]] if "chosen" in case.options else chosen
    cut, weights, table = cuts.youden(case), case.options["weights"], cuts.threshold_table(case, "data_table")
    fields = table | {
        "data_table.j": table["data_table.sensitivity"] + table["data_table.specificity"] - 1,
        **{f"intervals.{name}": [row[name] for row in rows] for name in ORDINAL_COLUMNS},
        **{f"candidates.{name}": [row[name] for row in chosen] for name in ORDINAL_COLUMNS},
        **{name: chosen[0][name] if chosen else math.nan for name in ("lower", "upper")},
        "direction": cut["direction"],
        "intersection": rows[0]["anchor"],
        "auc": cuts.concordance(*oriented(case)[1:]),
        "youden_threshold": cut["threshold"],
        "youden_j": cut["j"],
        "youden_sp": cut["specificity"],
        "youden_se": cut["sensitivity"],
        "youden_acc": (cut["counts.controls"][0] + cut["counts.cases"][2]) / sum(map(len, classes(case))),
        "youden_loss": weights[0] * (1 - cut["sensitivity"]) + weights[2] * (1 - cut["specificity"]),
    }

    return decided(case, fields, rows[0]["anchor"])
