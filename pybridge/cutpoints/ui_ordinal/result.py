"""The result of `ui_ordinal`."""

from __future__ import annotations

from pybridge.core.table import CLASSES, Frame
from pybridge.cutpoints.results import Interval

ORDINAL_COLUMNS = (
    *("lower", "upper", "ui_sp", "ui_se", "ui_acc", "ui_ratio", "ui_c", "ui_n"),
    *("mci_sp", "mci_se", "mci_acc", "mci_c", "mci_n", "loss"),
)
_BEST = {
    "MCI.Sp+MCI.Se": "highest sum of sensitivity and specificity",
    "MCI.C": "highest AUC",
    "MCI.Acc": "highest accuracy",
    "MCI.Se": "highest sensitivity",
    "MCI.Sp": "highest specificity",
    "MCI.n": "most people",
}


class OrdinalInterval(Interval):
    """The best of all intervals around the intersection.

    Attributes
    ----------
    intersection
        The score that every interval holds.
    auc
        Of the whole scale.
    youden_threshold, youden_j, youden_sp, youden_se, youden_acc, youden_loss
        The single Youden cut, with its J, specificity, sensitivity, accuracy and loss.
    data_table
        What each score would do as a single threshold.
    intervals
        Every interval, with its indices inside (`ui_`) and outside (`mci_`), and its loss.
    candidates
        Those that meet the constraints, the chosen one first.
    """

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

    @property
    def methods_text(self) -> str:
        options = self.about.options
        limits = "AUC ({C:g}) and accuracy ({Acc:g})".format(**options["constraints"])
        loss = "{:g}, {:g} and {:g}".format(*options["weights"])
        best = f"the least loss, with weights of {loss} for false negatives, imbalance and false positives"
        if (criterion := options["select_max"][0]) != "All":
            best = f"the {_BEST[criterion]} outside it"
        return (
            f"All intervals around the score {self.intersection:g} were compared, under limits on the {limits} inside "
            f"them (Landsheer, 2016). The one with {best} was taken."
        )
