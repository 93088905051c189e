"""Every interval, test and verdict that the package prints, with the designs that try it."""

from itertools import chain, product

import pybridge as pb
from benchmarks.claims import accuracy, agreement, markers, regression, resampling, rules
from benchmarks.claims.accuracy import SIZES
from benchmarks.claims.agreement import FIVE, MODELS, RARE, THREE
from benchmarks.claims.claim import ALWAYS, COVERS, CROSS_VALIDATED, REJECTS, UNBIASED, Claim, at_least, designs
from benchmarks.claims.rules import KINDS, Design

THREE_SIZES = list(SIZES)


def _of_analyze():
    def family(sizes, kinds=KINDS, *more):
        found = product(kinds, sizes, (0.7, 0.8, 0.95))
        return designs(rules.validated_figures, [(Design(kind, n, auc, p, *more),) for kind, (n, p), auc in found])

    sizes = (60, 0.4), (200, 0.1), (200, 0.4), (1000, 0.1), (1000, 0.4)
    families = {
        "three kinds of score": family(sizes),
        "five rows a patient": family(sizes, ["short scale", "skewed"], 5),
        "a scale of reliability 0.85": family(sizes, ["short scale"], 1, 0.85),
    }
    for name, own in families.items():
        yield Claim("analyze", f"Eight validated figures covered; {name}", own, CROSS_VALIDATED, slice(5, None))
        yield Claim("analyze", f"Bias of NPV, PPV and accuracy; {name}", own, UNBIASED, slice(2, 5))
    yield Claim("analyze", "The rule is in order; all of these", list(chain(*families.values())), ALWAYS, [0])
    yield Claim("analyze", "Six cases: in order, and called too few", family([(60, 0.1)]), ALWAYS, [0, 1])
    noise = [(Design(kind, n, 0.5, p, rows),) for kind, (n, p), rows in product(KINDS, [(60, 0.1), *sizes], (1, 5))]
    yield Claim("analyze roc", "Noise called informative", designs(rules.noise_called_informative, noise), REJECTS)
    own = designs(accuracy.validated_cut_coverage, THREE_SIZES, ["least Se", "least Sp", "even costs"])
    yield Claim("analyze", "Se and Sp of `cutpoint` covered", own, CROSS_VALIDATED)


def _of_rules():
    cohorts = [
        (Design(kind, n, auc, 0.3),) for kind, n, auc in product(("short scale", "skewed"), (60, 600), (0.7, 0.9))
    ]
    own = designs(rules.fixed_rule_coverage, cohorts)
    yield Claim("quality_threshold", "Six shares covered; 60 and 600 people", own, COVERS, slice(6))
    yield Claim("Rule.evaluate", "Eight figures covered, likewise", own, COVERS, slice(6, None))
    own = designs(rules.promise_called_broken, [(Design(kind, 100, 0.85, 0.4),) for kind in KINDS])
    yield Claim("Rule.evaluate", "A like cohort called worse than promised", own, REJECTS)
    own = designs(rules.noise_inside, [60, 400], [False, True])
    yield Claim("quality_threshold_uncertain", "Six shares covered; 60 and 400 people", own, COVERS, slice(6))
    yield Claim("quality_threshold_uncertain", "Chi-square and t tests reject noise", own, REJECTS, slice(6, None))
    own = designs(rules.promises_kept, [(Design(*x, 0.5),) for x in product(KINDS, (200, 600), (0.5, 0.8, 0.95))])
    yield Claim("two_cutoffs", "Both promises kept; 100 and 300 a class", own, at_least(0.95), [0])
    own = designs(rules.normal_scores_called_misfit, THREE_SIZES)
    yield Claim("ui_binormal", "Normal scores said not to fit", own, REJECTS)


def _of_accuracy():
    shares = [0.6, 0.9, 0.99]
    own = designs(accuracy.table_coverage, THREE_SIZES, shares, shares)
    yield Claim("diagnostic_accuracy", "Every index covered; Se and Sp 0.6 to 0.99", own)
    own = designs(accuracy.band_coverage, THREE_SIZES, [0.5, 0.8, 0.99])
    yield Claim("interval_lr", "Ratios and probabilities covered; AUC 0.5 to 0.99", own)
    own = designs(accuracy.aimed_cut_coverage, THREE_SIZES, [0.5, 0.8, 0.99], list(accuracy.AIMS))
    yield Claim("cutpoint", "The chosen cut's Se and Sp covered; four aims, AUC 0.5 to 0.99", own)
    for rows, which in ((1, "AUC 0.5 to 0.99"), (5, "five rows a patient")):
        own = designs(accuracy.roc_coverage, THREE_SIZES, [0.5, 0.7, 0.9, 0.95, 0.99], [1, 2], rows)
        yield Claim("roc", f"Area and partial area covered; {which}", own)
    alike = designs(accuracy.paired_tests, THREE_SIZES, [((x, x), (x, x)) for x in (0.8, 0.99)], [0, 0.8])
    unlike = designs(
        accuracy.paired_tests, THREE_SIZES, [((0.9, 0.7), (0.8, 0.95)), ((0.99, 0.8), (0.99, 0.95))], [0, 0.8]
    )
    yield Claim("compare_tests", "Differences of Se, Sp, PPV and NPV covered", alike + unlike, COVERS, slice(4))
    yield Claim("compare_tests", "Equal tests called different", alike, REJECTS, slice(4, None))
    alike = designs(accuracy.two_curves, THREE_SIZES, [((0.7, 0.7), None), ((0.9, 0.9), 1.5)])
    unlike = designs(accuracy.two_curves, THREE_SIZES, (0.97, 0.8))
    yield Claim("compare_auc", "Difference covered, also with ties", alike + unlike, COVERS, [0])
    yield Claim("compare_auc", "Equal areas called different", alike, REJECTS, [1])
    spreads = [(1, 0.9), (2, 0.2)]
    alike = designs(accuracy.paired_curves, THREE_SIZES, [((0.7,) * 5,), ((0.95,) * 5,)], spreads)
    unlike = designs(accuracy.paired_curves, THREE_SIZES, (0.99, 0.95, 0.8), spreads)
    alike += designs(
        accuracy.group_curves, [(x, (auc,) * len(x)) for x in (SIZES, SIZES[:1] * 6) for auc in (0.7, 0.97)], 2
    )
    unlike += designs(accuracy.group_curves, SIZES, (0.99, 0.85, 0.7), [1, 2])
    yield Claim("compare_rocs", "Areas and differences covered; markers, groups", alike + unlike, COVERS, slice(2))
    yield Claim("compare_rocs", "Equal areas called different, jointly or in any pair", alike, REJECTS, slice(2, None))


def _of_categories():
    scales, models = [(RARE, None), (THREE, None), (FIVE, "quadratic")], list(MODELS)
    own = designs(agreement.kappa_coverage, models, [*scales, ((0.5, 0.5), None)], [30, 100, 500])
    yield Claim("cohen_kappa", "Kappa and Gwet's coefficient covered; 30 to 500 subjects", own, COVERS, slice(2))
    yield Claim("cohen_kappa", "Chance agreement rejected", own[: len(own) // len(MODELS)], REJECTS, [2])
    own = designs(agreement.kappa_coverage, models[:1], RARE, None, 50, "wald")
    yield Claim("cohen_kappa", 'psych\'s `interval="wald"` covers; a 5% category', own, COVERS, [0], as_in_r=True)
    own = designs(agreement.panel_coverage, models, scales, [2, 3, 6])
    own += designs(agreement.panel_coverage, models, THREE, None, 4, 300, 0)
    yield Claim("panel_agreement", "Six coefficients covered; 2 to 6 raters, 30 and 300 subjects, gaps", own)
    own = designs(agreement.panel_coverage, models, RARE, None, 3, 30, 1 / 3, "wald")
    yield Claim("panel_agreement", 'irrCAC\'s `interval="wald"` covers; a 5% category', own, as_in_r=True)
    panels = [(4, 30, 0), (4, 30, 1 / 3), (3, 200, 0), (10, 50, 1 / 3)]
    own = designs(agreement.raters_called_different, [(RARE,), (THREE,)], panels)
    yield Claim("panel_agreement", "Like raters called different", own, REJECTS)
    own = designs(agreement.pairs_called_associated)
    yield Claim("panel_agreement", "Independent pairs among 100 raters called associated", own, REJECTS)
    own = designs(agreement.mi_rejections, [(2, 11), (2, 40), (3, 30), (3, 200), (5, 50), (5, 1000)], [False, True])
    yield Claim("mi_agreement", "Independent tables rejected; 2 x 2 to 5 x 5, 11 to 1,000 subjects", own, REJECTS)
    own = designs(agreement.odds_ratio_coverage, [((0.4, 0.1, 0.1, 0.4),), ((0.92, 0.03, 0.03, 0.02),)], [30, 300])
    yield Claim("mi_agreement", "Odds ratio covered; 30 and 300 subjects", own)


def _of_measurements():
    yield Claim(
        "icc", "Six forms covered; like raters, 60% of retests missing", designs(agreement.icc_coverage, [0.5, 0.95])
    )
    own = designs(agreement.icc_rejections, [(10, 2, 0), (30, 3, 1 / 3), (200, 3, 0)])
    yield Claim("icc", "An ICC of 0 rejected", own, REJECTS)
    mixes = [(mix,) for mix in ((4, 0, 0, 1), (4, 0.3, 0, 1), (4, 3, 0, 1), (0.3, 1, 0, 1))]
    own = designs(agreement.measurement_coverage, [(30, 2), (200, 3)], mixes)
    own += designs(agreement.measurement_coverage, 30, [3, 10], mixes, 1, 1 / 3)
    yield Claim("icc", "ICC3, `reliability` and SEMs covered; raters differ, gaps", own, COVERS, slice(1, None))
    yield Claim("icc", "psych's ICC2 in `table` covers, likewise", own, COVERS, [0], as_in_r=True)
    mixes = [(mix,) for mix in ((4, 0, 0, 1), (4, 0.3, 0.5, 1), (4, 3, 2, 0.3))]
    own = designs(agreement.measurement_coverage, 30, 2, mixes, 2) + designs(
        agreement.measurement_coverage, 30, 3, mixes, 2, 1 / 3
    )
    yield Claim("icc", "ICC3, `reliability` and SEMs covered; repeated ratings", own, COVERS, slice(1, None))
    own = designs(agreement.limits_coverage, [(10, 1), (30, 1), (30, 1, True), (300, 1), (10, 6), (30, 6)])
    yield Claim(
        "bland_altman", "Bias, limits, concordance and slope covered; 10 to 300 subjects", own, COVERS, slice(5)
    )
    yield Claim("bland_altman", "A trend claimed where there is none", own, REJECTS, [5])
    own = designs(agreement.growing_errors, [30, 100])
    yield Claim("bland_altman", "Growing errors called a proportional bias", own, REJECTS, [0])
    own = designs(agreement.skewed_concordance, [10, 20, 30, 200], [True, False])
    yield Claim("bland_altman", "Concordance of skewed values covered; 10 to 200 subjects", own)


def _of_markers():
    own = designs(markers.any_noise_called_useful, [80, 300, 2000, (120, markers.sparse_noise)])
    yield Claim("compare_markers", "Any of ten noises, or one with 30 levels, called useful", own, REJECTS)
    own = designs(markers.gain_coverage, [150, 1000], [0.0, 0.3, 1.0, (0.0, "y ~ sign")])
    yield Claim("compare_markers", "Cross-validated AUCs, gain, IDI and NRIs covered", own, CROSS_VALIDATED, slice(7))
    yield Claim("compare_markers", "Those of a second cohort covered", own, COVERS, slice(7, None))
    own = designs(regression.odds_ratios, [(60, -0.5), (300, -3), (1000, -1)])
    yield Claim("compare_markers select_predictors", "Odds ratios covered; 60 to 1,000 people", own, COVERS, slice(4))
    yield Claim("select_predictors", "A given noise selected", own, REJECTS, [4])
    moves = [((0.01, 0.1), (0.03, 0.01)), ((0.2, 0.8), (0.6, 0.4))]
    own = designs(markers.moves_coverage, [(20, 180), (200, 800)], moves)
    yield Claim("reclassification", "Kappa and NRIs covered; 20 and 200 cases", own, COVERS, slice(4))
    yield Claim(
        "reclassification", "IDI covered; 100 and 1,000 people", designs(regression.idi_coverage, [100, 1000], [0.3, 1])
    )
    own = designs(markers.moves_coverage, [20, 200], 400, (0.1, 0.1), (0.1, 0.1))
    yield Claim("reclassification", "Random moves called better or worse", own, REJECTS, [4])
    right = designs(markers.calibration_coverage, [300, 2000], [-1, -3.5], 0, 1, 500_000)
    wrong = designs(markers.calibration_coverage, [300, 2000], [(-1, -0.4, 0.5), (-2, 0.7, 1)], 500_000)
    yield Claim(
        "calibration", "Six statistics and the curve covered; 300 and 2,000 people", right + wrong, COVERS, slice(9)
    )
    yield Claim("calibration", "Right risks called miscalibrated", right, REJECTS, [9])
    own = designs(markers.benefit_coverage, [100, 1000], [0.2, 1], 1_000_000)
    yield Claim("net_benefit", "Differences covered at thresholds of 2% to 70%; 100 and 1,000 people", own)


def _of_the_bootstrap():
    own = designs(
        resampling.bound_coverage, [pb.ui_binormal, pb.ui_nonpar, pb.rpv, (pb.ui_binormal, resampling.RESAMPLES, 3)]
    )
    yield Claim("bootstrap ui_binormal ui_nonpar rpv", "Bounds covered, also with clusters; 600 people", own)
    own = designs(resampling.crossing_coverage, [pb.get_intersection, pb.youden])
    yield Claim("bootstrap get_intersection youden", "The point covered; 200 people", own)
    methods = [pb.rank_zones, pb.tg_roc, pb.greyzone, pb.ui_ordinal, pb.youden]
    own = designs(resampling.rule_coverage, methods, [(Design("short scale", 100, 0.85, 0.4),)])
    names = " ".join(["bootstrap", *(method.__name__ for method in methods)])
    yield Claim(names, "The rule's NPV, PPV, accuracy and uncertain share covered; 100 people", own)
    own = designs(resampling.cut_coverage, [(200, 0.75), (40, 0.97)])
    yield Claim("bootstrap quality_threshold", "NPV and PPV of a given cut covered; 40 and 200 people", own)
    own = designs(resampling.panel_coverage, [(100, THREE), (30, RARE)])
    yield Claim("bootstrap panel_agreement", "Fleiss' kappa covered; 30 and 100 subjects, a 5% category", own)


_TOPICS = (_of_analyze, _of_rules, _of_accuracy, _of_categories, _of_measurements, _of_markers, _of_the_bootstrap)
CLAIMS = [claim for topic in _TOPICS for claim in topic()]
