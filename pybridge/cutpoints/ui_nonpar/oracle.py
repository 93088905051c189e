"""The search by brute force, in fractions."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

import numpy as np

from pybridge.cutpoints.oracles import cuts
from pybridge.cutpoints.oracles.crossings import centre
from pybridge.cutpoints.oracles.cuts import bounds, meant, oriented
from pybridge.cutpoints.oracles.rule import decided
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Fields


def nonpar_sides(case: Case) -> tuple[Any, Any]:
    """Each lower bound with its TN and FN, and each upper bound with its FP and TP, as object arrays."""
    sign, controls, cases = oriented(case)
    point, scores = sign * case.once(centre), np.union1d(controls, cases)
    lows, highs = scores[scores < point], scores[scores >= point]
    below = [x.searchsorted(point) - x.searchsorted(lows) for x in (controls, cases)]
    above = [x.searchsorted(highs, "right") - x.searchsorted(point) for x in (controls, cases)]
    return (lows, *below), (highs, *above)


def nonpar_matches(counts: Any, others: Any, target: float) -> list[Any]:
    """For each count, the positions of the other counts that come nearest to it at the target's odds."""
    odds = meant(target) / (1 - meant(target))
    gaps = (np.abs(others * float(odds.numerator) - count * float(odds.denominator)) for count in counts)
    return [np.flatnonzero(gap == gap.min(initial=np.inf)) for gap in gaps]


def ui_nonpar(case: Case) -> Fields:
    sign, controls, cases = oriented(case)
    (lows, tn, fn), (highs, fp, tp) = case.once(nonpar_sides)
    se, sp = meant(case.options["ui_se"]), meant(case.options["ui_sp"])

    def row(i: int, j: int) -> Fields:
        cells = {"fn": int(fn[i]), "tp": int(tp[j]), "tn": int(tn[i]), "fp": int(fp[j])}
        shares = {
            "ui_se": Fraction(cells["tp"], cells["tp"] + cells["fn"]),
            "ui_sp": Fraction(cells["tn"], cells["tn"] + cells["fp"]),
        }
        return bounds(sign, lows[i], highs[j]) | cells | shares

    pairs: list[tuple[Any, Any]] = []
    if "pairs" in case.options:
        pairs = case.options["pairs"]
    elif controls[-1] >= cases[0] and case.options["select"] == "limited":
        for j in reversed(range(len(highs))):
            shares = tp[j] / (tp[j] + fn), tn / (tn + fp[j])
            pairs += [(i, j) for i in np.flatnonzero((shares[0] <= float(se)) & (shares[1] <= float(sp)))]
            if pairs and case.options["return_first"]:
                break
    elif controls[-1] >= cases[0]:
        matched = {(i, j) for i, js in enumerate(nonpar_matches(tn, fp, case.options["ui_sp"])) for j in js}
        matched |= {(i, j) for j, lows_ in enumerate(nonpar_matches(tp, fn, case.options["ui_se"])) for i in lows_}
        a, b = np.array(list(matched), dtype=int).reshape(-1, 2).T
        rough = np.abs(tp[b] / (tp[b] + fn[a]) - float(se)) + np.abs(tn[a] / (tn[a] + fp[b]) - float(sp))
        close = rough <= np.fmin.reduce(rough, initial=np.inf) + 1e-9
        misses = {
            p: abs(row(*p)["ui_se"] - se) + abs(row(*p)["ui_sp"] - sp) for p in zip(a[close], b[close], strict=True)
        }
        least = min(misses.values(), default=0)
        pairs = sorted((p for p, miss in misses.items() if miss == least), key=lambda p: (-p[1], p[0]))
    rows = [row(*pair) for pair in (pairs[:1] if case.options["return_first"] else pairs)]
    names = ("lower", "upper", "fn", "tp", "tn", "fp", "ui_se", "ui_sp")
    apart = (
        "pairs" not in case.options
        and controls[-1] < cases[0]
        and not controls[-1] < sign * case.once(centre) <= cases[0]
    )
    fields = (
        {name: rows[0][name] if rows else math.nan for name in names}
        | {f"candidates.{name}": [entry[name] for entry in rows] for name in names}
        | {"n_pairs": len(pairs), "intersection": case.once(centre), "direction": case.once(cuts.direction)}
    )

    return decided(case, fields, sign * cases[0] if apart else case.once(centre))
