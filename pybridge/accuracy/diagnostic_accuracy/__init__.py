"""The two-by-two table of a test against its reference standard."""

from __future__ import annotations

from pybridge.accuracy.diagnostic_accuracy import in_r, native
from pybridge.accuracy.diagnostic_accuracy.result import DiagnosticAccuracy
from pybridge.core.intervals import Interval
from pybridge.core.job import Engine, public, run
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Label, Vector
from pybridge.inputs.positives import Reading, Side, read_four_counts, read_positives


@public(in_r.COUNTERPART)
def diagnostic_accuracy(
    ref: Vector | None = None,
    test: Vector | None = None,
    *,
    threshold: float | str | None = None,
    direction: Side | None = None,
    test_positive: Label = None,
    tp: int | None = None,
    fp: int | None = None,
    fn: int | None = None,
    tn: int | None = None,
    prevalence: float | None = None,
    interval: Interval = "auto",
    alpha: float = 0.05,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> DiagnosticAccuracy:
    """Sensitivity, specificity, predictive values and likelihood ratios of a yes-or-no test, each with its interval.

    Parameters
    ----------
    test
        Each person's result, or a score if `threshold` is given.
    threshold
        The first positive score, or its label on an ordered scale. The intervals hold only if it was chosen
        without these people; otherwise see `cutpoint`.
    direction
        With a threshold: "<" if cases score higher, so that scores from it upwards are positive, or ">" if lower.
        It is never taken from the data.
    test_positive
        The result that is positive. Without it: 1, True, "positive", "pos" or "+"; or `positive`, if the test has
        the same words as `ref`.
    tp, fp, fn, tn
        In place of `ref` and `test`: the true positives, false positives, false negatives and true negatives.
    prevalence
        Add the predictive values at this prevalence, as a case-control study must.
    interval
        "wilson" is R's: Wilson's for proportions, and the log method for ratios. "auto" departs from those
        only where a cell has fewer than 5 people.

    Returns
    -------
    DiagnosticAccuracy
        The counts, and a table of the indices.

    References
    ----------
    Simel and others (1991); Donner and Zou (2012). In R: `epiR::epi.tests(method = "wilson")`.

    Examples
    --------
    >>> result = diagnostic_accuracy(tp=36, fp=12, fn=9, tn=68)
    >>> result.table.loc["lr_positive", ["estimate", "ci_low", "ci_high"]].astype(float).round(3).tolist()
    [5.333, 3.103, 9.168]
    """
    settings = {
        "prevalence": options.optional_probability("prevalence", prevalence),
        "interval": options.choice("interval", interval, Interval),
        "alpha": options.probability("alpha", alpha),
    }
    counts, reading = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}, Reading(threshold, direction, test_positive)
    if any(count is not None for count in counts.values()):
        if any(given is not None for given in (ref, test, data, freq, positive, *reading)):
            raise InputError("Give either the four counts tp, fp, fn and tn, or ref and test with their options.")
        people = read_four_counts(counts)
    elif ref is None or test is None:
        raise InputError("Give ref and test, or the four counts tp, fp, fn and tn.")
    else:
        people = read_positives(ref, {"test": (test, reading)}, data, freq, positive)
    return run(native.diagnostic_accuracy, people, settings, engine)
