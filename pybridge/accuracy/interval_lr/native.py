"""The people in each band, and what a score there says."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from pybridge.accuracy.interval_lr.result import IntervalLikelihoodRatios
from pybridge.core.intervals import likelihood_ratios, post_test, proportions
from pybridge.inputs.positives import score_name
from pybridge.inputs.tally import ScoreCounts


def interval_lr(
    counts: ScoreCounts,
    *,
    cuts: Sequence[float] | None,
    levels: tuple[str, ...] | None,
    prevalence: float | None,
    interval: str,
    alpha: float,
) -> IntervalLikelihoodRatios:
    starts = counts.scores[1:] if cuts is None else np.array(cuts)
    edges = np.concatenate([[0], counts.scores.searchsorted(starts), [len(counts.scores)]])
    controls, cases = (np.array([x[a:b].sum() for a, b in pairwise(edges)]) for x in (counts.controls, counts.cases))
    ratios = likelihood_ratios(cases, controls, alpha, interval)
    after = (
        proportions(cases, cases + controls, alpha, interval) if prevalence is None else post_test(ratios, prevalence)
    )
    names = [score_name(score, levels) for score in (counts.scores.tolist() if cuts is None else cuts)]
    if cuts is not None:
        names = [f"below {names[0]}", *(f"{a} to below {b}" for a, b in pairwise(names)), f"{names[-1]} or higher"]
    notes = []
    if empty := [name for name, people in zip(names, cases + controls, strict=True) if not people]:
        notes.append(f"Nobody scored in these bands, so they have no estimate: {'; '.join(empty)}.")
    if interval != "auto" and not (cases.all() and controls.all()):
        notes.append('With an empty cell the log method gives no interval; interval="auto" gives one.')
    chances = {f"post_test{'' if end == 'estimate' else f'_{end}'}": x for end, x in after._asdict().items()}
    return IntervalLikelihoodRatios(
        prevalence=counts.n1 / (counts.n0 + counts.n1) if prevalence is None else prevalence,
        table={"band": names, "cases": cases, "controls": controls, **ratios._asdict(), **chances},
        cuts=tuple(starts.tolist()),
        notes=tuple(notes),
    )
