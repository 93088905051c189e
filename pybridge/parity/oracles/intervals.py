"""Oracles for the interval searches, by fractions and brute force."""

from __future__ import annotations

import math
from fractions import Fraction
from itertools import accumulate, groupby
from typing import Any

import numpy as np

from pybridge.parity.case import Case
from pybridge.parity.oracles import cuts
from pybridge.parity.oracles.cuts import Fields, bounds, meant, oriented, ratio
from pybridge.parity.oracles.density import centre
from pybridge.results.intervals import ORDINAL_COLUMNS
from pybridge.results.zones import DECISIONS


def _rpv_shares(case: Case) -> dict[int, tuple[Fraction, Fraction]]:
    """Per score, the shares of the controls and of the cases in its window."""
    scores = case.tallies[0] | case.tallies[1]
    low, high, half = int(min(scores)), int(max(scores)), int((case.r or case.ours)["roll_length"][0]) // 2
    shares = {}
    for score in range(low, high + 1):
        middle = min(max(score, low + half), high - half)
        window = range(middle - half, middle + half + 1) if case.options["extend"] or middle == score else ()
        d0, d1 = (
            Fraction(sum(tally[s] for s in window), len(x)) for tally, x in zip(case.tallies, case.classes, strict=True)
        )
        shares[score] = d0, d1
    return shares


def _pretest(case: Case) -> Fraction:
    given = case.options["pretest_prob"]
    return meant(given) if given else Fraction(len(case.classes[1]), sum(map(len, case.classes)))


def rpv_weights(case: Case) -> dict[int, tuple[Fraction, Fraction]]:
    """Per score, the weight of the evidence against the disease and for it."""
    prevalence = Fraction(len(case.classes[1]), sum(map(len, case.classes)))
    priors = {"posttest.probability": _pretest(case), "predictive.value": prevalence}
    prior = priors.get(case.options["decision_use"], Fraction(1, 2))
    return {score: ((1 - prior) * d0, prior * d1) for score, (d0, d1) in case.once(_rpv_shares).items()}


def _rpv_decision(case: Case, score: int) -> str | None:
    if case.options["preselected_thresholds"]:
        first, second = case.options["preselected_thresholds"]
        ascending = first < second if first != second else case.once(cuts.direction) == "<"
        if min(first, second) <= score <= max(first, second):
            return "uncertain"
        return "positive" if (score > first) == ascending else "negative"
    (against, for_), odds = case.once(rpv_weights)[score], meant(case.options["decision_odds"])
    if for_ > odds * against:
        return "positive"
    if against > odds * for_ or odds < 1:
        return "negative"
    return "uncertain" if for_ or against else None


def rpv(case: Case) -> Fields:
    decisions = {score: _rpv_decision(case, score) for score in case.once(rpv_weights)}
    runs = [(name, list(scores)) for name, scores in groupby(decisions, decisions.get) if name]
    runs.sort(key=lambda run: DECISIONS.index(run[0]))
    uncertain = [scores for name, scores in runs if name == "uncertain"]
    controls, cases = (
        np.array([sum(n for score, n in tally.items() if decisions[int(score)] == name) for name in DECISIONS])
        for tally in case.tallies
    )
    names: list[Any] = list(decisions.values())
    forward: list[Any] = list(accumulate(names, lambda last, name: name or last))
    backward: list[Any] = list(accumulate(names[::-1], lambda last, name: name or last))[::-1]
    labels = [a if a and a == b else "uncertain" for a, b in zip(forward, backward, strict=True)]
    n0, n1 = (tally.total() for tally in case.tallies)
    shares, prior = case.once(_rpv_shares).values(), _pretest(case)
    return {
        "lower": uncertain[0][0] if len(uncertain) == 1 else math.nan,
        "upper": uncertain[0][-1] if len(uncertain) == 1 else math.nan,
        "direction": ">" if DECISIONS.index(labels[0]) > DECISIONS.index(labels[-1]) else "<",
        "counts.controls": controls,
        "counts.cases": cases,
        "values.decision": labels,
        "values.ilr": [ratio(d1, d0) for d0, d1 in shares],
        "values.posttest_odds": [ratio(prior * d1, (1 - prior) * d0) for d0, d1 in shares],
        "values.posttest_prob": [ratio(prior * d1, prior * d1 + (1 - prior) * d0) for d0, d1 in shares],
        "ranges.decision": [name for name, _ in runs],
        "ranges.lower": [scores[0] for _, scores in runs],
        "ranges.upper": [scores[-1] for _, scores in runs],
        "summary.n": controls + cases,
        "summary.share": (controls + cases) / (n0 + n1),
        "summary.correct": [controls[0], math.nan, cases[2]] / (controls + cases),
        "summary.share_of_controls": controls / n0,
        "summary.share_of_cases": cases / n1,
        "summary.odds": [ratio(controls[0], cases[0]), ratio(cases[1], controls[1]), ratio(cases[2], controls[2])],
    }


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
    if controls[-1] >= cases[0] and case.options["select"] == "limited":
        for j in reversed(range(len(highs))):
            shares = tp[j] / (tp[j] + fn), tn / (tn + fp[j])
            pairs += [(i, j) for i in np.flatnonzero((shares[0] <= float(se)) & (shares[1] <= float(sp)))]
            if pairs and case.options["return_first"]:
                break
    elif controls[-1] >= cases[0]:
        matched = {(i, j) for i, js in enumerate(nonpar_matches(tn, fp, case.options["ui_sp"])) for j in js}
        matched |= {(i, j) for j, lows_ in enumerate(nonpar_matches(tp, fn, case.options["ui_se"])) for i in lows_}
        i, j = np.array(list(matched), dtype=int).reshape(-1, 2).T
        rough = np.abs(tp[j] / (tp[j] + fn[i]) - float(se)) + np.abs(tn[i] / (tn[i] + fp[j]) - float(sp))
        close = rough <= np.fmin.reduce(rough, initial=np.inf) + 1e-9
        misses = {
            p: abs(row(*p)["ui_se"] - se) + abs(row(*p)["ui_sp"] - sp) for p in zip(i[close], j[close], strict=True)
        }
        least = min(misses.values(), default=0)
        pairs = sorted((p for p, miss in misses.items() if miss == least), key=lambda p: (-p[1], p[0]))
    rows = [row(*pair) for pair in (pairs[:1] if case.options["return_first"] else pairs)]
    names = ("lower", "upper", "fn", "tp", "tn", "fp", "ui_se", "ui_sp")
    return (
        {name: rows[0][name] if rows else math.nan for name in names}
        | {f"candidates.{name}": [entry[name] for entry in rows] for name in names}
        | {"n_pairs": len(pairs), "intersection": case.once(centre), "direction": case.once(cuts.direction)}
    )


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
    c0, c1 = (np.array([tally[sign * score] for score in scores]) for tally in case.tallies)
    n0, n1, weights = len(controls), len(cases), [meant(weight) for weight in case.options["weights"]]
    wins = np.outer(c1, c0) * (1 + np.sign(np.subtract.outer(scores, scores))).astype(int)

    def part(where: Any, cut: float) -> tuple[Any, ...]:
        m0, m1 = int(c0[where].sum()), int(c1[where].sum())
        tn, tp = c0[where & (scores < cut)].sum(), c1[where & (scores >= cut)].sum()
        area, lead = _share(where @ wins @ where, 2 * m0 * m1), (scores * (c1 * m0 - c0 * m1))[where].sum()
        return (_share(tn, m0), _share(tp, m1), _share(tn + tp, m0 + m1), area if lead >= 0 else 1 - area, m0, m1, lead)

    rows = []
    for high in scores[scores >= anchor]:
        for low in scores[scores <= anchor][::-1]:
            within = (scores >= low) & (scores <= high)
            *inner, in0, in1, inner_lead = part(within, anchor)
            *outer, out0, out1, outer_lead = part(~within, anchor)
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
                | {
                    "equal_means": (inner_lead == 0 and inner[3] != 0.5 and in0 * in1 > 0)
                    or (outer_lead == 0 and outer[3] != 0.5 and out0 * out1 > 0)
                }
            )
    return rows


def ordinal_allowed(case: Case) -> list[Fields]:
    """The intervals that meet the constraints, by ascending loss."""
    limits = {name: meant(value) for name, value in case.options["constraints"].items()}
    rows = allowed = case.once(ordinal_rows)
    for column, limit in (("ui_c", limits["C"]), ("ui_acc", limits["Acc"])):
        defined = [(abs(row[column] - limit), row[column]) for row in rows if row[column] == row[column]]
        nearest = min(defined, default=(0, -1))[1]
        allowed = [row for row in allowed if row[column] <= nearest]
    balanced = [row for row in allowed if limits["lower.ratio"] <= row["ui_ratio"] <= limits["upper.ratio"]]
    return sorted(balanced or allowed, key=lambda row: row["loss"])


def ui_ordinal(case: Case) -> Fields:
    rows, chosen = case.once(ordinal_rows), case.once(ordinal_allowed)
    if "All" not in case.options["select_max"]:
        defined = {
            name: [row for row in chosen if row[name] == row[name]]
            for name in (text.lower().replace(".", "_") for text in case.options["select_max"])
        }
        chosen = [max(among, key=lambda row: row[name]) for name, among in defined.items() if among]
    listed = sorted(rows, key=lambda row: (row["upper"], -row["lower"]))
    cut, weights, table = cuts.youden(case), case.options["weights"], cuts.threshold_table(case, "data_table")
    return table | {
        "data_table.j": table["data_table.sensitivity"] + table["data_table.specificity"] - 1,
        **{f"intervals.{name}": [row[name] for row in listed] for name in ORDINAL_COLUMNS},
        **{f"candidates.{name}": [row[name] for row in chosen] for name in ORDINAL_COLUMNS},
        **{name: chosen[0][name] if chosen else math.nan for name in ("lower", "upper")},
        "direction": cut["direction"],
        "intersection": rows[0]["anchor"],
        "auc": cuts.concordance(*oriented(case)[1:]),
        "youden_threshold": cut["threshold"],
        "youden_j": cut["j"],
        "youden_sp": cut["specificity"],
        "youden_se": cut["sensitivity"],
        "youden_acc": (cut["counts.controls"][0] + cut["counts.cases"][2]) / sum(map(len, case.classes)),
        "youden_loss": weights[0] * (1 - cut["sensitivity"]) + weights[2] * (1 - cut["specificity"]),
    }
