"""The result of `cutpoint`."""

from __future__ import annotations

from pybridge.core.paper import given_share
from pybridge.cutpoints.single_cut import SingleCut


class Cutpoint(SingleCut):
    """The best single cut for a purpose.

    Attributes
    ----------
    threshold
        The first positive score; infinite if it is cheapest to call everyone negative.
    """

    title = "Cut-point"

    @property
    def aim(self) -> str:
        options = self.about.options
        for index, other in (("sensitivity", "specific"), ("specificity", "sensitive")):
            if (least := options.get(f"min_{index}")) is not None:
                return f"the most {other} cut with a {index} of at least {given_share(least)} in the sample"
        given = options["prevalence"]
        where = "the sample's prevalence" if given is None else f"a prevalence of {given_share(given)}"
        cost = f"{options['cost_ratio']:g} false alarm{'s' * (options['cost_ratio'] != 1)}"
        return f"the cut with the lowest cost at {where} when a missed case counts as {cost}"

    @property
    def _traded(self) -> bool:
        return "cost_ratio" in self.about.options

    @property
    def caveat(self) -> str:
        if self.sensitivity and self.specificity:
            return ""
        calls = f"calls {'no case' if self.specificity else 'every control'} positive"
        return f"The test is of no use for this purpose: {self.aim} {calls}."
