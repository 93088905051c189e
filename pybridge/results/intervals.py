"""Results of the methods that find an interval of uncertain scores."""

from __future__ import annotations

from typing import Any

from pybridge.results.base import Result
from pybridge.results.cutpoints import CLASSES, CountedResult, RuleResult
from pybridge.results.table import Frame
from pybridge.results.text import show
from pybridge.results.zones import DECISIONS

ORDINAL_COLUMNS = (
    *("lower", "upper", "ui_sp", "ui_se", "ui_acc", "ui_ratio", "ui_c", "ui_n"),
    *("mci_sp", "mci_se", "mci_acc", "mci_c", "mci_n", "loss"),
)


class Bounds(Result):
    lower: float
    upper: float


class Interval(Bounds, CountedResult):
    """An interval found in a sample."""


class RPV(Interval):
    title = "Reliable predictive values"
    main_table = "values"
    unprinted = ("ranges",)

    prevalence: float
    pretest_prob: float
    reliability: float
    sem: float
    roll_length: int
    rel_conf_level: float
    decision_use: str
    decision_odds: float
    limit: float
    ranges: Frame = Frame(None, ("decision", "lower", "upper"))
    summary: Frame = Frame(
        "decision", ("n", "share", "correct", "share_of_controls", "share_of_cases", "odds"), DECISIONS
    )
    values: Frame = Frame("score", ("npv", "ppv", "snpv", "sppv", "ilr", "posttest_odds", "posttest_prob", "decision"))


class NonparametricInterval(Interval):
    title = "Non-parametric uncertain interval"

    intersection: float
    ui_se: float
    ui_sp: float
    fn: float
    tp: float
    tn: float
    fp: float
    candidates: Frame = Frame(None, ("lower", "upper", "fn", "tp", "tn", "fp", "ui_se", "ui_sp"))


class OrdinalInterval(Interval):
    title = "Uncertain interval of an ordinal scale"
    unprinted = ("data_table", "intervals")

    intersection: float
    auc: float
    youden_threshold: float
    youden_j: float
    youden_sp: float
    youden_se: float
    youden_acc: float
    youden_loss: float
    data_table: Frame = Frame("threshold", (*CLASSES, "tp", "fp", "sensitivity", "specificity", "j"))
    intervals: Frame = Frame(None, ORDINAL_COLUMNS)
    candidates: Frame = Frame(None, ORDINAL_COLUMNS)


class ModelInterval(Bounds, RuleResult):
    title = "Uncertain interval of two distributions"

    intersection: float
    ui_se: float
    ui_sp: float
    status: int
    message: str
    _distributions: tuple[Any, Any] | None = None


class NormalInterval(ModelInterval):
    title = "Uncertain interval of two normal distributions"

    mu0: float
    sd0: float
    mu1: float
    sd1: float


class BinormalInterval(Interval, NormalInterval):
    title = "Binormal uncertain interval"

    box_cox: float | None


class TwoGraphRoc(Interval):
    title = "Two-graph ROC"

    se_criterion: float
    sp_criterion: float
    model: str


class GreyZone(Interval):
    title = "Grey zone"
    unprinted = ("table",)

    neg: float
    pos: float
    pretest_prob: float
    table: Frame = Frame(
        "threshold",
        (
            *(*CLASSES, "tp", "fp", "sensitivity", "specificity", "lr_negative", "lr_positive"),
            *("posttest_odds_negative", "posttest_odds_positive"),
            *("posttest_prob_negative", "posttest_prob_positive"),
        ),
    )


class Nomogram(Result):
    title = "Fagan's nomogram"

    pre: float
    post_pos: float
    post_neg: float
    min_lrpos: float
    max_lrneg: float
    minse: float
    minsp: float

    @property
    def conclusion(self) -> str:
        return (
            f"A probability of {show(self.pre)} becomes {show(self.post_pos)} after a positive test and "
            f"{show(self.post_neg)} after a negative one."
        )
