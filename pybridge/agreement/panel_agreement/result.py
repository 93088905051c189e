"""The result of `panel_agreement`."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from pybridge.agreement import wording
from pybridge.agreement.coefficients import COEFFICIENTS
from pybridge.agreement.crosstabs import CROSS_INDEX
from pybridge.agreement.mi_agreement.result import tested
from pybridge.agreement.pictures import against_information, heat
from pybridge.agreement.wording import cells, decimals
from pybridge.core import style
from pybridge.core.paper import p_is, p_value, share, with_interval
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import Frame, Table
from pybridge.inputs.about import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_PAIRS = 28  # to print
_FLEISS = "Fleiss'"


class Panel(Result):
    """Agreement among raters who use one set of categories.

    Attributes
    ----------
    verdict
        "mixed" if the test finds that the raters differ. Otherwise "agreement", "disagreement" or "inconclusive", as
        the interval of Fleiss' kappa lies above, below or around zero.
    fleiss_kappa
        As in `coefficients`.
    light_kappa, agreement, disagreement, mutual_information
        The means, over the pairs, of Cohen's kappa and of the information in bits.
    n_raters, n_ratings, n_compared
        The raters, their ratings, and the subjects with two ratings or more. `n` counts those with one too.
    raters_p_value
        Of the test that all raters depart equally often from the others. None without a subject whose three or more
        ratings tell raters apart.
    coefficients
        Rows percent (as a share), fleiss, conger, gwet, krippendorff and brennan_prediger, all with the weights.
    raters
        Each rater's number of ratings, and mean agreement with the others.
    categories
        How often each category was used.
    pairs
        Each pair on the subjects whom both rated: Cohen's kappa with its interval and `kappa_p_value`, and the
        information with its own `p_value` and `verdict`, as in `mi_agreement`.
    weights
        How far each pair of categories counts as agreement.
    """

    title = "Agreement of a panel"
    main_table = "pairs"

    verdict: str
    fleiss_kappa: float
    light_kappa: float
    agreement: float
    disagreement: float
    mutual_information: float
    n_raters: int
    n_ratings: int
    n_compared: int
    raters_p_value: float | None
    coefficients: Frame = Frame("coefficient", ("estimate", "std_error", "ci_low", "ci_high"), COEFFICIENTS)
    raters: Frame = Frame("rater", ("n", "agreement"))
    categories: Frame = Frame("category", ("n", "share"))
    pairs: Frame = Frame()
    weights: Frame = Frame(CROSS_INDEX)

    def _row(self, name: str) -> tuple[float, float, float]:
        table, row = self.stored("coefficients"), COEFFICIENTS.index(name)
        return table["estimate"][row], table["ci_low"][row], table["ci_high"][row]

    @property
    def _names(self) -> list[str]:
        weighted = "weighted " * bool(wording.weighting(self))
        return [
            "Weighted agreement" if weighted else "Percent agreement",
            f"Fleiss' {weighted}kappa",
            f"Conger's {weighted}kappa",
            wording.gwet_name(self),
            f"Krippendorff's {weighted}alpha",
            f"Brennan and Prediger's {weighted}coefficient",
        ]

    @property
    def conclusion(self) -> str:
        level, raters = self.about.level, self.stored("raters")
        kappa = with_interval(decimals, *self._row("fleiss"), level)
        raw = with_interval(share, *self._row("percent"), level)
        agreed = (
            f"weighted agreement was {raw}" if wording.weighting(self) else f"two raters agreed in {raw} of comparisons"
        )
        text = (
            f"In {counted(self.n_ratings, 'rating')} of {counted(self.n, 'subject')} by {self.n_raters} raters, "
            f"{agreed}, and {wording.kappa_name(self, _FLEISS)} was {kappa}."
        )
        commonest = self.stored("categories")["share"].max()
        text += wording.lopsided(self, commonest, self.fleiss_kappa, self._row("gwet"), level)
        if self.verdict != "mixed" or self.raters_p_value is None:
            return text
        weakest = raters["rater"][np.nanargmin(raters["agreement"])]
        return (
            f"{text} The raters differed in how well they agreed with the others (test of equal raters, "
            f"{p_is(self.raters_p_value)}); rater {weakest!r} agreed least."
        )

    @property
    def methods_text(self) -> str:
        weights, options = wording.weighting(self), self.about.options
        text = (
            f"Agreement among {self.n_raters} raters on {counted(self.n, 'subject')} was measured by percent "
            f"agreement, Fleiss' and Conger's kappa, {wording.gwet_name(self)}, Krippendorff's alpha, and Brennan and "
            f"Prediger's coefficient, {f'all with {weights}' if weights else 'all unweighted'}."
        ) + wording.scale(self.stored("categories")["category"].tolist())
        if missing := self.n * self.n_raters - self.n_ratings:
            text += f" Of {self.n * self.n_raters:,} possible ratings, {missing:,} were missing; all others were used."
        if self.n > self.n_compared:
            text += (
                f" The observed agreement and Krippendorff's alpha rest on the {counted(self.n_compared, 'subject')} "
                "with two ratings or more; single ratings count towards the other coefficients' chance agreement."
            )
        how = "Wald's, with Student's t" if options["interval"] == "wald" else wording.SCORE_INTERVAL
        text += f" Standard errors are Gwet's, for these raters. Each {self.about.level} confidence interval is {how}."
        if self.raters_p_value is not None:
            text += (
                " Whether the raters depart equally often from the others was tested by the Cochran-Mantel-Haenszel "
                "statistic, stratified by subject."
            )
        return (
            f"{text} Each pair was compared, on the subjects whom both rated, by {wording.kappa_name(self)} and by "
            f"mutual information, {tested(options)}."
        )

    def estimates(self) -> dict[str, float]:
        found = dict(zip(COEFFICIENTS, self.stored("coefficients")["estimate"].tolist(), strict=True))
        return {"fleiss": found["fleiss"]} | found

    def held_options(self) -> dict[str, Any]:
        return {"interval": "none"}

    def sections(self) -> Iterator[tuple[str, Table]]:
        table, raters, categories = (self.stored(name) for name in ("coefficients", "raters", "categories"))
        heading = f"Estimate ({self.about.level} CI)"
        errors = [decimals(value) for value in table["std_error"]]
        yield "", Table({"Coefficient": self._names, heading: cells(decimals, table), "Standard error": errors})
        shares = [share(own) for own in categories["share"]]
        yield "Categories", Table({"Category": categories["category"], "Ratings": categories["n"], "Share": shares})
        if self.n_raters > 2:
            test = "" if self.raters_p_value is None else f" (test of equal raters: {p_is(self.raters_p_value)})"
            agreement = {"Agreement with the others": [decimals(value) for value in raters["agreement"]]}
            yield f"Raters{test}", Table({"Rater": raters["rater"], "Ratings": raters["n"], **agreement})
        if math.comb(self.n_raters, 2) <= _MOST_PAIRS:
            pairs = self.stored("pairs")
            columns = {
                "Pair": [f"{a}, {b}" for a, b in zip(pairs["a"], pairs["b"], strict=True)],
                "Subjects": pairs["n"],
                f"Kappa ({self.about.level} CI)": cells(decimals, pairs, "kappa"),
                "p of kappa": [p_value(p) for p in pairs["kappa_p_value"]],
                "Mutual information, bits": [decimals(bits) for bits in pairs["mutual_information"]],
                "p of the information": [p_value(p) for p in pairs["p_value"]],
            }
            yield f"Pairs (their mean, Light's kappa, is {decimals(self.light_kappa)})", Table(columns)

    def pictures(self) -> dict[str, Picture]:
        title = f"Agreement, with {self.about.level} interval"
        found = {"coefficients": style.forest(self.stored("coefficients"), "estimate", title, 0, self._names)}
        if self.n_raters > 2:
            found["pairs"] = Picture(
                self._draw_pairs, f"{wording.kappa_name(self)} for each pair of raters.", 4.8, alone=True
            )
        return found | against_information(self.stored("pairs"))

    def _draw_pairs(self, ax: Axes) -> None:
        names, kappas = self.stored("raters")["rater"].tolist(), np.full((self.n_raters - 1,) * 2, np.nan)
        kappas.T[np.triu_indices(self.n_raters - 1)] = self.stored("pairs")["kappa"]
        heat(ax, kappas, lambda i, j: f"{kappas[i, j]:z.2f}".replace("nan", ""), names[1:], names[:-1], "Kappa", 1.0)
