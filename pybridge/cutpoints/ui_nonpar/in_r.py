"""`ui.nonpar` in R, and where its search goes wrong."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.core.job import Job
from pybridge.cutpoints.differences import DIRECTION, centre_faults
from pybridge.cutpoints.in_r import COUNTED, around, observed, program, rows
from pybridge.cutpoints.oracles import cuts
from pybridge.cutpoints.oracles.cuts import meant
from pybridge.cutpoints.oracles.rule import rule_follows
from pybridge.cutpoints.oracles.sample import classes
from pybridge.cutpoints.ui_nonpar import oracle
from pybridge.cutpoints.ui_nonpar.result import NonparametricInterval
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.given import check_matrix
from pybridge.parity.known import KnownDifference


def _arguments(job: Job[Any]) -> Fields:
    check_matrix("ui.nonpar", len(job.data.scores) ** 2 // 4)
    return rows(job)


_SEARCH = ("lower", "upper", "fn", "tp", "tn", "fp", "ui_se", "ui_sp", "candidates.*", "counts.*")


def _single_matches(case: Case) -> bool:
    (_, tn, fn), (_, fp, tp) = case.once(oracle.nonpar_sides)
    if case.options["select"] != "nearest" or not case.once(oracle.ui_nonpar)["n_pairs"]:
        return False
    searches = [(tn, fp, case.options["ui_sp"]), (tp, fn, case.options["ui_se"])]
    return any(len({len(match) for match in oracle.nonpar_matches(*search)}) == 1 for search in searches)


def _on_the_limit(case: Case) -> bool:
    """Whether a limited interval has a sensitivity or a specificity of exactly its target."""
    right = case.once(oracle.ui_nonpar)
    return case.options["select"] == "limited" and any(
        meant(case.options[name]) in right[f"candidates.{name}"] for name in ("ui_se", "ui_sp")
    )


def _nonpar_tie(case: Case) -> bool:
    """Whether the search meets two equally near matches, or two equally good pairs."""
    if case.once(oracle.ui_nonpar)["n_pairs"] > 1:
        return True
    (_, tn, fn), (_, fp, tp) = case.once(oracle.nonpar_sides)
    for counts, others, target in ((tn, fp, case.options["ui_sp"]), (tp, fn, case.options["ui_se"])):
        if any(len(set(others[match])) > 1 for match in oracle.nonpar_matches(counts, others, target)):
            return True
    return False


def _as_r_searches(case: Case) -> Fields:
    """The pairs that the search ends with when it runs in floating point, and has the faults below."""
    (_, tn, fn), (_, fp, tp) = case.once(oracle.nonpar_sides)
    se, sp, limited = case.options["ui_se"], case.options["ui_sp"], case.options["select"] == "limited"

    def matched(counts: Array, others: Array) -> set[tuple[int, int]]:
        """`counts` run outwards from the intersection."""
        gaps = [np.abs(others - count).min(initial=np.inf) for count in counts]
        found = [
            np.flatnonzero(count <= others if limited else np.isin(others, [count - gap, count + gap]))
            for count, gap in zip(counts, gaps, strict=True)
        ]
        single = max(map(len, found), default=0) < 2  # then all the matches go to the innermost bound
        return {(0 if single else i, j) for i, own in enumerate(found) for j in own.tolist()}

    last = len(tn) - 1  # the oracle's lower bounds ascend
    pairs = {(last - i, j) for i, j in matched(tn[::-1], fp * (se / (1 - se)))}
    pairs |= {(i, j) for j, i in matched(tp, fn * sp / (1 - sp) if limited else fn * (se / (1 - se)))}
    i, j = np.array(sorted(pairs, key=lambda pair: (-pair[1], pair[0])), dtype=int).reshape(-1, 2).T
    found_se, found_sp = tp[j] / (tp[j] + fn[i]), tn[i] / (fp[j] + tn[i])
    misses = np.abs(found_se - se) + np.abs(found_sp - sp)
    kept = (found_se <= se) & (found_sp <= sp) if limited else misses == np.fmin.reduce(misses, initial=np.inf)
    return {"pairs": list(zip(i[kept], j[kept], strict=True))}


_DIFFERENCES = (
    DIRECTION,
    *centre_faults("subscript out of bounds"),
    KnownDifference(
        "nonpar-on-the-limit",
        "Misses a limited pair whose sensitivity or specificity equals the target.",
        "Compares in whole numbers.",
        _SEARCH,
        _on_the_limit,
        assumes=_as_r_searches,
    ),
    KnownDifference(
        "nonpar-tie",
        "Rounding decides between equally near matches and equally good pairs, or makes the search fail.",
        "Compares exactly; the widest of the tied pairs wins.",
        _SEARCH,
        lambda case: case.options["select"] == "nearest" and _nonpar_tie(case),
        assumes=_as_r_searches,
    ),
    KnownDifference(
        "nonpar-single-matches",
        "Skips most pairs when every bound has the same number of matches.",
        "Tries every matched pair.",
        _SEARCH,
        _single_matches,
        "numbers of columns of arguments do not match|undefined columns selected",
        _as_r_searches,
    ),
    KnownDifference(
        "nonpar-unequal-targets",
        "Uses the sensitivity target in the search for specificity.",
        "Uses each target in its own search.",
        _SEARCH,
        lambda case: case.options["ui_se"] != case.options["ui_sp"],
        "numbers of columns of arguments do not match",
        _as_r_searches,
    ),
    KnownDifference(
        "nonpar-near-duplicates",
        "Fails when two different scores have the same first 15 digits.",
        "Keeps them apart.",
        (),
        lambda case: len({f"{score:.15g}" for score in np.union1d(*classes(case))}) < len(np.union1d(*classes(case))),
        "subscript out of bounds",
    ),
    KnownDifference(
        "nonpar-no-solution",
        "Fails when no pair qualifies.",
        "No interval, with the reason.",
        (),
        lambda case: case.once(oracle.ui_nonpar)["n_pairs"] == 0,
        "subscript out of bounds|invalid subscript type 'list'|numbers of columns of arguments do not match",
    ),
    KnownDifference(
        "nonpar-no-overlap",
        "Calls every score uncertain when the groups do not overlap, against its own help page.",
        "Finds no interval, and cuts between the groups.",
        _SEARCH,
        lambda case: cuts.oriented(case)[1][-1] < cuts.oriented(case)[2][0],
        assumes=_as_r_searches,
        deliberate=True,
    ),
)
COUNTERPART = Counterpart(
    program(__file__, "ui_nonpar.R"),
    NonparametricInterval,
    _arguments,
    around,
    _DIFFERENCES,
    oracle.ui_nonpar,
    observed,
    rule_follows=rule_follows,
    sources=COUNTED,
)
