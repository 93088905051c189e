"""The report's captions and its methods paragraph."""

from __future__ import annotations

from typing import Any

from pybridge import __version__

CAPTIONS = {
    "scores": "The scores of controls and cases. Hatching marks the uncertain scores.",
    "values": "The chance of disease at each score, smoothed over the error of measurement.",
    "roc": "The ROC curve. The closer it runs to the top left corner, the better the test.",
    "two_graph": "Sensitivity and specificity with each score as the threshold.",
    "grey_zone": "The probability of disease after a negative and a positive result, by threshold.",
    "model": "The two distributions and the uncertain interval around their intersection.",
    "nomogram": "Fagan's nomogram: a line from the pretest probability through the likelihood ratio.",
    "forest": "Estimates with their confidence intervals.",
    "counts": "People by the two ratings. Framed cells count as agreement.",
    "information": "Each cell's local mutual information. Framed cells count as agreement.",
    "pairs": "Kappa for each pair of instruments.",
    "moves": "How people's risks moved, beside what chance would give.",
    "risks": "Each person's risk by the old and the new model; at most 5,000 are drawn.",
    "sites": "Predictive values against prevalence, with straight trend lines.",
    "methods": "The zones that each method finds in these data.",
    "resamples": "How the result varies over bootstrap resamples.",
}

_INSIDE = "sensitivity and specificity inside it had targets of {o[ui_se]:g} and {o[ui_sp]:g} (Landsheer, 2016)"
_LEVEL = "{level:g}% confidence intervals"
_METHODS = {
    "rpv": "Predictive values were computed for each score over a window of {r.roll_length} score(s), by Landsheer's "
    "method of reliable predictive values. Scores were classified by the criterion {r.decision_use}, at decision odds "
    "of {r.decision_odds:g}.",
    "ui_nonpar": "The uncertain interval was searched non-parametrically around the intersection of the two "
    "densities; " + _INSIDE + ".",
    "ui_binormal": "The uncertain interval was derived from normal distributions fitted to both groups{box_cox}; "
    + _INSIDE
    + ".",
    "nlopt_ui": "The uncertain interval was derived from two given normal distributions; " + _INSIDE + ".",
    "nlopt_ui_general": "The uncertain interval was derived from two given distributions; " + _INSIDE + ".",
    "ui_ordinal": "All intervals around the intersection of the two distributions were compared, under limits on the "
    "AUC ({o[constraints][C]:g}) and accuracy ({o[constraints][Acc]:g}) inside them (Landsheer, 2016).",
    "tg_roc": "The intermediate range was found by two-graph ROC analysis (Greiner, 1995), with criteria of "
    "{r.se_criterion:g} for sensitivity and {r.sp_criterion:g} for specificity.",
    "greyzone": "The grey zone (Coste and Pouchot, 2003) was bounded by post-test probabilities of "
    "{o[criterion_values][0]:g} and {o[criterion_values][1]:g}, at a pretest probability of {r.pretest_prob:.3g}.",
    "quality_threshold": "Accuracy indices were computed for those who received a decision, with Wilson "
    + _LEVEL
    + ".",
    "quality_threshold_uncertain": "Accuracy indices were computed inside the interval, for a cut at the intersection.",
    "roc": "The area under the ROC curve was estimated non-parametrically, with DeLong's " + _LEVEL + ".",
    "youden": "The single cut that maximises Youden's index was determined.",
    "get_intersection": "The intersection of the two densities was estimated with the {r.model} model.",
    "nomogram": "Post-test probabilities and likelihood ratios were related by Bayes' theorem (Fagan, 1975).",
    "icc": "Intraclass correlations (Shrout and Fleiss, 1979) of {r.n_subjects:,} subjects and {r.n_raters} ratings "
    "each were estimated by {method}, with F-based " + _LEVEL + ".",
    "cohen_kappa": "Agreement was measured by Cohen's kappa, with "
    + _LEVEL
    + " from the variance of Fleiss, Cohen and Everitt.",
    "mi_agreement": "Local mutual information was summed over the agreeing and the disagreeing cells, and "
    "tested by the G statistic ({test}) at a level of {o[alpha]:g}. "
    "Cohen's kappa is given with 95% confidence intervals.",
    "panel_agreement": "Each pair of instruments was compared by Cohen's kappa and by local mutual information, "
    "tested by the G statistic ({test}) at a level of {o[alpha]:g}. "
    "The panel was summarised by Fleiss' and Light's kappa.",
    "reclassification": "Reclassification was summarised by its kappa, the net reclassification improvement and the "
    "integrated discrimination improvement, with " + _LEVEL + ". A move was {move}.",
    "compare_auc": "The two areas under the ROC curve were compared by DeLong's paired test.",
    "compare_markers": "Each candidate was added to the base logistic model, both fitted to the same people, and "
    "judged by the likelihood-ratio test at a level of {o[alpha]:g}. "
    "AUCs and reclassification describe the {risks} risks.",
    "select_predictors": "Each predictor was screened in a logistic model of its own. The base model was chosen by "
    "forward selection, with likelihood-ratio tests at a level of {o[p_enter]:g}.",
    "bootstrap": "Percentile intervals come from {r.n_resamples:,} bootstrap resamples of {units}.",
    "evaluate": "Predictive values were computed with Wilson intervals and, standardized to a prevalence of one half, "
    "with intervals from the log likelihood ratio. The rule was set beside the Youden cut of the pooled data.",
}
_METHODS["mi_agreement_table"] = _METHODS["mi_agreement"]


def _sentence(result: Any) -> str:
    name, options = result._origin
    step, cuts, power = (getattr(result, field, None) for field in ("step", "cuts", "box_cox"))
    if step is not None:
        move = f"a change in risk of more than {step:g}"
    elif isinstance(cuts, tuple):
        move = f"a change of risk category, with cuts at {', '.join(f'{cut:.3g}' for cut in cuts)}"
    else:
        move = "a change across the event rate" if options.get("cuts") else "as counted in the given table"
    return _METHODS.get(name, "").format(
        r=result,
        o=options,
        level=100 * (1 - options.get("alpha", 0.05)),
        box_cox="" if power is None else f" after a Box-Cox transform with power {power:.3g}",
        method={"reml": "restricted maximum likelihood"}.get(options.get("method"), "analysis of variance"),
        test={"chi2": "against chi-square", "exact": "conditional on the margins"}.get(
            options.get("test"), "conditional on the margins unless the counts were large"
        ),
        move=move,
        risks="in-sample" if options.get("folds") is None else "cross-validated",
        units="whole clusters" if options.get("clustered") else "people, within classes where there are any",
    )


def methods_paragraph(result: Any) -> str:
    steps = [getattr(result, name, None) for name in ("icc", "interval", "quality", "youden", "sites", "_estimate")]
    sentences = [_sentence(step) for step in (*steps, result) if hasattr(step, "_origin")]
    if getattr(result, "icc", None) and result.method == "rpv":
        sentences.insert(1, f"The ICC2 of test and retest, {result.reliability:.3f}, served as the reliability.")
    if result.n:
        sentences.insert(
            0, f"The analysis used {result.n:,} records, after excluding {result.n_dropped:,} with missing values."
        )
    engine = ", calling R" if result.engine == "r" else ""
    return " ".join(filter(None, [*sentences, f"Computations were made with pybridge {__version__}{engine}."]))
