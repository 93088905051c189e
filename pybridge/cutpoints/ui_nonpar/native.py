"""Landsheer's non-parametric search for the uncertain interval, in n log n time."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from pybridge.cutpoints import exact
from pybridge.cutpoints.counts import resolve_direction, towards_cases, zone_counts
from pybridge.cutpoints.crossing import main_crossing
from pybridge.cutpoints.ui_nonpar.result import NonparametricInterval
from pybridge.cutpoints.zones import Zones
from pybridge.errors import InputError
from pybridge.inputs.blocks import blocks
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts
from pybridge.limits import MAX_CANDIDATES

_NOTABLE_MISS = 0.05


class Sides(NamedTuple):
    """Running counts outwards from the intersection: down to each lower bound, and up to each upper one."""

    tn: Array
    fn: Array
    tp: Array
    fp: Array


def ui_nonpar(
    counts: ScoreCounts,
    *,
    ui_se: float,
    ui_sp: float,
    intersection: float | None,
    return_first: bool,
    select: str,
    direction: str,
) -> NonparametricInterval:
    direction = resolve_direction(counts, direction)
    point, notes = main_crossing(counts, "kernel", intersection)
    order = towards_cases(direction)
    scores, controls, cases = counts.scores[order], counts.controls[order], counts.cases[order]
    split = int(np.count_nonzero(counts.scores < point if direction == "<" else counts.scores > point))
    sides = Sides(
        tn=controls[:split][::-1].cumsum(),
        fn=cases[:split][::-1].cumsum(),
        tp=cases[split:].cumsum(),
        fp=controls[split:].cumsum(),
    )
    low = high = np.zeros(0, np.intp)
    centre, first_case = point, int((cases > 0).argmax())
    if not controls[first_case:].any():
        notes += ("The groups do not overlap, so there is no uncertain interval: the rule cuts between them.",)
        if split != first_case:
            centre = float(scores[first_case])
    else:
        if 0 < split < len(scores):
            search = _nearest if select == "nearest" else _limited
            low, high = search(sides, ui_se, ui_sp, return_first)
        if not len(low):
            notes += ("No interval around the intersection meets the targets.",)

    lower, upper = (scores[split - 1 - low], scores[split + high])[order]
    tn, fn, tp, fp = sides.tn[low], sides.fn[low], sides.tp[high], sides.fp[high]
    candidates = {"lower": lower, "upper": upper, "fn": fn, "tp": tp, "tn": tn, "fp": fp}
    candidates |= {"ui_se": tp / (tp + fn), "ui_sp": tn / (tn + fp)}
    best = {name: float(values[0]) if len(low) else math.nan for name, values in candidates.items()}
    if max(abs(best["ui_se"] - ui_se), abs(best["ui_sp"] - ui_sp)) > _NOTABLE_MISS:
        notes += (
            f"The interval misses its targets: sensitivity inside is {best['ui_se']:.3f} for {ui_se:g}, "
            f"and specificity {best['ui_sp']:.3f} for {ui_sp:g}.",
        )
    zones = Zones.around(best["lower"], best["upper"], direction, centre)
    return NonparametricInterval(
        direction=direction,
        counts=zone_counts(counts, zones),
        intersection=point,
        candidates=candidates,
        notes=notes,
        zones=zones,
        **best,  # type: ignore[arg-type]
    )


def _limited(sides: Sides, ui_se: float, ui_sp: float, first_only: bool) -> tuple[Array, Array]:
    """The pairs at or below both targets, widest first. Each upper bound admits one run of lower bounds."""
    (se_for, se_against), (sp_for, sp_against) = exact.odds(ui_se), exact.odds(ui_sp)
    largest = max(int(side[-1]) for side in sides) * max(se_for, sp_for)
    tn, fn, tp, fp = (exact.widen(side, largest) for side in sides)
    stop = (tn * sp_against).searchsorted(fp * sp_for, "right")
    start = (fn * se_for).searchsorted(np.maximum(tp * se_against, 1))
    high = np.flatnonzero((stop > start) & (sides.fp > 0))[::-1]
    if first_only:
        return stop[high[:1]] - 1, high[:1]
    lengths = (stop - start)[high]
    if lengths.sum() > MAX_CANDIDATES:
        raise InputError(
            f"{lengths.sum():,} candidates are over the limit of {MAX_CANDIDATES:,}. Use return_first=True."
        )
    within = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    return np.repeat(stop[high] - 1, lengths) - within, np.repeat(high, lengths)


def _nearest(sides: Sides, ui_se: float, ui_sp: float, first_only: bool) -> tuple[Array, Array]:
    """The matched pairs that come nearest to both targets, widest first."""
    tn, fn, tp, fp = sides
    low_a, high_a = _best_matches(tn, fn, fp, tp, ui_sp, ui_se)
    high_b, low_b = _best_matches(tp, fp, fn, tn, ui_se, ui_sp)
    low, high = np.concatenate([low_a, low_b]), np.concatenate([high_a, high_b])
    misses = _misses(tn[low], fn[low], fp[high], tp[high], ui_sp, ui_se)
    close = misses <= misses.min(initial=np.inf) + 1e-14
    keys = np.unique(high[close] * len(tn) + low[close])[::-1]
    high, low = np.divmod(keys, len(tn))
    if len(keys) > 1:
        best = _exactly_least(np.array([tp[high], fn[low], tn[low], fp[high]]), ui_se, ui_sp)
        low, high = low[best], high[best]
    return (low[:1], high[:1]) if first_only else (low, high)


def _exactly_least(cells: Array, ui_se: float, ui_sp: float) -> Array:
    """Which of the shortlisted pairs miss least, in fractions, computed once per distinct pair of ratios."""
    cells[:2] //= np.gcd(cells[0], cells[1])
    cells[2:] //= np.gcd(cells[2], cells[3])
    pairs = list(zip(*cells.tolist(), strict=True))
    se, sp = Fraction(*exact.fraction(ui_se)), Fraction(*exact.fraction(ui_sp))
    misses = {
        (tp, fn, tn, fp): abs(Fraction(tp, tp + fn) - se) + abs(Fraction(tn, tn + fp) - sp)
        for tp, fn, tn, fp in set(pairs)
    }
    least = min(misses.values())
    winners = {pair for pair, miss in misses.items() if miss == least}
    return np.array([pair in winners for pair in pairs])


def _misses(right: Array, wrong: Array, far_wrong: Array, far_right: Array, target: float, far_target: float) -> Array:
    misses = np.abs(right / (right + far_wrong) - target) + np.abs(far_right / (far_right + wrong) - far_target)
    return np.fmin(misses, 9.0)


def _best_matches(
    right: Array, wrong: Array, far_wrong: Array, far_right: Array, target: float, far_target: float
) -> tuple[Array, Array]:
    """Match each bound on one side with bounds on the far side, and keep the pairs that miss least.

    A match brings `far_wrong` times the target's odds nearest to `right`. The far bounds that do so form at
    most two runs, and within a run only the two next to the other target can be best.
    """
    for_, against = exact.odds(target)
    far_for, far_against = exact.odds(far_target)
    largest = int(max(right[-1], far_wrong[-1], 1)) * for_ * 2
    edges = np.flatnonzero(np.concatenate([[True], far_wrong[1:] != far_wrong[:-1], [True]]))  # of the runs
    midpoints = exact.widen(far_wrong.take(edges[1:-1]), largest)
    midpoints += far_wrong.take(edges[:-2])
    midpoints *= for_
    kept_near, kept_far, least = [], [], 8.0
    for block in blocks(len(right)):
        near = np.arange(block.start, block.stop)
        wanted = exact.widen(right[near], largest) * (2 * against)
        run = midpoints.searchsorted(wanted)
        if len(midpoints):
            tied = np.flatnonzero(midpoints.take(run, mode="clip") == wanted)
            near, run = np.append(near, near[tied]), np.append(run, run[tied] + 1)
        first, last = edges.take(run), edges.take(run + 1) - 1
        # The whole run shares this part of the miss, which rules most bounds out before the second search.
        own = right.take(near)
        hopeful = np.flatnonzero(np.abs(own / (own + far_wrong.take(first)) - target) <= least + 1e-14)
        near, first, last = near[hopeful], first[hopeful], last[hopeful]
        errors = wrong.take(near)
        above = far_right.searchsorted(np.ceil(errors * (far_for / far_against)).clip(max=2**62).astype(np.int64))
        above[errors == 0] = len(far_right)  # without errors the whole run ties, and its widest bound wins
        far = np.minimum(np.maximum([above - 1, above], first), last)
        misses = _misses(right.take(near), errors, far_wrong.take(first), far_right.take(far), target, far_target)
        least = min(least, misses.min(initial=least))
        option, pair = (misses <= least + 1e-14).nonzero()
        kept_near.append(near[pair])
        kept_far.append(far[option, pair])
    return np.concatenate(kept_near), np.concatenate(kept_far)
