"""`ui.nonpar` in R, and where its search goes wrong."""

from __future__ import annotations

from typing import Any

from pybridge.core.job import Job
from pybridge.cutpoints.differences import DIRECTION, centre_faults
from pybridge.cutpoints.in_r import COUNTED, around, observed, program, rows
from pybridge.cutpoints.oracles import cuts
from pybridge.cutpoints.oracles.cuts import meant
from pybridge.cutpoints.oracles.rule import rule_follows
from pybridge.cutpoints.ui_nonpar import oracle
from pybridge.cutpoints.ui_nonpar.result import NonparametricInterval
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


_DIFFERENCES = (
    DIRECTION,
    *centre_faults(),
    KnownDifference(
        "nonpar-on-the-limit",
        "Misses a limited pair whose sensitivity or specificity equals the target.",
        "Compares in whole numbers.",
        _SEARCH,
        _on_the_limit,
        ".",
    ),
    KnownDifference(
        "nonpar-tie",
        "Rounding decides between equally near matches and equally good pairs, or makes the search fail.",
        "Compares exactly; the widest of the tied pairs wins.",
        _SEARCH,
        lambda case: case.options["select"] == "nearest" and _nonpar_tie(case),
        ".",
    ),
    KnownDifference(
        "nonpar-single-matches",
        "Skips most pairs when every bound has the same number of matches.",
        "Tries every matched pair.",
        _SEARCH,
        _single_matches,
        ".",
    ),
    KnownDifference(
        "nonpar-unequal-targets",
        "Uses the sensitivity target in the search for specificity.",
        "Uses each target in its own search.",
        _SEARCH,
        lambda case: case.options["ui_se"] != case.options["ui_sp"],
        ".",
    ),
    KnownDifference(
        "nonpar-no-solution",
        "Fails when no pair qualifies.",
        "No interval, with the reason.",
        (),
        lambda case: case.once(oracle.ui_nonpar)["n_pairs"] == 0,
        "subscript|numbers of columns",
    ),
    KnownDifference(
        "nonpar-no-overlap",
        "Calls every score uncertain when the groups do not overlap, against its own help page.",
        "Finds no interval, and cuts between the groups.",
        _SEARCH,
        lambda case: cuts.oriented(case)[1][-1] < cuts.oriented(case)[2][0],
        ".",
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
