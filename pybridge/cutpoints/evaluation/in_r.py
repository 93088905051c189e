"""`Rule.evaluate` in base R."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.core.job import Job
from pybridge.core.table import CLASSES, ESTIMATE
from pybridge.cutpoints.evaluation.promise import promise_of
from pybridge.cutpoints.evaluation.result import Evaluation
from pybridge.cutpoints.figures import VALIDATED
from pybridge.cutpoints.in_r import THREE_WAY
from pybridge.cutpoints.zones import Zones
from pybridge.parity.case import flatten
from pybridge.parity.chain import Chain, Values
from pybridge.parity.counterpart import Fields
from pybridge.parity.given import given
from pybridge.r.labels import order_of, respelt
from pybridge.r.literals import RList
from pybridge.r.programs import COMPLETE_SAMPLE, RATIOS, beside

PIECEWISE = beside(__file__, "piecewise.R")
GROUP_LABELS = beside(__file__, "group_labels.R")
FIGURE_COUNTS = beside(__file__, "figure_counts.R")
ERRORS_INSIDE = beside(__file__, "errors_inside.R")
_PARTS = (beside(__file__, name) for name in ("figure_limits.R", "best_cut.R", "predictive_values.R"))
BY_GROUP = beside(__file__, "by_group.R", calls=(RATIOS, THREE_WAY, FIGURE_COUNTS, ERRORS_INSIDE, *_PARTS))

_WORDS = ("youden_origin", "promise", "overall.group", "overall.reason", "table.reason", "summary.rule")


def rule_for_r(zones: Zones, direction: str) -> RList:
    return RList(cuts=np.array(zones.cuts, float), decisions=np.add(zones.decisions, 1.0), direction=direction)


def printed(result: Evaluation) -> Values:
    """The summary's row for the groups left out goes with `validation`, which R cannot always repeat."""
    values = {name: cells for name, cells in flatten(result).items() if name not in _WORDS and len(cells)}
    for name in [name for name, cells in values.items() if name.startswith("summary.") and len(cells) > 2]:
        values[name], values[f"validation.{name}"] = values[name][:2], values[name][2:]
    return values


def in_our_order(ours: Values, r: Values, prefix: str = "") -> Values:
    """R sorts the groups by its locale, and names them with text."""
    tables = tuple(f"{prefix}{name}." for name in ("table", "validation"))
    if (labels := f"{prefix}table.group") not in ours or labels not in r:
        return r
    wanted = ours[labels].tolist()
    found = respelt(r[labels].tolist(), wanted)
    if len(wanted) != len(found) or set(wanted) != set(found):
        return r
    order = order_of(found, wanted)
    rows = {name: cells[order] for name, cells in r.items() if name.startswith(tables) and ".summary." not in name}
    return r | rows | {name: ours[labels] for name in rows if name.endswith(".group")}


def _arguments(job: Job[Any]) -> Fields:
    arguments = given(job, "ref", "test", "freq", "by", "cluster")
    rule = arguments.pop("self")
    arguments["rule"] = rule_for_r(rule.zones, rule.direction)
    if rule.levels:
        arguments["rule"]["levels"] = rule.levels
    origin = rule.origin
    if promise_of(origin, rule.zones).basis:
        promise = arguments["promise"] = RList({name: origin["counts"][name] for name in CLASSES})
        if "youden_threshold" in origin:
            promise["youden"] = origin["youden_threshold"]
        if figures := origin.get("validated"):
            cells = [[figures[name][column] for column in ESTIMATE] for name in VALIDATED]
            promise["validated"] = np.array(cells, float)
    return arguments


COUNTERPART = Chain(
    beside(__file__, "evaluate.R", calls=(COMPLETE_SAMPLE, GROUP_LABELS, PIECEWISE, BY_GROUP)),
    Evaluation,
    _arguments,
    sources={"*": "base R"},
    printed=printed,
    aligned=in_our_order,
)
