"""A panel in psych and irr, and in base R from Gwet's definitions."""

from __future__ import annotations

from itertools import combinations
from typing import Any

import numpy as np

from pybridge.agreement import in_r
from pybridge.agreement.gaps import closed_gaps, is_plain, kappa_of_numbers, raw
from pybridge.agreement.mi_agreement.in_r import INFORMATION, tolerance, too_close
from pybridge.agreement.panel_agreement.pairs import draws_per_pair
from pybridge.agreement.panel_agreement.result import Panel
from pybridge.core.job import Job
from pybridge.inputs.columns import Array
from pybridge.inputs.panels import PanelRatings
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.r.labels import order_of, respelt
from pybridge.r.programs import beside


def _arguments(job: Job[Any]) -> Fields:
    return in_r.raw_scale(job, in_r.raw_ratings(job))


def _labels(fields: Fields, panel: PanelRatings, options: Fields) -> Fields:
    categories = fields["categories"]
    categories["category"] = respelt(categories["category"], panel.levels)
    order = order_of(categories["category"], panel.levels)
    for table, name in (("raters", "rater"), ("pairs", "a"), ("pairs", "b")):
        fields[table][name] = respelt(fields[table][name], panel.raters)
    draws = draws_per_pair(fields["n_raters"], len(order), options["alpha"])
    labels = {
        "categories": {name: [cells[i] for i in order] for name, cells in categories.items()},
        "weights": in_r.as_crosstab(fields["weights"], panel.levels, panel.levels),
        "not_returned": ["pairs.verdict"] * too_close(fields["pairs"], options["alpha"], draws),
    }
    return labels | ({"raters_p_value": None} if np.isnan(fields["raters_p_value"]) else {})


def _tolerance(case: Case, name: str, size: Array) -> Any:
    draws = draws_per_pair(int(case.r["n_raters"][0]), len(case.r["categories.n"]), case.options["alpha"])
    return tolerance(case, name, size, draws)


def _plain(case: Case) -> bool:
    arguments = case.once(raw)
    return is_plain(case, arguments["ratings"].columns if "ratings" in arguments else [arguments["score"]])


def _oracle(case: Case) -> Fields:
    arguments = case.once(raw)
    people = arguments["freq"].values if "freq" in arguments else 1
    table = in_r.cell_means(arguments)[0]
    raters = [own for own in table.T if (~np.isnan(own) * people).any()]
    kappas = [kappa_of_numbers(case, a, b) for a, b in combinations(raters, 2)]
    return {"pairs.kappa": kappas, "light_kappa": np.nanmean(kappas)}


_CALLS = (*in_r.KAPPA, in_r.COEFFICIENTS, in_r.LONG_FORM, in_r.AS_COLUMNS, INFORMATION)
COUNTERPART = Counterpart(
    beside(__file__, "panel_agreement.R", "irr", calls=_CALLS),
    Panel,
    _arguments,
    _labels,
    (closed_gaps(("pairs.kappa", "light_kappa"), _plain),),
    _oracle,
    _tolerance,
    sources={
        "pairs.kappa": "psych",
        "light_kappa": "psych",
        "fleiss_kappa": "irr or, with weights or missing ratings, base R",
        "*": "base R",
    },
)
