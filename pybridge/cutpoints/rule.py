"""A decision rule that outlives the analysis that found it."""

from __future__ import annotations

import copy
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from pybridge.core.job import finished, public
from pybridge.core.text import show
from pybridge.cutpoints import rule_file
from pybridge.cutpoints.evaluation.in_r import COUNTERPART
from pybridge.cutpoints.evaluation.native import evaluate
from pybridge.cutpoints.evaluation.result import Evaluation
from pybridge.cutpoints.rule_code import Language, expression
from pybridge.cutpoints.zones import DECISIONS, UNCERTAIN, Segment, Zones
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.about import names_of
from pybridge.inputs.columns import Array, Column, as_column, recode
from pybridge.inputs.forms import Data, Label, Vector
from pybridge.inputs.frames import gather
from pybridge.inputs.from_r import inside_r
from pybridge.inputs.sample import sample_of

if TYPE_CHECKING:
    from os import PathLike


@cache
def _decision_dtype() -> Any:
    import pandas as pd

    # reticulate cannot make a factor of pandas' own type for text.
    return pd.CategoricalDtype(pd.Index(DECISIONS, dtype=object if inside_r() else None), ordered=True)


class Rule:
    """Turns scores into the decisions negative, uncertain and positive.

    Take one from a result's `rule`, from `Rule.load`, or write down published bounds.

    Parameters
    ----------
    lower, upper
        The ends of the uncertain interval.
    direction
        "<" if controls score lower than cases, and ">" if they score higher.
    inclusive
        Whether the bounds themselves are uncertain.

    Examples
    --------

    >>> Rule(22, 25, direction=">").predict([19, 24, 28]).tolist()
    ['positive', 'uncertain', 'negative']
    """

    lower: float
    upper: float
    direction: str
    inclusive: bool
    levels: tuple[str, ...] | None
    zones: Zones
    _origin: dict[str, Any]

    def __init__(self, lower: float, upper: float, *, direction: Literal["<", ">"], inclusive: bool = True) -> None:
        lower = options.number("lower", lower)
        upper = options.number("upper", upper, lower)
        side = options.choice("direction", direction, ("<", ">"))
        zones = Zones.interval(lower, upper, side, options.flag("inclusive", inclusive))
        if UNCERTAIN not in zones.decisions:
            lower = upper = math.nan
        self.__dict__.update(vars(Rule.of(zones, lower, upper, side, inclusive, None, {})))

    @staticmethod
    def of(
        zones: Zones,
        lower: float,
        upper: float,
        direction: str,
        inclusive: bool,
        levels: Sequence[str] | None,
        origin: Mapping[str, Any],
    ) -> Rule:
        """From parts that are known to fit together."""
        rule = object.__new__(Rule)
        rule.__dict__.update(
            zones=zones,
            lower=lower,
            upper=upper,
            direction=direction,
            inclusive=inclusive,
            levels=None if levels is None else tuple(levels),
            _origin=dict(origin),
        )
        return rule

    @property
    def origin(self) -> dict[str, Any]:
        """How the rule was made: the method, its options, the engine, the sample, and how it did there."""
        return copy.deepcopy(self._origin)

    def with_origin(self, **entries: Any) -> Rule:
        """The same rule, with more entries in `origin`. They must be fit for JSON."""
        origin = self._origin | entries
        return Rule.of(self.zones, self.lower, self.upper, self.direction, self.inclusive, self.levels, origin)

    def predict(self, scores: Vector) -> Any:
        """An ordered categorical of decisions; a Series with the same index if `scores` is one.

        Missing scores stay missing. The zones cover the whole line, so a score never seen in fitting gets
        the decision of the zone it falls in, and one beyond the sample's range that of the nearest zone.
        """
        import pandas as pd

        column = as_column([scores] if np.isscalar(scores) else scores, "scores")
        decisions = pd.Categorical.from_codes(self.codes(column), dtype=_decision_dtype(), validate=False)
        return decisions if column.index is None else pd.Series(decisions, column.index, name="decision")

    def codes(self, column: Column) -> Array:
        """A decision's position for each score, or -1 where it is missing."""
        values = self.positions(column).values
        codes = self.zones.classify(values)
        if not np.isfinite(values).all():
            if np.isinf(values).any():
                raise InputError(f"{column.name} has an infinite value. Replace it, or mark it as missing.")
            codes[np.isnan(values)] = -1
        return codes

    def positions(self, column: Column) -> Column:
        """Scores on the rule's own scale, whatever order the column gives its labels."""
        if self.levels is None:
            if column.scale_labels():
                raise InputError(f"The rule was made for numbers, but {column.name} holds labels.")
            return column.numeric()
        if column.levels is None:
            if not np.isnan(column.values).all():
                raise InputError(f"{column.name} holds numbers, but the rule is for {options.listing(self.levels)}.")
            return column
        named = Column(column.name, column.values, [options.plain(level) for level in column.levels])
        codes = recode(named, [options.plain(level) for level in self.levels])
        unknown = column.values[(codes < 0) & (column.values >= 0)]
        if unknown.size:
            raise options.unknown_name("level in the rule's scale called", column.levels[unknown[0]], self.levels)
        return Column(column.name, np.where(codes < 0, np.nan, codes + 1.0), index=column.index)

    @public(COUNTERPART)
    def evaluate(
        self,
        ref: Vector,
        test: Vector,
        *,
        data: Data | None = None,
        freq: Vector | None = None,
        positive: Label = None,
        by: Vector | None = None,
        cluster: Vector | None = None,
        accuracy: float = 0.8,
        prevalence: float | None = None,
        alpha: float = 0.05,
    ) -> Evaluation:
        """How the rule performs on these people, beside what it promised when it was made and beside a single cut.

        Parameters
        ----------
        by
            A group for each person, such as a centre, which gets a row of its own.
        accuracy
            The summary counts the groups whose predictive values reach this.
        prevalence
            Add the predictive values at this prevalence.

        Returns
        -------
        Evaluation
        """
        wanted = {"ref": ref, "test": test} | {
            name: x for name, x in (("by", by), ("cluster", cluster)) if x is not None
        }
        columns = gather(data, {**wanted, "freq": freq}, grouped=True)
        groups = columns.pop("by", None)
        sample = sample_of(columns | {"test": self.positions(columns["test"])}, positive, names_of(wanted))
        sample.about = replace(sample.about, levels=self.levels)
        groups = groups and groups.take(sample.rows.kept)
        result = evaluate(self.zones, self.direction, sample, groups, accuracy, prevalence, alpha, origin=self._origin)
        return finished(result.replace(_rule=f"The rule is {self._in_words()}."), sample)

    def to_code(self, language: Language, column: str = "score") -> str:
        """One expression that gives the decision's name, for where the patients' data are. Missing stays missing.

        Parameters
        ----------
        language
            "r", "sql" or "excel".
        column
            The name of the score's column. For Excel, a cell such as "B2", or else a column of the formula's table.

        Examples
        --------
        >>> print(Rule(22, 25, direction=">").to_code("r"))
        c("positive", "uncertain", "negative")[1 + (score >= 22) + (score > 25)]
        """
        return expression(self.zones, self.levels, language, column)

    def to_dict(self) -> dict[str, Any]:
        """The content of the rule's file."""
        return rule_file.encode(self)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the rule as JSON. The file is replaced whole or not at all."""
        rule_file.write(self, Path(path))

    @staticmethod
    def load(path: str | PathLike[str]) -> Rule:
        """Read a rule that `save` wrote, with this version of pybridge or an earlier one."""
        return Rule.of(**rule_file.read(Path(path)))

    def describe(self, decision: int = UNCERTAIN) -> str:
        """The scores that get a decision, in words; empty if there are none."""
        spans = [self._span(segment) for segment in self.zones.segments() if segment.decision == decision]
        return " and ".join(spans) if len(spans) < 7 else f"in {len(spans)} separate ranges"

    def _span(self, segment: Segment) -> str:
        start, end = self.name_of(segment.start), self.name_of(segment.end)
        if math.isinf(segment.start):
            return (
                "of any value" if math.isinf(segment.end) else f"{'up to' if segment.includes_end else 'below'} {end}"
            )
        if math.isinf(segment.end):
            return f"{'from' if segment.includes_start else 'above'} {start}"
        if segment.start == segment.end:
            return f"of {start}"
        start = start if segment.includes_start else f"above {start}"
        return f"{start} to {end if segment.includes_end else f'below {end}'}"

    def name_of(self, score: float) -> str:
        """A score as it is written: its label, if the scale has labels."""
        if self.levels and score in range(1, len(self.levels) + 1):
            return self.levels[int(score) - 1]
        return show(float(score), 6)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("Rules are immutable.")

    def __eq__(self, other: object) -> bool:
        """Rules are equal if they decide alike, however they were made."""
        return isinstance(other, Rule) and (self.zones, self.levels) == (other.zones, other.levels)

    def __hash__(self) -> int:
        return hash(self.zones)

    def _in_words(self) -> str:
        zones = (f"{name} {text}" for code, name in enumerate(DECISIONS) if (text := self.describe(code)))
        return "; ".join(zones)

    def __repr__(self) -> str:
        return f"Rule({self._in_words()})"
