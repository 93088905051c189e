"""Which method `analyze` uses, with which options, and why."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from typing import Any, Literal, get_type_hints

from pybridge.cutpoints.cutpoint import AIMS, cutpoint
from pybridge.cutpoints.greyzone import greyzone
from pybridge.cutpoints.rank_zones import rank_zones
from pybridge.cutpoints.rpv import rpv
from pybridge.cutpoints.tg_roc import tg_roc
from pybridge.cutpoints.two_cutoffs import two_cutoffs
from pybridge.cutpoints.ui_binormal import ui_binormal
from pybridge.cutpoints.ui_nonpar import ui_nonpar
from pybridge.cutpoints.ui_ordinal import ui_ordinal
from pybridge.inputs import options
from pybridge.inputs.sample import Sample

type Method = Literal[
    "auto",
    "all",
    "rank_zones",
    "rpv",
    "ui_nonpar",
    "ui_binormal",
    "ui_ordinal",
    "tg_roc",
    "greyzone",
    "two_cutoffs",
    "cutpoint",
]
METHODS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (rank_zones, rpv, ui_nonpar, ui_binormal, ui_ordinal, tg_roc, greyzone, two_cutoffs, cutpoint)
}
_ACCEPTED = {name: list(inspect.signature(function).parameters) for name, function in METHODS.items()}
_WIDEST_SCALE = 200  # whole numbers that span more are measurements: too few people have each for rpv


def title_of(method: str) -> str:
    return get_type_hints(METHODS[method])["return"].title


def is_scale(sample: Sample) -> bool:
    return bool(sample.scores[-1] - sample.scores[0] <= _WIDEST_SCALE and sample.is_integer())


def leading_method(method: str, sample: Sample, given: Mapping[str, Any]) -> tuple[str, str]:
    """The method that gives the rule, and the reason."""
    if method in METHODS:
        return method, "it was asked for"
    if "reliability" not in given:
        usual, reason = "rank_zones", "no reliability is known, and ranks suit any unit or shape"
    elif is_scale(sample):
        usual, reason = "rpv", "the scores are a scale of whole numbers with a known reliability"
    else:
        usual, reason = "rank_zones", "the scores are no short scale of whole numbers, and ranks suit any"
    own = [option for option in given if option != "reliability"]
    takers = [name for name in (usual, *METHODS) if set(own) <= set(_ACCEPTED[name])]
    if method == "all" or not takers or takers[0] == usual:
        return usual, reason
    return takers[0], "it is the method that has the settings given"


def options_by_method(method: str, lead: str, given: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """The methods to run, the leading one first, each with those of the options that it takes."""
    names = [lead, *(name for name in METHODS if method == "all" and name != lead)]
    if lead != "cutpoint" and given.keys().isdisjoint(AIMS):  # it has no default aim
        names = [name for name in names if name != "cutpoint"]
    for option in given.keys() - {"reliability"}.union(*(_ACCEPTED[name] for name in names)):
        raise options.unknown_name(f"option of {' or '.join(names)} called", option, _ACCEPTED[lead])
    settings = {name: {option: given[option] for option in given if option in _ACCEPTED[name]} for name in names}
    if lead == "rpv" and method != "rpv":
        settings[lead].setdefault("ordered", True)
    return settings
