"""Where UncertainInterval's searches among intervals go wrong."""

from __future__ import annotations

from pybridge.parity.case import Case
from pybridge.parity.known import KnownDifference
from pybridge.parity.known_cuts import tied_youden
from pybridge.parity.oracles import cuts, intervals
from pybridge.parity.oracles.cuts import meant

_SEARCH = ("lower", "upper", "fn", "tp", "tn", "fp", "ui_se", "ui_sp", "candidates.*")


_CHOICE = ("lower", "upper", "candidates.*")


def _single_matches(case: Case) -> bool:
    (_, tn, fn), (_, fp, tp) = case.once(intervals.nonpar_sides)
    if case.options["select"] != "nearest" or not case.once(intervals.ui_nonpar)["n_pairs"]:
        return False
    searches = [(tn, fp, case.options["ui_sp"]), (tp, fn, case.options["ui_se"])]
    return any(len({len(match) for match in intervals.nonpar_matches(*search)}) == 1 for search in searches)


def _on_the_limit(case: Case) -> bool:
    """Whether a limited interval has a sensitivity or a specificity of exactly its target."""
    right = case.once(intervals.ui_nonpar)
    return case.options["select"] == "limited" and any(
        meant(case.options[name]) in right[f"candidates.{name}"] for name in ("ui_se", "ui_sp")
    )


def _nonpar_tie(case: Case) -> bool:
    """Whether the search meets two equally near matches, or two equally good pairs."""
    if case.once(intervals.ui_nonpar)["n_pairs"] > 1:
        return True
    (_, tn, fn), (_, fp, tp) = case.once(intervals.nonpar_sides)
    for counts, others, target in ((tn, fp, case.options["ui_sp"]), (tp, fn, case.options["ui_se"])):
        if any(len(set(others[match])) > 1 for match in intervals.nonpar_matches(counts, others, target)):
            return True
    return False


def _ordinal_tie(case: Case) -> bool:
    """Whether the choice among intervals meets a tie in a criterion, or a value on a constraint."""
    allowed, limits = case.once(intervals.ordinal_allowed), case.options["constraints"]
    criteria = {name.lower().replace(".", "_") for name in case.options["select_max"]} - {"all"}
    rows = case.once(intervals.ordinal_rows)
    for column, limit in (("ui_c", limits["C"]), ("ui_acc", limits["Acc"])):
        distances = sorted(abs(row[column] - meant(limit)) for row in rows if row[column] == row[column])
        if len(distances) > 1 and distances[0] == distances[1]:
            return True
    return any(row["ui_ratio"] in (meant(limits["lower.ratio"]), meant(limits["upper.ratio"])) for row in rows) or any(
        len({row[name] for row in allowed}) < len(allowed) for name in {"loss", *criteria}
    )


DIFFERENCES = (
    KnownDifference(
        "nonpar-on-the-limit",
        ("ui_nonpar",),
        "Misses a limited pair whose sensitivity or specificity equals the target.",
        "Compares in whole numbers.",
        _SEARCH,
        _on_the_limit,
        ".",
    ),
    KnownDifference(
        "nonpar-tie",
        ("ui_nonpar",),
        "Rounding decides between equally near matches and equally good pairs, or makes the search fail.",
        "Compares exactly; the widest of the tied pairs wins.",
        _SEARCH,
        lambda case: case.options["select"] == "nearest" and _nonpar_tie(case),
        ".",
    ),
    KnownDifference(
        "nonpar-single-matches",
        ("ui_nonpar",),
        "Skips most pairs when every bound has the same number of matches.",
        "Tries every matched pair.",
        _SEARCH,
        _single_matches,
        ".",
    ),
    KnownDifference(
        "nonpar-unequal-targets",
        ("ui_nonpar",),
        "Uses the sensitivity target in the search for specificity.",
        "Uses each target in its own search.",
        _SEARCH,
        lambda case: case.options["ui_se"] != case.options["ui_sp"],
        ".",
    ),
    KnownDifference(
        "nonpar-no-solution",
        ("ui_nonpar",),
        "Fails when no pair qualifies.",
        "No interval, with the reason.",
        (),
        lambda case: case.once(intervals.ui_nonpar)["n_pairs"] == 0,
        "subscript|numbers of columns",
    ),
    KnownDifference(
        "nonpar-no-overlap",
        ("ui_nonpar",),
        "Calls every score uncertain when the groups do not overlap, against its own help page.",
        "Finds no interval, and cuts between the groups.",
        _SEARCH,
        lambda case: cuts.oriented(case)[1][-1] < cuts.oriented(case)[2][0],
        ".",
    ),
    KnownDifference(
        "ordinal-weights",
        ("ui_ordinal",),
        "Swaps the two error weights, in the Youden loss or in the intervals' loss by direction.",
        "Weighs false negatives first, as documented, in both directions.",
        ("youden_loss", "intervals.loss", *_CHOICE),
        lambda case: case.options["weights"][0] != case.options["weights"][2],
    ),
    KnownDifference(
        "ordinal-youden-tie",
        ("ui_ordinal",),
        "Rounding decides between equally good Youden cuts.",
        "Takes the most sensitive.",
        ("youden_*",),
        tied_youden,
    ),
    KnownDifference(
        "ordinal-youden-centre",
        ("ui_ordinal",),
        'With intersection="Youden", builds its intervals around that cut.',
        "Builds them around the most sensitive.",
        ("intersection", "intervals.*", *_CHOICE),
        lambda case: case.options["intersection"] == "Youden" and tied_youden(case),
        ".",
    ),
    KnownDifference(
        "ordinal-tie",
        ("ui_ordinal",),
        "Rounding and the scale's direction decide between tied intervals, and for one on a constraint.",
        "Compares exactly, and breaks ties alike in both directions.",
        _CHOICE,
        _ordinal_tie,
    ),
    KnownDifference(
        "ordinal-equal-means",
        ("ui_ordinal",),
        "Where an interval's class means are equal, orients its AUC upwards whatever the test's direction.",
        "Orients it as the test.",
        ("intervals.ui_c", "intervals.mci_c", *_CHOICE),
        lambda case: any(row["equal_means"] for row in case.once(intervals.ordinal_rows)),
    ),
    KnownDifference(
        "ordinal-one-class",
        ("ui_ordinal",),
        "Fails when an interval, or the rest of the scale, holds one class only.",
        "That AUC is NaN, and an interval without one is no candidate.",
        (),
        lambda case: any(
            row[f"{part}_n"] and row[f"{part}_c"] != row[f"{part}_c"]
            for row in case.once(intervals.ordinal_rows)
            for part in ("ui", "mci")
        ),
        "missing value|invalid 'row.names'",
    ),
    KnownDifference(
        "ordinal-no-candidate",
        ("ui_ordinal",),
        "Fails when no interval qualifies under a selection criterion.",
        "No interval, with the reason.",
        (),
        lambda case: len(case.once(intervals.ui_ordinal)["candidates.lower"]) < len(case.options["select_max"]),
        "invalid 'row.names'",
    ),
    KnownDifference(
        "ordinal-intersection-at-the-end",
        ("ui_ordinal",),
        "Fails when the intersection is the last score on the controls' side.",
        "Lists the intervals that start there.",
        (),
        lambda case: case.once(intervals.ordinal_anchor) * cuts.oriented(case)[0] == cuts.thresholds(case)[0][0],
        "missing value",
    ),
    KnownDifference(
        "ordinal-unobserved-intersection",
        ("ui_ordinal",),
        "Fails when nobody has the rounded intersection as their score.",
        "Builds the intervals around the Youden cut.",
        (),
        lambda case: case.once(intervals.ordinal_anchor) not in case.job.data.scores,
        ".",
    ),
)
