"""Each predictor alone, and a base model by forward selection."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pybridge.core.job import Engine, public, run
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Label
from pybridge.inputs.study import read_study
from pybridge.markers.select_predictors import in_r, native
from pybridge.markers.select_predictors.result import PredictorSelection


@public(in_r.COUNTERPART)
def select_predictors(
    outcome: str,
    predictors: Sequence[str],
    data: Data,
    *,
    p_enter: float = 0.05,
    reference: Mapping[str, Label] | None = None,
    alpha: float = 0.05,
    positive: Label = None,
    engine: Engine = "native",
) -> PredictorSelection:
    """Each predictor alone, and a base model by forward selection.

    Parameters
    ----------
    outcome, predictors
        Names of columns of `data`.
    p_enter
        Each step adds the predictor with the smallest likelihood-ratio p-value below this.
    reference
        For a categorical predictor, the level that the others are compared with; by default its first.

    Returns
    -------
    PredictorSelection
        Each predictor's odds ratio and people per level, and the `formula` for `compare_markers`.

    References
    ----------
    In R: `glm`.

    Examples
    --------
    >>> from pybridge import simulated_cohort
    >>> select_predictors("cvd", ["bmi", "income", "uniform"], simulated_cohort()).formula
    'cvd ~ bmi + income'
    """
    settings = {"p_enter": options.probability("p_enter", p_enter), "alpha": options.probability("alpha", alpha)}
    names = [predictors] if isinstance(predictors, str) else options.sequence("predictors", predictors)
    study = read_study((outcome, ()), [[name] for name in names], data, positive, reference)
    return run(native.select_predictors, study, settings, engine)
