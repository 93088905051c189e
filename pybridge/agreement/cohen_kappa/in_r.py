"""`psych::cohen.kappa`, where it is wrong, and kappa's variance by the delta method."""

from __future__ import annotations

import math

import numpy as np
import scipy

from pybridge.agreement.cohen_kappa.result import Kappa
from pybridge.agreement.gaps import closed_gaps, is_plain, raw, table_of_numbers
from pybridge.agreement.in_r import GWET, KAPPA, as_crosstab, raw_pair
from pybridge.inputs.columns import Array
from pybridge.inputs.contingency import Contingency
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.known import KnownDifference
from pybridge.r.programs import beside


def delta_method(counts: Array, weights: Array) -> tuple[float, float, float, float]:
    """Kappa, its standard error, and the observed and expected agreement."""
    p = counts / counts.sum()
    rows, columns = p.sum(axis=1), p.sum(axis=0)
    observed, expected = (weights * p).sum(), rows @ weights @ columns
    if 1 - expected < 1e-14:
        return math.nan, math.nan, observed, expected
    kappa = (observed - expected) / (1 - expected)
    gradient = (weights - (1 - kappa) * np.add.outer(weights @ columns, rows @ weights)) / (1 - expected)
    variance = (p * (gradient - (p * gradient).sum()) ** 2).sum() / counts.sum()
    return kappa, math.sqrt(variance) if variance > 1e-22 else 0.0, observed, expected


def _plain(case: Case) -> bool:
    return is_plain(case, [case.once(raw)[name] for name in "ab"])


def _table(case: Case) -> list[Array]:
    """The counts and the weights: of the user's numbers, or else as R made them from the user's labels."""
    if _plain(case):
        return list(table_of_numbers(case, *(case.once(raw)[name].values for name in "ab")))
    labels = [name.removeprefix("counts.") for name in case.r if name.startswith("counts.")][1:]
    return [np.array([case.r[f"{table}.{label}"] for label in labels]).T for table in ("counts", "weights")]


def _with_error(case: Case, kappa: float, error: float, least: float) -> Fields:
    low, high = (kappa + scipy.stats.norm.isf(case.options["alpha"] / 2) * error * np.array([-1, 1])).clip(least, 1)
    wald = {"ci_low": low, "ci_high": high} if case.r["interval"][0] == "wald" else {}
    return {"kappa": kappa, "std_error": error} | wald


def _oracle(case: Case) -> Fields:
    kappa, error, _, _ = delta_method(*case.once(_table))
    return _with_error(case, kappa, error, min(-1, kappa))


def _as_psych(case: Case) -> Fields:
    """Its variance, with the wrong margin. A value within that formula's rounding error of it is taken as it is."""
    counts, weights = case.once(_table)
    kappa, _, observed, expected = delta_method(counts, weights)
    p = counts / counts.sum()
    margins = np.add.outer(p.sum(axis=0) @ weights, p.sum(axis=1) @ weights)
    scores = weights * (1 - expected) - margins * (1 - observed)
    size = counts.sum() * (1 - expected) ** 4
    variance = max((p * scores**2).sum() - (observed * expected - 2 * expected + observed) ** 2, 0) / size
    rounding, found = 16 * np.finfo(float).eps * (1 - expected) / size, case.r["std_error"][0]
    return _with_error(case, kappa, found if abs(found**2 - variance) <= rounding else math.sqrt(variance), -1)


def _is_asymmetric(case: Case) -> bool:
    return bool((case.once(_table)[1] != case.once(_table)[1].T).any())


_ERROR = ("std_error", "ci_*")
_DIFFERENCES = (
    closed_gaps(("kappa", *_ERROR), _plain),
    KnownDifference(
        "kappa-asymmetric-weights",
        "Uses the transposed weights for one margin of the variance.",
        "The delta-method variance.",
        _ERROR,
        _is_asymmetric,
        predicts=_as_psych,
    ),
    KnownDifference(
        "kappa-cancellation",
        "Loses digits of the variance when that is near zero or chance agreement is high.",
        "Computes it from the disagreement, which does not cancel.",
        _ERROR,
        lambda case: not _is_asymmetric(case) and abs(case.r["std_error"][0] - case.once(_oracle)["std_error"]) > 1e-13,
        predicts=_as_psych,
    ),
)


def _labels(fields: Fields, table: Contingency, options: Fields) -> Fields:
    fields["counts"]["cells"] = fields["counts"]["cells"].astype(np.int64)
    return {name: as_crosstab(fields[name], table.row_levels, table.column_levels) for name in ("counts", "weights")}


COUNTERPART = Counterpart(
    beside(__file__, "cohen_kappa.R", calls=(*KAPPA, GWET)),
    Kappa,
    raw_pair,
    _labels,
    _DIFFERENCES,
    _oracle,
    sources={"kappa": "psych", "std_error": "psych", "ci_*": "psych or, for the score interval, base R", "*": "base R"},
)
