"""Where UncertainInterval and pROC are wrong about cut-points."""

from __future__ import annotations

import numpy as np

from pybridge.api.job import implementation
from pybridge.parity.case import Case
from pybridge.parity.known import KnownDifference
from pybridge.parity.oracles import cuts, density, intervals
from pybridge.parity.oracles.cuts import meant

_CLASSES = ("lower", "upper", "direction", "counts.*", "summary.*", "ranges.*", "values.decision")
_SEARCH = ("lower", "upper", "fn", "tp", "tn", "fp", "ui_se", "ui_sp", "candidates.*")
_CHOICE = ("lower", "upper", "candidates.*")
_KERNEL_USERS = ("get_intersection", "quality_threshold_uncertain", "ui_nonpar", "ui_ordinal")
_MODELS = ("nlopt_ui", "ui_binormal", "nlopt_ui_general")


def _misled_direction(case: Case) -> bool:
    if case.options.get("direction", "auto") != "auto" or (
        case.job.name == "tg_roc" and case.options["model"] != "none"
    ):
        return False
    sent = implementation("r", case.job.method).arguments(case.job.data, case.options)
    average = np.median if case.job.name == "youden" else np.mean
    controls, cases = average(sent["test"][~sent["ref"]]), average(sent["test"][sent["ref"]])
    return ("<" if controls <= cases else ">") != case.once(cuts.direction)


def _rpv_tie(case: Case) -> bool:
    odds = meant(case.options["decision_odds"])
    weights = () if case.options["preselected_thresholds"] else case.once(intervals.rpv_weights).values()
    return any(a and (a == odds * b or b == odds * a) for a, b in weights)


def _rpv_preselected(case: Case) -> bool:
    first, second = case.options["preselected_thresholds"] or (1, 0)
    return first == second or (first < second and second in case.ours["values.score"])


def _uses_kernel(case: Case) -> bool:
    return case.options.get("intersection") is None and case.options.get("model") != "binormal"


def _main_crossing_differs(case: Case) -> bool:
    """Whether the rest of R's result hangs on another intersection than the real one."""
    point = case.once(intervals.ordinal_anchor if case.job.name == "ui_ordinal" else density.centre)
    returned = case.r.get("intersection", [np.nan])[0]
    return not abs(returned - point) <= 1e-12 * np.abs(case.job.data.scores).max()


def _order_differs(case: Case) -> bool:
    if (
        not _uses_kernel(case)
        or case.classes[0].mean() <= case.classes[1].mean()
        or len(case.once(density.crossings)) < 2
    ):
        return False
    return not density.has_noise(case) if case.job.name == "get_intersection" else _main_crossing_differs(case)


def _nearly_equal_sds(case: Case) -> bool:
    if case.options.get("intersection") is not None or case.options.get("model", "binormal") != "binormal":
        return False
    controls, cases = case.once(density.model)
    return bool(abs(controls.std() / cases.std() - 1) < 1e-4)


def _inside(case: Case) -> list[np.ndarray]:
    return [x[(x >= case.options["threshold"]) & (x <= case.options["threshold_upper"])] for x in case.classes]


def _tg_boundary(case: Case) -> bool:
    if case.options["model"] != "none":
        return False
    needed = meant(case.options["sp_criterion"]) * len(case.classes[0])
    return any(tn == needed for _, tn, _ in cuts.thresholds(case))


def _tied_youden(case: Case) -> bool:
    return len(case.once(cuts.youden)["thresholds"]) > 1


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


def _grey_from_the_start(case: Case) -> bool:
    controls, cases = map(len, case.classes)
    prior = case.options["pretest_prob"] or cases / (controls + cases)
    return round(prior, case.options["precision"] or 15) >= case.options["criterion_values"][1]


def _optimiser_missed(case: Case) -> bool:
    """Whether R's own bounds fail the equations that it set out to solve."""
    if case.error:
        return True
    reached = density.indices_between(case, *(case.r[name][0] for name in ("lower", "intersection", "upper")))
    return any(
        not (abs(value - case.options[name]) < 1e-7 and abs(value - case.r[name][0]) < 1e-7)
        for name, value in reached.items()
    )


def _cases_lower(case: Case) -> bool:
    controls, cases = case.once(density.model)
    return bool(controls.median() > cases.median())


DIFFERENCES = (
    KnownDifference(
        "direction-by-means",
        (
            "quality_threshold",
            "quality_threshold_uncertain",
            "roc",
            "youden",
            "ui_nonpar",
            "ui_ordinal",
            "tg_roc",
            "greyzone",
        ),
        "Takes the direction from the means (pROC: the medians), so one outlier can give an AUC of 0.2 for 0.8.",
        "Takes the direction in which the AUC is at least one half.",
        ("*",),
        _misled_direction,
        ".",
    ),
    KnownDifference(
        "rpv-tie",
        ("rpv",),
        "Counts a score whose odds equal the limit twice or not at all.",
        "Calls it uncertain, so that the classes sum to n.",
        _CLASSES,
        _rpv_tie,
    ),
    KnownDifference(
        "rpv-preselected",
        ("rpv",),
        "Loses the upper of two ascending preselected thresholds, and takes equal ones to be descending.",
        "Both bounds are uncertain; equal ones take the data's direction.",
        _CLASSES,
        _rpv_preselected,
    ),
    KnownDifference(
        "rpv-odds-below-one",
        ("rpv",),
        "Gives NA counts for decision odds below 1, and classifies nobody if no score is positive.",
        "No score is uncertain, and whatever is not positive is negative.",
        _CLASSES,
        lambda case: case.options["decision_odds"] < 1 and not case.options["preselected_thresholds"],
    ),
    KnownDifference(
        "youden-tie",
        ("youden",),
        "Rounding decides which of several equally good cuts it reports.",
        "Reports them all, and uses the most sensitive.",
        ("threshold", "thresholds", "sensitivity", "specificity", "counts.*"),
        _tied_youden,
    ),
    KnownDifference(
        "kernel-noise",
        ("get_intersection",),
        "Reports rounding noise in long tails and gaps as crossings.",
        "Reports the real crossings.",
        ("point", "points"),
        lambda case: _uses_kernel(case) and density.has_noise(case),
    ),
    KnownDifference(
        "kernel-noise-centre",
        _KERNEL_USERS[1:],
        "Can centre its interval on such a false crossing.",
        "Centres it on the densest real one.",
        ("*",),
        lambda case: _uses_kernel(case) and _main_crossing_differs(case) and density.has_noise(case),
        ".",
    ),
    KnownDifference(
        "kernel-order",
        _KERNEL_USERS,
        "Ranks crossings of nearly equal density from the left, so mirrored data can get another main one.",
        "Ranks them from the controls' side, which is R's order when cases score higher.",
        ("*",),
        _order_differs,
        ".",
    ),
    KnownDifference(
        "kernel-coarse-grid",
        _KERNEL_USERS,
        "Keeps its 2,048 points when an outlier spreads them wider than the bandwidth.",
        "Refines the grid, and solves for the main crossing.",
        ("*",),
        lambda case: _uses_kernel(case) and density.is_coarse(case),
        ".",
    ),
    KnownDifference(
        "binormal-cancellation",
        ("get_intersection", "quality_threshold_uncertain", "nlopt_ui", "ui_binormal"),
        "Loses digits of the crossing when the standard deviations are nearly equal (5.0 for 4.8).",
        "Uses a form of the roots that does not cancel.",
        ("*",),
        _nearly_equal_sds,
        ".",
    ),
    KnownDifference(
        "optimiser-missed",
        _MODELS,
        "For large units, far-apart means and some ordinary models, reports bounds that miss the targets.",
        "Solves the equations in standard units and logarithms.",
        ("lower", "upper", "ui_se", "ui_sp"),
        _optimiser_missed,
        "x0|NA|nloptr|opposite sign|lower < upper",
    ),
    KnownDifference(
        "general-rough-intersection",
        ("nlopt_ui_general",),
        "Finds the intersection to about four decimals whatever the unit, too roughly for narrow distributions.",
        "Finds it to full precision.",
        ("lower", "upper", "intersection"),
        lambda case: case.options["intersection"] is None and case.once(density.model)[0].std() < 0.5,
    ),
    KnownDifference(
        "general-cases-lower",
        ("nlopt_ui_general",),
        "Gives a meaningless interval when cases score lower.",
        "Mirrors the scale.",
        ("lower", "upper", "ui_se", "ui_sp", "direction", "intersection"),
        _cases_lower,
        ".",
    ),
    KnownDifference(
        "uncertain-degenerate",
        ("quality_threshold_uncertain",),
        "With one score or one class inside the interval: negated means, an infinite AUC, or a failure.",
        "NaN for what is undefined, and the rest of the result.",
        ("auc", "mean_*", "t", "t_*"),
        lambda case: any(len(set(x)) < 2 for x in _inside(case)),
        ".",
    ),
    KnownDifference(
        "tg-roc-boundary",
        ("tg_roc",),
        "Goes one score too far when a specificity equals the criterion.",
        "Takes the first score that meets it.",
        ("lower", "upper"),
        _tg_boundary,
    ),
    KnownDifference(
        "greyzone-negative-bound",
        ("greyzone",),
        "Puts the negative bound one score too far, so those it clears miss its own criterion.",
        "Takes the bound that meets it.",
        ("neg", "lower", "upper"),
        lambda case: not np.isnan(case.once(cuts.greyzone)["neg"]),
    ),
    KnownDifference(
        "greyzone-positive-bound",
        ("greyzone",),
        "Finds no positive bound, or a late one, when the pretest probability already meets the criterion.",
        "Takes the first cut that meets it.",
        ("pos", "lower", "upper"),
        _grey_from_the_start,
    ),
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
        _tied_youden,
    ),
    KnownDifference(
        "ordinal-youden-centre",
        ("ui_ordinal",),
        'With intersection="Youden", builds its intervals around that cut.',
        "Builds them around the most sensitive.",
        ("intersection", "intervals.*", *_CHOICE),
        lambda case: case.options["intersection"] == "Youden" and _tied_youden(case),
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
        "ordinal-unobserved-intersection",
        ("ui_ordinal",),
        "Fails when nobody has the rounded intersection as their score.",
        "Builds the intervals around the Youden cut.",
        (),
        lambda case: case.once(intervals.ordinal_anchor) not in case.job.data.scores,
        ".",
    ),
)
