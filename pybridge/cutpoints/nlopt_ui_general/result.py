"""The result of `nlopt_ui_general`."""

from __future__ import annotations

from pybridge.core.style import Picture
from pybridge.cutpoints import pictures
from pybridge.cutpoints.results import ModelInterval


class GeneralInterval(ModelInterval):
    """The uncertain interval of two given distributions."""

    title = "Uncertain interval of two distributions"

    @property
    def methods_text(self) -> str:
        given = "{controls} for controls and {cases} for cases".format(**self.about.options)
        return f"The uncertain interval was derived from the distributions {given}; {self._targets()}."

    def pictures(self) -> dict[str, Picture]:
        controls, cases = self.about.options["controls"], self.about.options["cases"]
        span = [*controls("ppf", [0.005, 0.995]), *cases("ppf", [0.005, 0.995])]
        return {
            "model": pictures.model(
                lambda x: (controls("pdf", x), cases("pdf", x)), span, self.zones, self.intersection
            )
        }
