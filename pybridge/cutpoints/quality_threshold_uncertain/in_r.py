"""`quality.threshold.uncertain` in R, and where it is wrong."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import scipy

from pybridge.cutpoints.differences import CANCELLATION, DIRECTION, centre_faults
from pybridge.cutpoints.in_r import INDICES, SOURCES, observed, paired_rows, program
from pybridge.cutpoints.oracles import cuts
from pybridge.cutpoints.oracles.crossings import centre
from pybridge.cutpoints.oracles.cuts import concordance, oriented, ratio
from pybridge.cutpoints.oracles.sample import classes
from pybridge.cutpoints.quality_threshold_uncertain.result import UncertainQuality
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.known import KnownDifference

ROUNDED_BY_R = 5e-4


def _tolerance(case: Case, name: str, size: Array) -> Any:
    return observed(case, name, size) + ROUNDED_BY_R * name.startswith("chi_square.")


def _inside(case: Case) -> list[np.ndarray]:
    return [x[(x >= case.options["threshold"]) & (x <= case.options["threshold_upper"])] for x in classes(case)]


def _oracle(case: Case) -> Fields:
    sign, point = oriented(case)[0], case.once(centre)
    controls, cases = _inside(case)
    table = [[int((sign * x < sign * point).sum()), int((sign * x >= sign * point).sum())] for x in (controls, cases)]
    chi2 = [scipy.stats.chisquare(row).statistic if sum(row) >= 10 else math.nan for row in table]
    large = np.sum(table) and scipy.stats.contingency.expected_freq(table).min() >= 5
    chi2.append(scipy.stats.chi2_contingency(table).statistic if large else math.nan)
    welch = [math.nan] * 3
    if min(len(controls), len(cases)) > 1 and (np.ptp(controls) or np.ptp(cases)):
        test = scipy.stats.ttest_ind(controls, cases, equal_var=False)
        welch = [test.statistic, test.df, test.pvalue]
    if not case.options["tests"]:
        chi2 = welch = [math.nan] * 3
    return cuts.indices(table[0], table[1], case.options["alpha"]) | {
        "direction": case.once(cuts.direction),
        "intersection": point,
        "auc": concordance(sign * controls, sign * cases),
        "chi_square.chi2": chi2,
        "chi_square.p_value": scipy.stats.chi2.sf(chi2, 1),
        "mean_controls": ratio(controls.sum(), len(controls)),
        "mean_cases": ratio(cases.sum(), len(cases)),
        **dict(zip(("t", "t_df", "t_p_value"), welch, strict=True)),
    }


def _degenerate(case: Case) -> Fields:
    (controls, cases), sign = _inside(case), cuts.oriented(case)[0]
    area = {"auc": math.inf} if len(controls) and not len(cases) else {}
    untested = min(len(controls), len(cases)) < 2 or case.options["threshold"] == case.options["threshold_upper"]
    means = {name: sign * case.once(_oracle)[name] for name in ("mean_controls", "mean_cases")}
    return area | (means if untested and case.options["tests"] else {})


_DIFFERENCES = (
    DIRECTION,
    *centre_faults(),
    CANCELLATION,
    KnownDifference(
        "uncertain-degenerate",
        "With one score or one class inside the interval: negated means, an infinite AUC, or a failure.",
        "NaN for what is undefined, and the rest of the result.",
        ("auc", "mean_*", "t", "t_*"),
        lambda case: any(len(set(x)) < 2 for x in _inside(case)),
        "data are essentially constant",
        predicts=_degenerate,
    ),
)
COUNTERPART = Counterpart(
    program(__file__, "quality_threshold_uncertain.R", calls=(INDICES,)),
    UncertainQuality,
    paired_rows,
    None,
    _DIFFERENCES,
    _oracle,
    _tolerance,
    sources={"intervals.*": "base R", **SOURCES},
)
