"""Agreement by local mutual information."""

from __future__ import annotations

from collections.abc import Sequence

from pybridge.agreement.arguments import Test, Weights, check_source, significance, weights_name
from pybridge.agreement.mi_agreement import in_r, native
from pybridge.agreement.mi_agreement.result import MutualInformation
from pybridge.core.job import Engine, public, run
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.count_tables import read_table
from pybridge.inputs.forms import Data, Label, Matrix, Vector
from pybridge.inputs.instruments import read_pairs


@public(in_r.COUNTERPART)
def mi_agreement(
    a: Vector | None = None,
    b: Vector | None = None,
    *,
    table: Matrix | None = None,
    pairs: Sequence[tuple[str, str]] | None = None,
    by: Vector | None = None,
    weights: Weights = None,
    levels: Sequence[Label] | Sequence[Sequence[Label]] | None = None,
    cuts_a: float | Sequence[float] | None = None,
    cuts_b: float | Sequence[float] | None = None,
    test: Test = "auto",
    alpha: float = 0.05,
    data: Data | None = None,
    freq: Vector | None = None,
    engine: Engine = "native",
) -> MutualInformation:
    """How much two instruments agree, by kappa and by the local mutual information of each cell of their table.

    Parameters
    ----------
    a, b
        The two instruments' ratings, or names of columns of `data`.
    table
        Counts instead of ratings. A DataFrame is aligned by its labels.
    pairs, by
        Pairs of column names of `data`, and a subgroup for each person. The result's `table` has a row for each.
    weights
        How far each cell counts as agreement, from 0 to 1: "linear", "quadratic" or a matrix. It is needed if the
        instruments have different categories.
    levels
        The scale in order, as in `cohen_kappa`, or, if the instruments' categories differ, a list for each.
    cuts_a, cuts_b
        Cut a numeric instrument first; a score on a cut goes to the higher class. The classes take the other
        instrument's labels in order, if it has as many.
    test
        "auto" conditions on the margins unless the counts are large, and "exact" always does.
        `test="chi2", alpha=0.10` is the paper's.
    alpha
        The level of the test. Intervals are at 95%.

    Returns
    -------
    MutualInformation
        The information that the agreeing and the disagreeing cells hold, and the verdict.

    References
    ----------
    Kang and others (2016), BMC Med Inform Decis Mak 16, 99.

    Examples
    --------
    >>> result = mi_agreement(table=[[8, 1], [1, 31]])
    >>> round(result.agreement, 3), round(result.disagreement, 3), result.verdict
    (0.629, -0.137, 'agreement')
    """
    settings = significance(test, alpha) | {"weights": weights_name(weights)}
    if pairs is None:
        check_source(table, (a, b), (data, freq, by, cuts_a, cuts_b))
    elif data is None or not (a is None and b is None and table is None):
        raise InputError("pairs names columns of data=, and takes the place of a, b and table.")
    if table is not None:
        return run(native.mi_agreement, read_table(table, weights, levels, False), settings, engine)
    cuts = [
        None if own is None else options.ascending(name, own) for name, own in (("cuts_a", cuts_a), ("cuts_b", cuts_b))
    ]
    tables = read_pairs(data, [(a, b)] if pairs is None else pairs, pairs is not None, by, freq, cuts, weights, levels)
    if tables.key_names:
        return run(native.comparisons, tables, settings, engine)
    return run(native.mi_agreement, tables.tables[()], settings, engine)
