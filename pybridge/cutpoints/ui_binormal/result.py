"""The result of `ui_binormal`."""

from __future__ import annotations

from pybridge.core.style import Picture
from pybridge.cutpoints import pictures
from pybridge.cutpoints.nlopt_ui.result import NormalInterval
from pybridge.cutpoints.results import CountedResult, Interval
from pybridge.cutpoints.ui_binormal import transform
from pybridge.inputs.columns import Array


class BinormalInterval(Interval, NormalInterval):
    """The uncertain interval of two normal distributions fitted to a sample.

    Attributes
    ----------
    box_cox
        The power that the scores were transformed with, or None.
    """

    title = "Binormal uncertain interval"

    box_cox: float | None

    @property
    def methods_text(self) -> str:
        after = "" if self.box_cox is None else f" after a Box-Cox transform with power {self.box_cox:.3g}"
        fitted = f"normal distributions fitted to both groups{after}"
        return f"The uncertain interval was derived from {fitted}; {self._targets()}."

    def densities(self, scores: Array) -> tuple[Array, Array]:
        if self.box_cox is None:
            return super().densities(scores)
        controls, cases = super().densities(transform.forward(scores, self.box_cox))
        slope = scores ** (self.box_cox - 1)
        return controls * slope, cases * slope

    def pictures(self) -> dict[str, Picture]:
        return CountedResult.pictures(self) | {
            "scores": pictures.scores(self.about, self.zones, self.intersection, self.densities)
        }
