"""Every interval around the intersection of a short scale, and the best of them."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

import numpy as np

from pybridge.cutpoints.counts import auc, resolve_direction, sign_of, threshold_table, unorient, zone_counts
from pybridge.cutpoints.crossing import main_crossing
from pybridge.cutpoints.ui_ordinal.result import OrdinalInterval
from pybridge.cutpoints.youden.native import youden
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts


def ui_ordinal(
    counts: ScoreCounts,
    *,
    select_max: tuple[str, ...],
    constraints: dict[str, float],
    weights: tuple[float, ...],
    intersection: float | str | None,
    bw: float | str,
    adjust: float | None,
    direction: str = "auto",
) -> OrdinalInterval:
    direction = resolve_direction(counts, direction)
    cut = youden(counts, direction=direction)
    notes: tuple[str, ...] = ()
    if isinstance(intersection, str):
        anchor = cut.threshold
    else:
        point, notes = main_crossing(counts, "ordinal", intersection, bw, adjust)
        anchor = float(np.rint(point))
        if anchor not in counts.scores:
            anchor = cut.threshold
            notes += ("Nobody has the rounded intersection as their score, so the Youden cut takes its place.",)
    oriented = counts.oriented(direction)
    table = _intervals(oriented, int(oriented.scores.searchsorted(anchor * sign_of(direction))), weights, direction)
    table["lower"], table["upper"] = unorient(table["lower"], table["upper"], direction)
    table = _rows(table, np.lexsort((-table["lower"], table["upper"])))  # R's order, which settles ties
    chosen, remarks = _choose(table, constraints, select_max)
    del table["mci_sp+mci_se"]
    lower, upper = (float(table[name][chosen[0]]) if len(chosen) else math.nan for name in ("lower", "upper"))
    zones = Zones.around(lower, upper, direction, anchor)
    return OrdinalInterval(
        lower=lower,
        upper=upper,
        direction=direction,
        counts=zone_counts(counts, zones),
        intersection=anchor,
        auc=auc(counts, direction),
        youden_threshold=cut.threshold,
        youden_j=cut.j,
        youden_sp=cut.specificity,
        youden_se=cut.sensitivity,
        youden_acc=(cut.specificity * counts.n0 + cut.sensitivity * counts.n1) / (counts.n0 + counts.n1),
        youden_loss=weights[0] * (1 - cut.sensitivity) + weights[2] * (1 - cut.specificity),
        data_table=partial(_data_table, counts.without_rows(), direction),
        intervals=table,
        candidates=partial(_rows, table, chosen),
        notes=notes + remarks,
        zones=zones,
    )


def _intervals(counts: ScoreCounts, anchor: int, weights: tuple[float, ...], direction: str) -> dict[str, Array]:
    """The statistics of every interval that holds the anchor, each from a few running sums."""
    controls, cases, n0, n1 = counts.controls, counts.cases, counts.n0, counts.n1
    scores = counts.scores - counts.scores[anchor]
    wins = cases * (2 * controls.cumsum() - controls)
    terms = [controls, cases, wins, scores * controls, scores * cases, np.abs(controls * n1 - cases * n0)]
    running = np.zeros((len(terms), len(scores) + 1))
    np.cumsum(terms, axis=1, out=running[:, 1:])
    last, first = np.divmod(np.arange((len(scores) - anchor) * (anchor + 1)), anchor + 1)
    first, last = anchor - first, anchor + last
    below, through = running.take(first, axis=1), running.take(last + 1, axis=1)
    in0, in1, in_wins, in_sum0, in_sum1, imbalance = through - below
    out0, out1, out_wins, out_sum0, out_sum1, _ = running[:, -1:] - through + below
    tn, fn, fp, tp = below[0], below[1], n0 - through[0], n1 - through[1]
    inner_tn, inner_tp = running[0, anchor] - tn, through[1] - running[1, anchor]
    return {
        "lower": counts.scores[first],
        "upper": counts.scores[last],
        "ui_sp": inner_tn / in0,
        "ui_se": inner_tp / in1,
        "ui_acc": (inner_tn + inner_tp) / (in0 + in1),
        "ui_ratio": in1 * n0 / (in0 * n1),
        "ui_c": _concordance(in_wins - 2 * in1 * tn, in0, in1, in_sum0, in_sum1, direction),
        "ui_n": (in0 + in1).astype(np.int64),
        "mci_sp": tn / out0,
        "mci_se": tp / out1,
        "mci_acc": (tn + tp) / (out0 + out1),
        "mci_c": _concordance(out_wins - 2 * tp * in0, out0, out1, out_sum0, out_sum1, direction),
        "mci_n": (out0 + out1).astype(np.int64),
        "loss": (weights[0] * fn * n0 + weights[1] * imbalance + weights[2] * fp * n1) / (n0 * n1),
        "mci_sp+mci_se": (tn * out1 + tp * out0) / (out0 * out1),
    }


def _concordance(doubled_wins: Array, n0: Array, n1: Array, sum0: Array, sum1: Array, direction: str) -> Array:
    """The AUC of part of the scale, oriented by that part's own means and else upwards, as in R."""
    pairs, against = 2 * n0 * n1, np.greater if direction == "<" else np.greater_equal
    return np.where(against(sum0 * n1, sum1 * n0), pairs - doubled_wins, doubled_wins) / pairs


def _choose(
    table: dict[str, Array], constraints: dict[str, float], select_max: tuple[str, ...]
) -> tuple[Array, tuple[str, ...]]:
    """The rows that are uncertain enough: all by ascending loss, or the best by each criterion."""
    notes = []
    allowed = _up_to_nearest(table["ui_c"], constraints["C"]) & _up_to_nearest(table["ui_acc"], constraints["Acc"])
    balanced = (
        allowed & (table["ui_ratio"] >= constraints["lower.ratio"]) & (table["ui_ratio"] <= constraints["upper.ratio"])
    )
    if balanced.any():
        allowed = balanced
    elif allowed.any():
        notes.append("No interval meets the ratio constraints, so they were set aside.")
    rows = allowed.nonzero()[0]
    if "All" in select_max:
        rows = rows[table["loss"][rows].argsort(kind="stable")]
    else:
        criteria = [table[name.lower().replace(".", "_")][rows] for name in select_max]
        rows = rows[[int(np.nanargmax(values)) for values in criteria if not np.isnan(values).all()]]
    if not len(rows):
        notes.append("No interval meets the constraints.")
    elif table["ui_c"][rows[0]] > constraints["C"] or table["ui_acc"][rows[0]] > constraints["Acc"]:
        notes.append(
            f"The interval misses its constraints, and is only the nearest to them: its AUC is "
            f"{table['ui_c'][rows[0]]:.3f} and its accuracy {table['ui_acc'][rows[0]]:.3f}."
        )
    return rows, tuple(notes)


def _up_to_nearest(values: Array, target: float) -> Array:
    """Which values do not exceed the one nearest to the target. Of two equally near, the lower counts."""
    distances = np.fmin(np.abs(values - target), 9.0)
    return values <= values[distances <= distances.min() + 1e-15].min()


def _rows(table: dict[str, Array], rows: Array) -> dict[str, Array]:
    return {name: values[rows] for name, values in table.items()}


def _data_table(counts: ScoreCounts, direction: str) -> dict[str, Any]:
    table = threshold_table(counts, direction)
    return table | {"j": table["sensitivity"] + table["specificity"] - 1}
