"""A rule-out and a rule-in cut-off that keep their promises in new patients."""

from __future__ import annotations

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.two_cutoffs import in_r, native
from pybridge.cutpoints.two_cutoffs.result import TwoCutoffs
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Direction, Label, Vector
from pybridge.inputs.sample import read_sample


@public(in_r.COUNTERPART)
def two_cutoffs(
    ref: Vector,
    test: Vector,
    *,
    sensitivity: float = 0.95,
    specificity: float = 0.95,
    confidence_level: float = 0.95,
    direction: Direction = "auto",
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> TwoCutoffs:
    """Two cut-offs with a guaranteed sensitivity and specificity, whatever the distribution of the scores.

    The guarantee is for independent people, drawn as the new patients are. A side with too few people decides nobody.
    So do both if `direction` is "auto" and the data do not show it.

    Parameters
    ----------
    sensitivity
        At least this share of all cases will not be called negative.
    specificity
        At least this share of all controls will not be called positive.
    confidence_level
        The chance that both promises hold.

    Returns
    -------
    TwoCutoffs
        The bounds, the rule, and what the guarantee costs.

    References
    ----------
    Tolerance limits from order statistics: Wilks (1941). No R package has it; `crosscheck` runs it in base R.

    Examples
    --------
    >>> two_cutoffs([0] * 200 + [1] * 200, [*range(200), *range(150, 350)]).rule
    Rule(negative below 153; uncertain 153 to 196; positive above 196)
    """
    settings = {
        "sensitivity": options.probability("sensitivity", sensitivity),
        "specificity": options.probability("specificity", specificity),
        "confidence_level": options.probability("confidence_level", confidence_level),
        "direction": options.direction(direction),
    }
    sample = read_sample(ref, test, data, freq, positive)
    if sample.clusters and sample.clusters.n_clusters < sample.rows.n:
        raise InputError("The guarantee needs independent rows. Keep one row of each cluster.")
    return run(native.two_cutoffs, sample, settings, engine)
