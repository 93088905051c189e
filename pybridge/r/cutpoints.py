"""Adapters for the cut-point functions of UncertainInterval and pROC."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.distributions import Distribution
from pybridge.inputs.sample import Sample
from pybridge.r.adapter import Adapter, check_matrix, expand
from pybridge.results import cutpoints, intervals
from pybridge.results.zones import DECISIONS, NEGATIVE, POSITIVE, UNCERTAIN, UNDEFINED, Zones, fill_undefined

Fields = dict[str, Any]
_UI = ("UncertainInterval",)


def _rows(sample: Sample, **options: Any) -> Fields:
    ref, test = expand(sample.rows.freq, sample.is_case, sample.row_scores)
    if sample.is_integer() and np.abs(sample.scores).max() < 10_000:
        test = test.astype(np.int32)  # R tabulates integers several times faster, and these cannot overflow
    return {"ref": ref, "test": test, **options}


def _options(_: None, **options: Any) -> Fields:
    return options


def _quality(sample: Sample, *, alpha: float, **options: Any) -> Fields:
    check_matrix("quality.threshold", sample.n0 * sample.n1)
    return _rows(sample, **options)


def _nonpar(sample: Sample, **options: Any) -> Fields:
    check_matrix("ui.nonpar", len(sample.scores) ** 2 // 4)
    return _rows(sample, **options)


def _kernel(sample: Sample, *, bw: float | str, **options: Any) -> Fields:
    return _rows(sample, bw=None if bw == "nrd0" else bw, **options)


def _greyzone(sample: Sample, **options: Any) -> Fields:
    # R insists on whole numbers, though only their order matters; so continuous scores go as ranks.
    arguments = _rows(sample, **options)
    return arguments if sample.is_integer() else arguments | {"test": sample.scores.searchsorted(arguments["test"])}


def _general(_: None, *, controls: Distribution, cases: Distribution, **options: Any) -> Fields:
    first, second = controls.in_r(), cases.in_r()
    if first is None or second is None or first[0] != second[0]:
        raise InputError(f"R needs two distributions of one of its own families, not {controls} and {cases}.")
    return {"distribution": first[0], "parameters_d0": first[1], "parameters_d1": second[1], **options}


def _nomogram(_: None, *, prob_pre_test: float, given: str, pair: tuple[float, ...]) -> Fields:
    return {"prob_pre_test": prob_pre_test, given: pair}


def _rpv_zones(fields: Fields, sample: Sample, options: Fields) -> Fields:
    scale, ranges = fields["values"]["score"], fields["ranges"]
    decisions = np.full(len(scale), UNDEFINED)
    for code in (NEGATIVE, POSITIVE, UNCERTAIN):  # R can put a score in two classes; uncertain then wins
        for name, lower, upper in zip(ranges["decision"], ranges["lower"], ranges["upper"], strict=True):
            if name == DECISIONS[code]:
                decisions[(scale >= lower) & (scale <= upper)] = code
    decisions = fill_undefined(decisions)
    fields["values"]["decision"] = np.array(DECISIONS, dtype=object)[decisions]
    zones = Zones.of_scale(scale, decisions)
    return {"_zones": zones, "direction": zones.direction() or "<", "values.decision": True}


def _thresholds(fields: Fields, sample: Sample, options: Fields) -> Fields:
    lower, upper, direction = options["threshold"], options["threshold_upper"], fields["direction"]
    zones = Zones.single(lower, direction) if upper is None else Zones.interval(lower, upper, direction)
    return {"threshold": lower, "threshold_upper": upper, "_zones": zones}


def _single(fields: Fields, sample: Sample, options: Fields) -> Fields:
    return {"_zones": Zones.single(fields["threshold"], fields["direction"])}


def _around(fields: Fields, data: Any, options: Fields) -> Fields:
    zones = Zones.around(fields["lower"], fields["upper"], fields["direction"], fields["intersection"])
    labels = {"box_cox": None} if options.get("box_cox") is False else {}
    if "controls" in options:
        return {"_zones": zones, "_distributions": (options["controls"], options["cases"])}
    return {"_zones": zones, **labels}


def _open_interval(fields: Fields, sample: Sample, options: Fields) -> Fields:
    return {"_zones": Zones.interval(fields["lower"], fields["upper"], fields["direction"], False), **options}


def _grey_scores(fields: Fields, sample: Sample, options: Fields) -> Fields:
    if not sample.is_integer():
        fields["table"]["threshold"] = sample.scores[fields["table"]["threshold"].astype(np.intp)]
        for name in ("lower", "upper", "neg", "pos"):
            fields[name] = float(sample.scores[int(fields[name])]) if math.isfinite(fields[name]) else math.nan
    return {"_zones": Zones.interval(fields["lower"], fields["upper"], fields["direction"])}


def _model(fields: Fields, sample: Sample, options: Fields) -> Fields:
    return {"model": options["model"]}


ADAPTERS = (
    Adapter("rpv", _UI, intervals.RPV, _rows, _rpv_zones),
    Adapter("quality_threshold", _UI, cutpoints.Quality, _quality, _thresholds),
    Adapter("quality_threshold_uncertain", _UI, cutpoints.UncertainQuality, _quality, _thresholds),
    Adapter("roc", (*_UI, "pROC"), cutpoints.Roc, _rows),
    Adapter("youden", ("pROC",), cutpoints.Youden, _rows, _single),
    Adapter("get_intersection", _UI, cutpoints.Intersection, _kernel, _model),
    Adapter("ui_nonpar", _UI, intervals.NonparametricInterval, _nonpar, _around),
    Adapter("ui_ordinal", _UI, intervals.OrdinalInterval, _kernel, _around),
    Adapter("ui_binormal", (*_UI, "car"), intervals.BinormalInterval, _rows, _around),
    Adapter("nlopt_ui", _UI, intervals.NormalInterval, _options, _around),
    Adapter("nlopt_ui_general", _UI, intervals.ModelInterval, _general, _around),
    Adapter("tg_roc", _UI, intervals.TwoGraphRoc, _rows, _open_interval),
    Adapter("greyzone", _UI, intervals.GreyZone, _greyzone, _grey_scores),
    Adapter("nomogram", _UI, intervals.Nomogram, _nomogram),
)
