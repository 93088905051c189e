"""The result of `ui_nonpar`."""

from __future__ import annotations

from pybridge.core.table import Frame
from pybridge.cutpoints.results import Centred, Interval


class NonparametricInterval(Centred, Interval):
    """An interval of observed scores, inside which the test is little better than chance.

    Attributes
    ----------
    fn, tp, tn, fp
        The people inside the interval, by what a cut at the intersection would make of them.
    candidates
        The intervals that qualify, widest first.
    """

    title = "Non-parametric uncertain interval"

    fn: float
    tp: float
    tn: float
    fp: float
    candidates: Frame = Frame(None, ("lower", "upper", "fn", "tp", "tn", "fp", "ui_se", "ui_sp"))

    @property
    def methods_text(self) -> str:
        return (
            "The uncertain interval was searched non-parametrically around the intersection of the two densities; "
            f"{self._targets()}{', which they could not exceed' * (self.about.options['select'] == 'limited')}."
        )
