"""Whether each candidate improves a logistic model."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pybridge.core.job import Engine, public, run
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Label, Seed
from pybridge.inputs.risks import risk_cuts
from pybridge.inputs.study import read_study
from pybridge.markers.compare_markers import in_r, native
from pybridge.markers.compare_markers.result import MarkerComparison

type Candidate = str | Sequence[str]


@public(in_r.COUNTERPART)
def compare_markers(
    formula: str | tuple[str, Sequence[str]],
    candidates: str | Sequence[Candidate] | Mapping[str, Candidate],
    data: Data,
    *,
    cuts: float | Sequence[float] | None = None,
    validation: Data | None = None,
    step: float = 0.01,
    folds: int | None = 10,
    rng: Seed = 0,
    reference: Mapping[str, Label] | None = None,
    alpha: float = 0.05,
    positive: Label = None,
    engine: Engine = "native",
) -> MarkerComparison:
    """What each candidate adds to a logistic model.

    The likelihood-ratio test gives the verdict, after Holm's adjustment for the number of candidates. How large the
    gain is, the conclusion takes from the validation cohort or else from cross-validation. Both models use the rows
    that have the candidate. The outcome is yes or no: times to an event, and censoring, are not supported.

    Parameters
    ----------
    formula
        The base model, such as "cvd ~ log(bmi) + income" or "cvd ~ .", which is code; or `(outcome, [predictors])`,
        which are names.
    candidates
        Each is a column's name; a list of names, which is tested as one block; or terms such as "log(crp)",
        "poly(age, 2)" or "crp * sex", which may use arithmetic and a few such functions, and no other code. A dict
        gives them names.
    cuts
        The limits of clinical risk categories, for the reclassification across them. A risk on a cut is in the higher.
    validation
        Another cohort with the same columns, in which both models are judged as they were fitted.
    step
        The size of a move in the unit form.
    folds
        The folds of the cross-validation, drawn within classes, and no more than the smaller has people. None leaves
        it out.
    reference
        For a categorical predictor, the level that the others are compared with; by default its first.

    Returns
    -------
    MarkerComparison
        A row per candidate, and in `results` each one's details and models.

    References
    ----------
    Int. J. Environ. Res. Public Health 19(16), 10213. In R: `glm`, `p.adjust`, `pROC::roc.test` and
    `Hmisc::improveProb`.

    Examples
    --------
    >>> from pybridge import simulated_cohort
    >>> result = compare_markers("cvd ~ bmi + income", ["score", "uniform"], simulated_cohort())
    >>> result.table["verdict"].tolist()
    ['useful', 'not shown']
    >>> result.results["score"].model().predict({"bmi": [31], "income": ["low"], "score": [8]}).round(2).tolist()
    [0.94]
    """
    study = read_study(formula, candidates, data, positive, reference, validation)
    settings = {
        "base": str(study.base),
        "added": {name: str(terms) for name, terms in study.candidates.items()},
        "cuts": None if cuts is None else risk_cuts(cuts),
        "step": options.number("step", step, 0, 1),
        "folds": None if folds is None else options.whole_number("folds", folds, 2, 100),
        "seed": int(options.generator(rng).integers(2**31)),
        "alpha": options.probability("alpha", alpha),
    }
    return run(native.compare_markers, study, settings, engine)
