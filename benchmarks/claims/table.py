"""Every interval, test and verdict that the package prints, with the designs that try it."""

from itertools import chain, product

import pybridge as pb
from benchmarks.claims import accuracy, agreement, markers, measurements, resampling, risks, rules
from benchmarks.claims.accuracy import SIZES
from benchmarks.claims.agreement import FIVE, MODELS, RARE, THREE
from benchmarks.claims.claim import ALWAYS, CROSS_VALIDATED, REJECTS, UNBIASED, Claim, at_least, designs
from benchmarks.claims.rules import KINDS, Design

THREE_SIZES, TWO_KINDS = list(SIZES), ["short scale", "skewed"]
SCALES = [(RARE, None), (THREE, None), (FIVE, "quadratic")]


def _cohorts(kinds, sizes, aucs, *more):
    return [Design(kind, n, auc, p, *more) for kind, (n, p), auc in product(kinds, sizes, aucs)]


def _of_analyze():
    sizes, aucs = [(60, 0.4), (200, 0.1), (200, 0.4), (1000, 0.1), (1000, 0.4)], (0.7, 0.8, 0.95)
    families = {
        "three kinds of score": _cohorts(KINDS, sizes, aucs),
        "five rows a patient": _cohorts(TWO_KINDS, sizes, aucs, 5),
        "a scale of reliability 0.85": _cohorts(["short scale"], sizes, aucs, 1, 0.85),
    }
    for name, cohorts in families.items():
        own = designs(rules.validated_figures, cohorts)
        yield Claim("analyze", f"Eight validated figures covered; {name}", own, "validated", CROSS_VALIDATED)
        yield Claim("analyze", f"Bias of NPV, PPV and accuracy; {name}", own, "bias", UNBIASED)
    own = designs(rules.validated_figures, list(chain(*families.values())))
    yield Claim("analyze", "The rule is in order; all of these", own, "in_order", ALWAYS)
    yield Claim("analyze", "The Youden cut's validated figures covered, likewise", own, "comparison", CROSS_VALIDATED)
    own = designs(rules.compared_methods, Design("short scale", 100, 0.85, 0.4, 1, 0.85))
    yield Claim("analyze", 'Those of every method covered, with `method="all"`', own, "comparison", CROSS_VALIDATED)
    own = designs(rules.validated_figures, _cohorts(KINDS, [(60, 0.1)], aucs))
    yield Claim("analyze", "Six cases: in order, and called too few", own, "in_order called_small", ALWAYS)
    own = designs(rules.lucky_figures, _cohorts(TWO_KINDS, [(60, 0.4), (200, 0.4)], (0.5, 0.6)))
    yield Claim("analyze", "Figures covered where a test of AUC 0.5 or 0.6 passes", own, "validated", CROSS_VALIDATED)
    noise = [x for rows in (1, 5) for x in _cohorts(KINDS, [(60, 0.1), *sizes], [0.5], rows)]
    own = designs(rules.noise_called_informative, noise)
    yield Claim("analyze roc", "Noise called informative", own, "informative", REJECTS)
    own = designs(accuracy.cut_coverage, THREE_SIZES, 0.8, ["least Se", "least Sp", "even costs"], True)
    yield Claim("analyze", "Se and Sp of `cutpoint` covered", own, "validated", CROSS_VALIDATED)
    cohorts = _cohorts(TWO_KINDS, [(90, 0.4), (600, 0.1)], (0.75, 0.9)) + _cohorts(["skewed"], [(90, 0.4)], [0.8], 5)
    own = designs(rules.analysis_by_site, cohorts)
    yield Claim("analyze", "NPV and PPV at another prevalence covered", own, "at_prevalence", CROSS_VALIDATED)
    yield Claim("analyze", "Every figure of three sites covered; 15 to 300 patients a site", own, "sites")


def _of_rules():
    sizes = [(60, 0.3), (600, 0.05), (600, 0.3)]
    own = designs(rules.given_thresholds, _cohorts(TWO_KINDS, sizes, (0.7, 0.9, 0.97)))
    yield Claim("quality_threshold", "Six shares covered; 60 and 600 people", own, "intervals")
    for rows, which in ((1, "60 and 600 people"), (5, "five rows a patient")):
        own = designs(rules.evaluation, _cohorts(TWO_KINDS, sizes, (0.7, 0.9), rows))
        yield Claim("Rule.evaluate", f"Shares and likelihood ratios covered; {which}", own, "figures overall")
        yield Claim("Rule.evaluate", f"Those of three sites covered; {which}", own, "table")
    cohorts = _cohorts(TWO_KINDS, [(100, 0.4)], [0.85])
    validated = designs(rules.promise_called_broken, pb.analyze, cohorts)
    yield Claim("Rule.evaluate", "A cross-validated promise covered", validated, "promised", CROSS_VALIDATED)
    cohorts += _cohorts(["skewed"], [(100, 0.4)], [0.7])
    own = designs(rules.promise_called_broken, [pb.youden, pb.rank_zones, pb.tg_roc], cohorts)
    yield Claim("Rule.evaluate", "An in-sample promise covered; three methods", own, "promised")
    own = (
        own
        + validated
        + designs(rules.promise_called_broken, pb.two_cutoffs, _cohorts(TWO_KINDS, [(300, 0.5)], [0.85]))
    )
    yield Claim("Rule.evaluate", "A like cohort called worse than promised; five methods", own, "worse", REJECTS)
    own, name = designs(rules.noise_inside, [60, 400], [False, True]), "quality_threshold_uncertain"
    yield Claim(name, "Six shares covered; 60 and 400 people", own, "intervals")
    yield Claim(name, "Chi-square and t tests reject noise", own, "chi_square.p_value t_p_value", REJECTS)
    own = designs(rules.promises_kept, _cohorts(KINDS, [(200, 0.5), (600, 0.5)], (0.5, 0.8, 0.95)))
    yield Claim("two_cutoffs", "Both promises kept; 100 and 300 a class", own, "kept", at_least(0.95))
    own = designs(rules.normal_scores_called_misfit, THREE_SIZES)
    yield Claim("ui_binormal", "Normal scores said not to fit", own, "misfit", REJECTS)


def _of_accuracy():
    shares, aucs = [0.6, 0.9, 0.99], [0.5, 0.8, 0.99]
    own = designs(accuracy.table_coverage, THREE_SIZES, shares, shares)
    yield Claim("diagnostic_accuracy", "Every index covered; Se and Sp 0.6 to 0.99", own, "table")
    own = designs(accuracy.band_coverage, THREE_SIZES, aucs, [None, 0.1])
    yield Claim("interval_lr", "Ratios and probabilities covered; AUC 0.5 to 0.99", own, "table")
    own = designs(accuracy.cut_coverage, THREE_SIZES, aucs, list(accuracy.AIMS))
    yield Claim("cutpoint", "The chosen cut's Se and Sp covered; four aims, AUC 0.5 to 0.99", own, "table")
    own = designs(accuracy.youden_coverage, THREE_SIZES, aucs, [None, 0.5])
    yield Claim("youden", "The cut's Se and Sp covered; AUC 0.5 to 0.99, ties", own, "table")
    own = designs(rules.noise_without_warning, _cohorts(TWO_KINDS, [(30, 0.5), (60, 0.1), (600, 0.3)], [0.5]))
    yield Claim("youden", "A rule from noise left without its warning", own, "silent", REJECTS)
    for rows, which in ((1, "AUC 0.5 to 0.99"), (5, "five rows a patient")):
        own = designs(accuracy.roc_coverage, THREE_SIZES, [0.5, 0.7, 0.9, 0.95, 0.99], [1, 2], rows)
        yield Claim("roc", f"Area and partial area covered; {which}", own, "ci_low partial_ci_low")
    alike = designs(accuracy.paired_tests, THREE_SIZES, [((x, x), (x, x)) for x in (0.8, 0.99)], [0, 0.8])
    pairs = [((0.9, 0.7), (0.8, 0.95)), ((0.99, 0.8), (0.99, 0.95))]
    own = alike + designs(accuracy.paired_tests, THREE_SIZES, pairs, [0, 0.8])
    yield Claim("compare_tests", "Se, Sp, PPV, NPV and their differences covered", own, "table")
    yield Claim("compare_tests", "Equal tests called different", alike, "table.p_value", REJECTS)
    alike = designs(accuracy.two_curves, THREE_SIZES, [((0.7, 0.7), None), ((0.9, 0.9), 1.5)])
    own = alike + designs(accuracy.two_curves, THREE_SIZES, (0.97, 0.8))
    yield Claim("compare_auc", "Difference covered, also with ties", own, "ci_low")
    yield Claim("compare_auc", "Equal areas called different", alike, "p_value", REJECTS)
    spreads, groups = [(1, 0.9), (2, 0.2)], (SIZES, SIZES[:1] * 6)
    alike = designs(accuracy.paired_curves, THREE_SIZES, [((x,) * k,) for x in (0.7, 0.95) for k in (2, 5)], spreads)
    alike += designs(accuracy.group_curves, [(x, (auc,) * len(x)) for x in groups for auc in (0.7, 0.97)], [1, 2])
    own = alike + designs(accuracy.paired_curves, THREE_SIZES, (0.99, 0.95, 0.8), spreads)
    own += designs(accuracy.group_curves, SIZES, (0.99, 0.85, 0.7), [1, 2])
    yield Claim("compare_rocs", "Areas and differences covered; markers, groups", own, "table pairs")
    tests = "p_value pairs.p_value pairs.p_holm"
    yield Claim("compare_rocs", "Equal areas called different: jointly, a given pair, any pair", alike, tests, REJECTS)


def _of_categories():
    models, scales = list(MODELS), [*SCALES, ((0.5, 0.5), None)]
    own, null = (designs(agreement.kappa_coverage, x, scales, [30, 100, 500]) for x in (models, models[:1]))
    yield Claim("cohen_kappa", "Kappa and Gwet's coefficient covered; 30 to 500 subjects", own, "ci_low gwet_ci_low")
    yield Claim("cohen_kappa", "Chance agreement rejected", null, "p_value", REJECTS)
    own = designs(agreement.kappa_coverage, models[:1], RARE, None, 50, "wald")
    yield Claim("cohen_kappa", 'psych\'s `interval="wald"` covers; a 5% category', own, "ci_low", as_in_r=True)
    name, sizes = "panel_agreement", [(*scale, k) for scale in SCALES for k in (2, 3, 6)] + [(THREE, None, 4, 300, 0)]
    own, null = (designs(agreement.panel_coverage, x, sizes) for x in (models, models[:1]))
    yield Claim(name, "Six coefficients covered; 2 to 6 raters, 30 and 300 subjects, gaps", own, "coefficients")
    yield Claim(name, "Chance called agreement or disagreement", null, "verdict", REJECTS)
    own = designs(agreement.panel_coverage, models, RARE, None, 3, 30, 1 / 3, "wald")
    yield Claim(name, 'irrCAC\'s `interval="wald"` covers; a 5% category', own, "coefficients", as_in_r=True)
    panels = [(4, 30, 0), (4, 30, 1 / 3), (3, 200, 0), (10, 50, 1 / 3)]
    own = designs(agreement.raters_called_different, [(RARE,), (THREE,)], panels)
    yield Claim(name, "Like raters called different", own, "raters_p_value", REJECTS)
    own, null = (designs(agreement.pairs_of_a_panel, x, SCALES, [30, 200]) for x in (models[::3], models[:1]))
    yield Claim(name, "Each pair's kappa covered; 30 and 200 subjects, gaps", own, "pairs")
    tests = "pairs.p_value pairs.kappa_p_value pairs.verdict"
    yield Claim(name, "Independent pairs rejected, likewise", null, tests, REJECTS)
    own = designs(agreement.pair_of_a_large_panel)
    yield Claim(name, "Independent pairs among 100 raters called associated", own, "pairs.verdict", REJECTS)
    name, tests = "mi_agreement", "verdict p_value kappa_p_value table.verdict table.p_value"
    own, null = (designs(agreement.mi_coverage, x, scales, [30, 300]) for x in (models[::2], models[:1]))
    null += designs(agreement.mi_rejections, [2, 3, 4, 5], [11, 30, 50, 200, 1000], [False, True])
    yield Claim(name, "Independence rejected; 2 x 2 to 5 x 5, 10 to 1,000 subjects, groups", null, tests, REJECTS)
    intervals = "kappa_ci_low gwet_ci_low odds_ratio_ci_low table"
    yield Claim(name, "Kappa, Gwet's and the odds ratio covered; 10 to 300 subjects, groups", own, intervals)


def _of_measurements():
    own = designs(measurements.icc_coverage, [0.5, 0.95])
    yield Claim("icc", "Six forms covered; like raters, 60% of retests missing", own, "table")
    own = designs(measurements.icc_rejections, [(10, 2, 0), (30, 3, 1 / 3), (200, 3, 0)])
    yield Claim("icc", "An ICC of 0 rejected", own, "table.p_value", REJECTS)
    mixes, ours = (
        [(mix,) for mix in ((4, 0, 0, 1), (4, 0.3, 0, 1), (4, 3, 0, 1), (0.3, 1, 0, 1))],
        "icc3 reliability error",
    )
    own = designs(measurements.measurement_coverage, [(30, 2), (200, 3)], mixes)
    own += designs(measurements.measurement_coverage, 30, [3, 10], mixes, 1, 1 / 3)
    yield Claim("icc", "ICC3, `reliability`, SEMs and MDCs covered; raters differ, gaps", own, ours)
    yield Claim("icc", "psych's ICC2 in `table` covers, likewise", own, "icc2", as_in_r=True)
    mixes = [(mix,) for mix in ((4, 0, 0, 1), (4, 0.3, 0.5, 1), (4, 3, 2, 0.3))]
    own = designs(measurements.measurement_coverage, 30, 2, mixes, 2)
    own += designs(measurements.measurement_coverage, 30, 3, mixes, 2, 1 / 3)
    yield Claim("icc", "ICC3, `reliability`, SEMs and MDCs covered; repeated ratings", own, ours)
    name, sizes = "bland_altman", [10, 30, 300, (30, 1, True), (10, 6), (30, 6), (30, 1, False, "normal", 1)]
    own, intervals = designs(measurements.limits_coverage, sizes), "table ratios ccc_ci_low trends"
    yield Claim(name, "Bias, limits, concordance and both slopes covered; 10 to 300 subjects, ties", own, intervals)
    own = own + designs(measurements.limits_coverage, [30, 300], 1, False, "heavy-tailed")
    yield Claim(name, "A trend found where there is none; also heavy tails", own, "trends.p_value claimed", REJECTS)
    growing, even = (designs(measurements.skewed_levels, [10, 20, 30, 200], x) for x in (True, False))
    yield Claim(name, "Skewed values: even errors called a trend", even, "spread_trend claimed", REJECTS)
    yield Claim(name, "Skewed values: growing errors called a proportional bias", growing, "bias_trend", REJECTS)
    yield Claim(name, "Skewed values: concordance covered; 10 to 200 subjects", growing + even, "ccc_ci_low")


def _of_markers():
    name, own = "compare_markers", designs(markers.noises_tested, [80, 300, 2000, (120, markers.sparse_noise)])
    yield Claim(name, "Any of ten noises, or one with 30 levels, called useful", own, "table.verdict", REJECTS)
    yield Claim(name, "A given noise rejected by Wald's or the score test", own, "table.wald_p table.score_p", REJECTS)
    yield Claim(name, "`anova`'s likelihood ratio rejects a noise", own, "table.lr_p table.holm_p", REJECTS, True)
    yield Claim(name, "pROC's test of in-sample AUCs rejects a noise", own, "table.auc_p", REJECTS, True)
    own = designs(markers.gain_coverage, [150, 1000], [0.0, 0.3, 1.0, (0.0, "y ~ sign"), (0.0, "y ~ a + b", "band")])
    gains = "AUCs, gain, IDI, NRIs and kappas"
    yield Claim(name, f"Cross-validated {gains} covered", own, "cross_validated", CROSS_VALIDATED)
    yield Claim(name, f"A second cohort's {gains} and calibration covered", own, "validated calibration")
    yield Claim(name, "pROC's and Hmisc's in-sample intervals in `results` cover", own, "in_sample", as_in_r=True)
    own = designs(markers.best_of_many, [(150, 0.0), (300, 0.3)])
    yield Claim(name, "The gain of the best of five candidates covered", own, "cross_validated", CROSS_VALIDATED)
    sizes = [(60, -0.5), (300, -3), (1000, -1)]
    own = designs(markers.odds_ratios, pb.compare_markers, sizes)
    yield Claim(name, "Odds ratios covered; 60 to 1,000 people", own, "table odds_ratios coefficients")
    yield Claim(name, "An odds ratio of 1 rejected", own, "odds_ratios.p_value coefficients.p_value", REJECTS)
    own = designs(markers.odds_ratios, pb.select_predictors, sizes)
    yield Claim("select_predictors", "Odds ratios covered; 60 to 1,000 people", own, "table")
    yield Claim("select_predictors", "A given noise rejected or selected", own, "table.p_value steps.lr_p", REJECTS)


def _of_risks():
    name, moves = "reclassification", [((0.01, 0.1), (0.03, 0.01)), ((0.2, 0.8), (0.6, 0.4))]
    own = designs(risks.moves_coverage, [(20, 180), (200, 800)], moves)
    yield Claim(name, "Kappa, the excess and NRIs covered; 20 and 200 cases", own, "table")
    yield Claim(name, "IDI covered; 100 and 1,000 people", designs(risks.idi_coverage, [100, 1000], [0.3, 1]), "table")
    own = designs(risks.moves_coverage, [20, 200], 400, (0.1, 0.1), (0.1, 0.1)) + designs(
        risks.random_moves, [100, 1000]
    )
    yield Claim(
        name,
        "Random moves rejected, or called better or worse",
        own,
        "p_value p_value_v0 table.p_value claimed",
        REJECTS,
    )
    right = designs(risks.calibration_coverage, [300, 2000], [-1, -3.5], 0, 1)
    own = right + designs(risks.calibration_coverage, [300, 2000], [(-1, -0.4, 0.5), (-2, 0.7, 1)])
    yield Claim("calibration", "Six statistics and the curve covered; 300 and 2,000 people", own, "table curve")
    yield Claim("calibration", "Right risks rejected, or called miscalibrated", right, "p_value faults", REJECTS)
    own = designs(risks.bent_calibration, [300, 5000], list(risks.BENDS))
    yield Claim("calibration", "The ICI and each point of a bent curve covered; up to 5,000 people", own, "table curve")
    own = designs(risks.benefit_coverage, [100, 1000], [0.2, 1])
    yield Claim(
        "net_benefit", "Differences covered at thresholds of 2% to 70%; 100 and 1,000 people", own, "differences"
    )


def _of_the_bootstrap():
    def claim(functions, text, own, outcomes):
        return Claim(" ".join(["bootstrap", *(function.__name__ for function in functions)]), text, own, outcomes)

    methods = [pb.ui_binormal, pb.ui_nonpar, pb.rpv, pb.get_intersection, pb.youden]
    own = designs(resampling.bound_coverage, methods, [100, 600])
    own += designs(resampling.bound_coverage, pb.ui_binormal, 600, 3)
    yield claim(methods, "Bounds or cut covered, also with clusters; 100 and 600 people", own, "bounds")
    scale, skewed = _cohorts(TWO_KINDS, [(100, 0.4)], [0.85])
    methods = [pb.rank_zones, pb.tg_roc, pb.greyzone, pb.youden, pb.cutpoint, pb.two_cutoffs]
    own = designs(resampling.rule_coverage, methods, [scale, skewed])
    own += designs(resampling.rule_coverage, methods, [Design("skewed", 100, 0.7, 0.15)])
    own += designs(resampling.rule_coverage, [(pb.ui_ordinal, scale), (pb.rpv, scale), (pb.ui_nonpar, skewed)])
    own += designs(resampling.rule_coverage, pb.rpv, [Design("short scale", 100, 0.7, 0.15)])
    methods += [pb.ui_ordinal, pb.rpv, pb.ui_nonpar]
    yield claim(methods, "The rule's ten shares covered; 100 people", own, "performance")
    own = own + designs(resampling.rule_coverage, pb.get_intersection, [skewed, skewed._replace(n=600)])
    yield claim([*methods, pb.get_intersection], "The population's bounds covered, likewise", own, "estimates")
    methods = [pb.quality_threshold, pb.quality_threshold_uncertain]
    cohorts = [
        Design("skewed", 40, 0.95, 0.35),
        Design("short scale", 200, 0.8, 0.35),
        Design("skewed", 60, 0.85, 0.35, 5),
    ]
    own = designs(resampling.rule_coverage, methods[0], cohorts)
    yield claim(methods[:1], "AUC and ten shares covered; 40 to 200 people, clusters", own, "estimates performance")
    own = designs(resampling.rule_coverage, methods[1], cohorts[1:])
    yield claim(methods[1:], "AUC and seven shares covered, likewise", own, "estimates")
    for functions in (
        [pb.roc, pb.compare_auc, pb.compare_rocs, pb.compare_tests, pb.diagnostic_accuracy, pb.interval_lr],
        [pb.icc, pb.bland_altman],
        [pb.reclassification, pb.net_benefit, pb.calibration],
    ):
        own = designs(resampling.statistic_coverage, functions, [60, 300])
        yield claim(functions, "Every estimate covered; 60 and 300 people", own, "estimates")
    for function, models in ((pb.cohen_kappa, MODELS[1:3]), (pb.mi_agreement, MODELS[:3])):
        own = designs(resampling.table_coverage, function, list(models), [((0.5, 0.5), None), *SCALES[::2]], [30, 300])
        yield claim([function], "Every estimate covered; 30 and 300 subjects, a 5% category", own, "estimates")
    own = designs(resampling.clustered_area, [(15, 15), (100, 20)], [0.8, 0.97])
    own += designs(resampling.clustered_kappa, [(20, THREE), (100, RARE)])
    yield claim([pb.roc, pb.cohen_kappa], "AUC or kappa covered; 20 to 120 clusters", own, "estimates")
    own = designs(resampling.panel_coverage, [(100, THREE), (30, RARE)])
    yield claim([pb.panel_agreement], "Six coefficients covered; 30 and 100 subjects, a 5% category", own, "estimates")


_TOPICS = _of_analyze, _of_rules, _of_accuracy, _of_categories, _of_measurements, _of_markers, _of_risks
CLAIMS = [claim for topic in (*_TOPICS, _of_the_bootstrap) for claim in topic()]
