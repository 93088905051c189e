"""Where UncertainInterval and pROC are wrong about cut-points."""

from __future__ import annotations

import numpy as np

from pybridge.api.job import implementation
from pybridge.parity.case import Case
from pybridge.parity.known import KnownDifference
from pybridge.parity.oracles import cuts, intervals
from pybridge.parity.oracles.cuts import meant

_CLASSES = ("lower", "upper", "direction", "counts.*", "summary.*", "ranges.*", "values.decision")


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


def _overflowed(case: Case) -> bool:
    return any("integer overflow" in text for text in (*case.remarks, case.error))


def _rpv_preselected(case: Case) -> bool:
    first, second = case.options["preselected_thresholds"] or (1, 0)
    return first == second or (first < second and second in case.ours["values.score"])


def _inside(case: Case) -> list[np.ndarray]:
    return [x[(x >= case.options["threshold"]) & (x <= case.options["threshold_upper"])] for x in case.classes]


def _tg_boundary(case: Case) -> bool:
    if case.options["model"] != "none":
        return False
    needed = meant(case.options["sp_criterion"]) * len(case.classes[0])
    return any(tn == needed for _, tn, _ in cuts.thresholds(case))


def tied_youden(case: Case) -> bool:
    return len(case.once(cuts.youden)["thresholds"]) > 1


def _grey_from_the_start(case: Case) -> bool:
    controls, cases = map(len, case.classes)
    prior = case.options["pretest_prob"] or cases / (controls + cases)
    return round(prior, case.options["precision"] or 15) >= case.options["criterion_values"][1]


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
        "rpv-overflow",
        ("rpv",),
        "Gives NA ratios where a product of counts passes 2^31, and loses those scores if it decides by them.",
        "The right ratios.",
        ("values.ilr", "values.posttest_*", *_CLASSES),
        _overflowed,
    ),
    KnownDifference(
        "auc-overflow",
        ("roc", "ui_ordinal"),
        "Gives an NA AUC, or fails, where the number of pairs passes 2^31.",
        "The right AUC.",
        ("auc", "intervals.ui_c", "intervals.mci_c", "candidates.*", "lower", "upper"),
        _overflowed,
        "missing value|invalid 'row.names'",
    ),
    KnownDifference(
        "rpv-one-score",
        ("rpv",),
        "Classifies nobody when everyone has the same score.",
        "Classifies that score.",
        _CLASSES,
        lambda case: len(case.job.data.scores) == 1,
    ),
    KnownDifference(
        "youden-tie",
        ("youden",),
        "Rounding decides which of several equally good cuts it reports.",
        "Reports them all, and uses the most sensitive.",
        ("threshold", "thresholds", "sensitivity", "specificity", "counts.*"),
        tied_youden,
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
        "greyzone-cancellation",
        ("greyzone",),
        "Takes a tiny error rate as one minus its complement, which costs digits in a large sample.",
        "Divides the counts.",
        ("table.lr_*", "table.posttest_*"),
        lambda case: max(map(len, case.classes)) > 4000,
    ),
    KnownDifference(
        "greyzone-positive-bound",
        ("greyzone",),
        "Finds no positive bound, or a late one, when the pretest probability already meets the criterion.",
        "Takes the first cut that meets it.",
        ("pos", "lower", "upper"),
        _grey_from_the_start,
    ),
)
