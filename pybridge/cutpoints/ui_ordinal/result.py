"""The result of `ui_ordinal`."""

from __future__ import annotations

from pybridge.core.table import CLASSES, Frame
from pybridge.cutpoints.results import Interval

ORDINAL_COLUMNS = (
    *("lower", "upper", "ui_sp", "ui_se", "ui_acc", "ui_ratio", "ui_c", "ui_n"),
    *("mci_sp", "mci_se", "mci_acc", "mci_c", "mci_n", "loss"),
)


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
        return (
            "All intervals around the intersection of the two distributions were compared, under limits on the AUC "
            "({C:g}) and accuracy ({Acc:g}) inside them (Landsheer, 2016)."
        ).format(**self.about.options["constraints"])
