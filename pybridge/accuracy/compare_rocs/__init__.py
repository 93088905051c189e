"""Several ROC curves."""

from __future__ import annotations

from collections.abc import Sequence

from pybridge.accuracy.compare_rocs import in_r, native
from pybridge.accuracy.compare_rocs.result import RocComparison
from pybridge.accuracy.delong import Correction
from pybridge.core.job import Engine, public, run
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Direction, Label, Vector
from pybridge.inputs.scores import named_markers, read_scores


@public(in_r.COUNTERPART)
def compare_rocs(
    ref: Vector,
    markers: Sequence[Vector] | Data | Vector,
    *,
    by: Vector | None = None,
    direction: Direction | Sequence[Direction] = "auto",
    interval: Correction = "auto",
    alpha: float = 0.05,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> RocComparison:
    """The areas under the ROC curves of several markers, or of one marker in several groups, and whether they differ.

    Only the rows that have every marker are used.

    Parameters
    ----------
    markers
        The names of columns of `data`, a dict or DataFrame of markers, or a list of them; with `by`, one marker.
    by
        A group for each person, such as a centre. The groups must be of different people.
    direction
        As in `roc`: one for all, or a list with one per marker. With "auto" each marker takes its own, but groups
        share one.
    interval
        "delong" gives pROC's intervals and tests always. "auto" corrects them where a class is small or an area is
        close to 1.

    Returns
    -------
    RocComparison
        Each area, the joint test that all are equal, and every pair with Holm's adjustment.

    References
    ----------
    DeLong and others (1988); Donner and Zou (2012). In R: `pROC::cov` and `roc.test`, and `p.adjust`.

    Examples
    --------
    >>> from pybridge import simulated_cohort
    >>> result = compare_rocs("cvd", ["score", "bmi", "normal"], data=simulated_cohort())
    >>> result.table["estimate"].round(2).to_dict()
    {'score': 0.78, 'bmi': 0.63, 'normal': 0.52}
    """
    named = named_markers(markers, data)
    listed = [direction] * len(named) if isinstance(direction, str) else direction
    settings = {
        "direction": tuple(map(options.direction, options.sequence("direction", listed, len(named)))),
        "interval": options.choice("interval", interval, Correction),
        "alpha": options.probability("alpha", alpha),
    }
    return run(native.compare_rocs, read_scores(ref, named, by, data, freq, positive), settings, engine)
