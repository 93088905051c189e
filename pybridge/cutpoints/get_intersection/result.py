"""The result of `get_intersection`."""

from __future__ import annotations

from pybridge.core.glossary import MODELS
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.text import show
from pybridge.cutpoints import pictures


class Intersection(Result):
    """Where two densities cross.

    Attributes
    ----------
    point, points
        The densest crossing, and all of them by ascending density.
    model
        As given.
    """

    title = "Intersection of the two densities"

    point: float
    points: tuple[float, ...]
    model: str

    @property
    def conclusion(self) -> str:
        if not self.points:
            return "The densities do not cross."
        others = f", the densest of {len(self.points)} crossings" if len(self.points) > 1 else ""
        return f"The densities cross at {show(self.point, 6)}{others}."

    @property
    def methods_text(self) -> str:
        return f"The intersection of the two densities was found from {MODELS[self.model]} (Landsheer, 2016)."

    def pictures(self) -> dict[str, Picture]:
        return {"scores": pictures.scores(self.about, None, self.point)}
