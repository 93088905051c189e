"""The result of `nlopt_ui`."""

from __future__ import annotations

from pybridge.core.style import Picture
from pybridge.cutpoints import pictures
from pybridge.cutpoints.results import ModelInterval
from pybridge.inputs.columns import Array


class NormalInterval(ModelInterval):
    """The uncertain interval of two normal distributions.

    Attributes
    ----------
    mu0, sd0, mu1, sd1
        The mean and standard deviation of controls (0) and of cases (1).
    """

    title = "Uncertain interval of two normal distributions"

    mu0: float
    sd0: float
    mu1: float
    sd1: float

    @property
    def methods_text(self) -> str:
        return (
            f"The uncertain interval was derived from normal distributions with a mean of {self.mu0:g} and an SD of "
            f"{self.sd0:g} for controls, and {self.mu1:g} and {self.sd1:g} for cases; {self._targets()}."
        )

    def densities(self, scores: Array) -> tuple[Array, Array]:
        """Those of controls and of cases, under the model."""
        return pictures.normal_curves((self.mu0, self.sd0, self.mu1, self.sd1), scores)

    def pictures(self) -> dict[str, Picture]:
        span = [mu + side * sd for mu, sd in ((self.mu0, self.sd0), (self.mu1, self.sd1)) for side in (-3.5, 3.5)]
        return {"model": pictures.model(self.densities, span, self.zones, self.intersection)}
