"""Whether each candidate improves a logistic model."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from pybridge.core.job import Engine, public, run
from pybridge.inputs import options
from pybridge.inputs.design import read_study
from pybridge.inputs.forms import Data, Label, Seed
from pybridge.markers.compare_markers import in_r, native
from pybridge.markers.compare_markers.result import MarkerComparison


@public(in_r.COUNTERPART)
def compare_markers(
    formula: str | tuple[str, Sequence[str]],
    candidates: str | Sequence[str],
    data: Data,
    *,
    step: float = 0.01,
    folds: int | None = None,
    rng: Seed = 0,
    reference: Mapping[str, Label] | None = None,
    alpha: float = 0.05,
    positive: Label = None,
    engine: Engine = "native",
) -> MarkerComparison:
    """What each candidate adds to a logistic model.

    The likelihood-ratio test alone gives the verdict. Both models use the rows that have the candidate.

    Parameters
    ----------
    formula
        A statsmodels formula such as "cvd ~ bmi + np.log(income)", which is code; or `(outcome, [predictors])`, which
        are names.
    candidates
        Column names. A categorical one is tested as a whole.
    step
        The size of a move in the unit form.
    folds
        Compare risks cross-validated over this many folds, drawn within classes.
    reference
        For a categorical predictor, the level that the others are compared with; by default its first.

    Returns
    -------
    MarkerComparison
        A row per candidate, and each one's details in `results`.

    References
    ----------
    Int. J. Environ. Res. Public Health 19(16), 10213. In R: `glm`, `pROC::roc.test` and `Hmisc::improveProb`.

    Examples
    --------
    >>> from pybridge import simulated_cohort
    >>> compare_markers("cvd ~ bmi + income", ["score", "uniform"], simulated_cohort()).table["verdict"].tolist()
    ['useful', 'not shown']
    """
    study = read_study(formula, candidates, data, positive, reference)
    assignment = None
    if folds is not None:
        n = len(study.is_case)
        folds = options.whole_number("folds", folds, 2, min(n, 100))
        order = np.lexsort((options.generator(rng).random(n), study.is_case))
        assignment = order.argsort() % folds
    settings = {
        "step": options.number("step", step, 0, 1),
        "folds": assignment,
        "alpha": options.probability("alpha", alpha),
    }
    return run(native.compare_markers, study, settings, engine)
