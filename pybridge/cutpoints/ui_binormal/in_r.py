"""`ui.binormal` in R, after car's transform if there is one."""

from __future__ import annotations

from pybridge.cutpoints.differences import CANCELLATION, OPTIMISER_MISSED
from pybridge.cutpoints.in_r import COUNTED, OPTIMISERS_OWN, around, optimised, program, rows
from pybridge.cutpoints.oracles import models
from pybridge.cutpoints.oracles.rule import decided, rule_follows
from pybridge.cutpoints.ui_binormal.result import BinormalInterval
from pybridge.inputs.sample import Sample
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields


def _oracle(case: Case) -> Fields:
    fields = models.model_interval(case)
    return decided(case, fields, float(fields["intersection"]))


def _labels(fields: Fields, sample: Sample, options: Fields) -> Fields:
    return around(fields, sample, options) | ({"box_cox": None} if options["box_cox"] is False else {})


COUNTERPART = Counterpart(
    program(__file__, "ui_binormal.R", "car"),
    BinormalInterval,
    rows,
    _labels,
    (CANCELLATION, OPTIMISER_MISSED),
    _oracle,
    optimised,
    OPTIMISERS_OWN,
    rule_follows,
    {"box_cox": "car", **COUNTED},
)
