"""The words that a reader sees for each field, and how its numbers are written."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from pybridge.core import paper


class Term(NamedTuple):
    words: str
    form: Callable[[Any], str] = paper.number


def _either(**words: str) -> Callable[[Any], str]:
    return lambda value: words.get(value, str(value))


CRITERIA = {
    "standardized.pv": "the predictive value at a prevalence of 50%",
    "predictive.value": "the predictive value at the sample's prevalence",
    "posttest.probability": "the post-test probability",
    "LR": "the likelihood ratio",
    "preselected.thresholds": "thresholds that were given",
}
MODELS = {
    "kernel": "kernel density estimates",
    "ordinal": "kernel density estimates for an ordinal scale",
    "binormal": "two fitted normal distributions",
    "none": "the observed scores",
}

_SHARES = {
    **{name: words for name, words in paper.INDICES.items() if name not in ("lr_positive", "lr_negative", "dor")},
    "snpv": "NPV at a prevalence of 50%",
    "sppv": "PPV at a prevalence of 50%",
    "share": "Share of people",
    "share_negative": "Called negative",
    "share_uncertain": "Left uncertain",
    "share_positive": "Called positive",
    "share_of_controls": "Of all controls",
    "share_of_cases": "Of all cases",
    "correct": "Right decisions",
    "chance_uncertain": "Chance of being uncertain",
    "pretest_prob": "Pretest probability",
    "posttest_prob": "Post-test probability",
    "pre": "Pretest probability",
    "post_pos": "Probability after a positive result",
    "post_neg": "Probability after a negative result",
    "minse": "Sensitivity that this takes",
    "minsp": "Specificity that this takes",
    "ui_se": "Sensitivity inside the interval",
    "ui_sp": "Specificity inside the interval",
    "ui_acc": "Accuracy inside the interval",
    "mci_se": "Sensitivity outside the interval",
    "mci_sp": "Specificity outside the interval",
    "mci_acc": "Accuracy outside the interval",
    "se_criterion": "Sensitivity asked for",
    "sp_criterion": "Specificity asked for",
    "youden_se": "Sensitivity at Youden's cut",
    "youden_sp": "Specificity at Youden's cut",
    "youden_acc": "Accuracy at Youden's cut",
    "rel_conf_level": "Chance that the error stays in the window",
    "confidence_level": "Confidence level",
    "raw_agreement": "Raw agreement",
    "observed_agreement": "Observed agreement",
    "expected_agreement": "Agreement by chance",
    "excess_share": "Share moved the right way beyond chance",
}
_RATIOS = {
    **{name: paper.INDICES[name] for name in ("lr_positive", "lr_negative", "dor")},
    "min_lrpos": "Positive likelihood ratio that this takes",
    "max_lrneg": "Negative likelihood ratio that this takes",
    "ilr": "Likelihood ratio",
    "odds": "Odds",
    "odds_ratio": "Odds ratio",
    "balance": "Right decisions per wrong one",
    "ui_ratio": "Ratio of the classes inside the interval",
}
_COEFFICIENTS = {
    "auc": "AUC",
    "auc_a": "AUC of the first test",
    "auc_b": "AUC of the second test",
    "partial_auc": "Partial AUC",
    "ui_c": "AUC inside the interval",
    "mci_c": "AUC outside the interval",
    "j": "Youden's index",
    "youden_j": "Youden's index",
    "loss": "Loss",
    "youden_loss": "Loss at Youden's cut",
    "reliability": "Reliability",
    "kappa": "Kappa",
    "percent": "Percent agreement",
    "fleiss": "Fleiss' kappa",
    "conger": "Conger's kappa",
    "gwet": "Gwet's coefficient",
    "krippendorff": "Krippendorff's alpha",
    "brennan_prediger": "Brennan and Prediger's coefficient",
    "ccc": "Lin's concordance",
    "nri": "Net reclassification improvement (NRI)",
    "nri_events": "NRI among cases",
    "nri_nonevents": "NRI among controls",
    "idi": "Integrated discrimination improvement (IDI)",
    "agreement": "Information from agreement, in bits",
    "disagreement": "Information from disagreement, in bits",
    "mutual_information": "Mutual information, in bits",
    "brier": "Brier score",
    "ici": "Integrated calibration index",
    "difference": "Difference",
    **{f"{name}_difference": f"Difference in {words}" for name, words in (("npv", "NPV"), ("ppv", "PPV"))},
    **{f"{name}_difference": f"Difference in {name}" for name in ("sensitivity", "specificity")},
}
_SCORES = {
    "score": "Score",
    "lower": "Lower bound",
    "upper": "Upper bound",
    "threshold": "Threshold",
    "threshold_upper": "Upper threshold",
    "thresholds": "All thresholds that are equally good",
    "youden_threshold": "Youden's cut",
    "neg": "Bound on the negative side",
    "pos": "Bound on the positive side",
    "point": "Intersection",
    "points": "All intersections",
    "intersection": "Intersection of the densities",
}
_OTHERS = {
    "field": "Measure",
    "index": "Measure",
    "value": "Value",
    "estimate": "Estimate",
    "std_error": "Standard error",
    "df": "Degrees of freedom",
    "chi2": "Chi-square",
    "t": "Welch's t",
    "t_df": "Its degrees of freedom",
    "n": "People",
    "ui_n": "People inside the interval",
    "mci_n": "People outside the interval",
    "tp": "True positives inside the interval",
    "fp": "False positives inside the interval",
    "fn": "False negatives inside the interval",
    "tn": "True negatives inside the interval",
    "mu0": "Mean of controls",
    "sd0": "SD of controls",
    "mu1": "Mean of cases",
    "sd1": "SD of cases",
    "mean_controls": "Mean score of controls",
    "mean_cases": "Mean score of cases",
    "box_cox": "Power of the Box-Cox transform",
    "sem": "Standard error of measurement",
    "mdc": "Minimal detectable change",
    "roll_length": "Scores in the smoothing window",
    "decision_odds": "Odds that a decision needs",
    "limit": "Those odds on the criterion's scale",
    "message": "Outcome of the search",
    "excess_correct": "People moved the right way beyond chance",
    "bias": "Bias",
    "lower_limit": "Lower limit of agreement",
    "upper_limit": "Upper limit of agreement",
    "intercept": "Calibration intercept",
    "slope": "Calibration slope",
    "oe_ratio": "Observed over expected cases",
    "n_resamples": "Resamples",
    "n_failed": "Resamples without an estimate",
    "in_sample": "In this sample",
    "out_of_bag": "In the people whom a resample left out",
    "test": "Test",
    "source": "Source",
    "move": "Move",
    "decision": "Decision",
    **{word: word.capitalize() for word in ("controls", "cases", "overall", "negative", "uncertain", "positive")},
    **{word: word.capitalize() for word in ("down", "unchanged", "up", "subject", "rater", "residual")},
    "counts": "People by decision",
    "intervals": "Estimates",
    "summary": "By decision",
    "scores": "By score",
    "candidates": "The intervals that qualify",
    "chi_square": "Whether the cut splits each class evenly, and the two alike",
    "table": "Estimates",
    "validated": "Cross-validated figures",
    "comparison": "Comparison of methods",
    "at_prevalence": "Figures at the given prevalence",
    "sites": "Tables by group",
}

GLOSSARY = {
    **{name: Term(words) for name, words in _OTHERS.items()},
    **{name: Term(words, paper.share) for name, words in _SHARES.items()},
    **{name: Term(words, paper.ratio) for name, words in _RATIOS.items()},
    **{name: Term(words, paper.area) for name, words in _COEFFICIENTS.items()},
    **{name: Term(words, paper.score) for name, words in _SCORES.items()},
    "p_value": Term("p", paper.p_value),
    "t_p_value": Term("Its p-value", paper.p_value),
    "direction": Term("Cases score", paper.side),
    "decision_use": Term("Decided by", _either(**CRITERIA)),
    "model": Term("Based on", _either(**MODELS)),
}
_PATTERNS = {  # names that hold a number, or a name of the user's
    r"auc of (.*)": Term(r"AUC of \1", paper.area),
    r"band (\d+)": Term(r"Likelihood ratio of band \1", paper.ratio),
    r"ICC\dk?": Term(r"\g<0>", paper.area),
    r"(.*) - treat_all at (\S+)": Term(r"Gain of \1 over treating everyone, at a risk of \2", paper.area),
    r"(.*) - treat_none at (\S+)": Term(r"Gain of \1 over treating no one, at a risk of \2", paper.area),
    r"(.*) - (.*) at (\S+)": Term(r"Gain of \1 over \2, at a risk of \3", paper.area),
}


def term(name: str) -> Term:
    """A name that is not listed, as of a method from outside the package, is only tidied."""
    if name in GLOSSARY:
        return GLOSSARY[name]
    for pattern, (words, form) in _PATTERNS.items():
        if found := re.fullmatch(pattern, name):
            return Term(found.expand(words), form)
    return Term(name[:1].upper() + name[1:].replace("_", " "))
