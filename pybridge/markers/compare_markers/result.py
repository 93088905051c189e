"""The results of `compare_markers`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal

from pybridge.accuracy.compare_auc.result import AucComparison
from pybridge.core import paper, style
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import ESTIMATE, Frame, Table, from_rows
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.about import shortlist
from pybridge.inputs.columns import Array
from pybridge.markers.compare_markers import wording
from pybridge.markers.compare_markers.wording import GAINS, HEADINGS
from pybridge.markers.nested_models import LEVEL_COLUMNS, ODDS_COLUMNS, Model
from pybridge.markers.printing import odds_table
from pybridge.markers.reclassification.result import Reclassification
from pybridge.markers.risk_model import RiskModel

if TYPE_CHECKING:
    import pandas as pd

type Sample = Literal["in_sample", "cross_validated", "validated"]
GAIN_COLUMNS = ("statistic", *ESTIMATE, "interval")
_MOST_TOLD = 3  # the candidates whose gains the conclusion spells out


def marker_columns(settings: Mapping[str, Any], validated: bool) -> list[str]:
    gains = [name for name in GAINS if settings["cuts"] or not name.endswith("categories")]
    columns = ["n", "n_cases", "df", *ODDS_COLUMNS[:3], "wald_p", "lr_chi2", "lr_p", "holm_p", "score_p"]
    columns += [*gains[:3], "auc_p", *gains[3:]]
    columns += [f"{name}_cv" for name in gains] * bool(settings["folds"])
    columns += [f"{name}_validation" for name in ("n", "n_cases", *gains)] * validated
    return [*columns, "verdict"]


class MarkerResult(Result):
    """Everything about one candidate.

    Attributes
    ----------
    marker
        Its name.
    coefficients
        Those of the extended model, with odds ratios.
    in_sample, cross_validated, validated
        Its rows of the comparison's tables of these names, by statistic.
    auc
        The extended model's AUC beside the base model's, in the people who fitted them.
    continuous, unit, event_rate, categories
        Reclassification in those people, with any change as a move, with one of more than `step`, with one across
        the event rate, and with one across `cuts` if those were given.
    """

    title = "One candidate marker"
    main_table = "coefficients"

    marker: str
    coefficients: Frame = Frame("term", ("coefficient", "std_error", *ODDS_COLUMNS))
    in_sample: Frame = Frame("statistic", ("estimate",))
    cross_validated: Frame = Frame("statistic", GAIN_COLUMNS[1:])
    validated: Frame = Frame("statistic", GAIN_COLUMNS[1:])
    auc: AucComparison
    continuous: Reclassification
    unit: Reclassification
    event_rate: Reclassification
    categories: Reclassification | None = None
    _row: Mapping[str, Any]
    _models: tuple[Model, Model]
    _risks: Mapping[str, tuple[Array, Array, Array, Array]]

    def base_model(self) -> RiskModel:
        """The base model, as fitted to the people who have this candidate."""
        return RiskModel(self.about.columns["ref"], self._models[0])

    def model(self) -> RiskModel:
        """The extended model."""
        return RiskModel(self.about.columns["ref"], self._models[1])

    def risks(self, sample: Sample = "cross_validated") -> pd.DataFrame:
        """Each person's class (`ref`) and risks (`base`, `extended`), by the position of their row in its table."""
        import pandas as pd

        if (sample := options.choice("sample", sample, Sample)) not in self._risks:  # type: ignore[assignment]
            raise InputError(f"This candidate has no risks that are {sample!r}. It has {options.listing(self._risks)}.")
        rows, is_case, old, new = self._risks[sample]
        return pd.DataFrame({"ref": is_case.astype(int), "base": old, "extended": new}, pd.Index(rows, name="row"))

    def _samples(self) -> dict[str, dict[str, Any]]:
        return {name: paper.rows_of(self.stored(name)) for name in HEADINGS if len(self.stored(name))}

    @property
    def conclusion(self) -> str:
        row, test = self._row, wording.test_of(self._row, self._row["family"] > 1)
        verdict = {
            "useful": f"Adding {self.marker} improves the model's fit",
            "too sparse": f"There are too few people to tell whether {self.marker} improves the model",
        }.get(row["verdict"], f"There is no evidence that {self.marker} improves the model")
        gain = wording.gain_of(row, self._samples(), self.about, self.about.level)
        return f"{verdict} (likelihood-ratio test, {test}; {wording.people(row)}). With it, {gain}."

    @property
    def methods_text(self) -> str:
        return wording.methods({self.marker: self._row}, self._samples().values(), self.about, self._row["family"])

    def sections(self) -> Iterator[tuple[str, Table]]:
        samples, titles = self._samples(), {"validated": "Validation", "in_sample": "In sample, which flatters"}
        rows = [
            (title, *(wording.gain_cell(own[name]) for own in samples.values()))
            for name, title in GAINS.items()
            if name in samples["in_sample"]
        ]
        header = ("Statistic", *(titles.get(name, HEADINGS[name]) for name in samples))
        yield "Gains" + f" ({self.about.level} CI)" * (len(samples) > 1), paper.printed(header, rows)
        if "validated" in samples:
            calibration = wording.calibration_table({self.marker: samples["validated"]}, {self.marker: self._row})
            yield "Calibration in the validation cohort", calibration
        terms = {name: values[1:] for name, values in self.stored("coefficients").with_labels().items()}
        yield "The extended model", odds_table(Table(terms), self.about.level)

    def pictures(self) -> dict[str, Picture]:
        return (self.categories or self.event_rate).pictures()


class MarkerComparison(Result):
    """What each candidate adds to a base model.

    Attributes
    ----------
    table
        Per candidate: its people, odds ratio, tests, and the estimates of the next three tables, those of the last
        two ending in `_cv` and `_validation`. `lr_p` is the plain p-value and `holm_p` the adjusted one; `score_p` is
        there where people are few. The verdict is "useful", "not shown", "too sparse" if the score test does not
        agree, or "constant", "collinear" or "one class" where there is no test.
    in_sample, cross_validated, validated
        Per candidate and `statistic`, the estimate, its limits and their method: both AUCs and their difference, the
        IDI, and the NRI and kappa in each form. `validated` adds each model's calibration. `in_sample` has the
        estimates alone, since an interval around a flattered figure need not hold the true one.
    odds_ratios
        Those of every candidate's terms.
    levels
        The people and the cases per level of each categorical predictor.
    """

    title = "Candidate markers"
    main_table = "table"

    table: Frame = Frame("marker")
    in_sample: Frame = Frame("marker", GAIN_COLUMNS[:2])
    cross_validated: Frame = Frame("marker", GAIN_COLUMNS)
    validated: Frame = Frame("marker", GAIN_COLUMNS)
    odds_ratios: Frame = Frame("term", ("marker", *ODDS_COLUMNS))
    levels: Frame = Frame("predictor", LEVEL_COLUMNS)
    _results: dict[str, MarkerResult] | None = None

    @property
    def results(self) -> Mapping[str, MarkerResult]:
        """The full result of each candidate that could be tested. The R engine has the tables only."""
        return dict(self._results or {})

    def _samples(self) -> dict[str, dict[str, Any]]:
        """Those that there are, the least flattering first."""
        return {name: wording.by_marker(self.stored(name)) for name in HEADINGS if len(self.stored(name))}

    @property
    def conclusion(self) -> str:
        rows, samples = paper.rows_of(self.stored("table")), self._samples()
        tested = sorted((name for name in rows if rows[name]["lr_p"] >= 0), key=lambda name: rows[name]["lr_p"])
        useful, several = [name for name in tested if rows[name]["verdict"] == "useful"], len(tested) > 1
        if not tested:
            return "No candidate could be tested."
        if useful:
            among = f"Of {len(tested)} candidates, " if several else "Adding "
            parts = [f"{among}{shortlist(useful, 9)} improve{'s' * (len(useful) == 1)} the model's fit."]
        else:
            sparse = any(row["verdict"] == "too sparse" for row in rows.values())
            doubt = "There are too few people to tell whether" if sparse else "There is no evidence that"
            parts = [f"{doubt} {f'any of {len(tested)} candidates' if several else tested[0]} improves the model."]
        for name in useful[:_MOST_TOLD] or tested[:1]:
            row, level = rows[name], self.about.level * (len(parts) == 1)
            gain = wording.gain_of(
                row, {sample: own.get(name, {}) for sample, own in samples.items()}, self.about, level
            )
            who = "it" if not several else name if useful else f"the strongest, {name}"
            own = f"; {wording.people(row)}" * (row["n"] != self.n)
            test = "likelihood-ratio test, " * bool(level) + wording.test_of(row, several)
            parts.append(f"With {who} ({test}{own}), {gain}.")
        return " ".join(parts)

    @property
    def methods_text(self) -> str:
        table, gains = self.stored("table"), [own for sample in self._samples().values() for own in sample.values()]
        return wording.methods(paper.rows_of(table), gains, self.about, int((table["lr_p"] >= 0).sum()))

    def sections(self) -> Iterator[tuple[str, Table]]:
        rows, level = paper.rows_of(self.stored("table")), self.about.level
        yield (
            f"Likelihood-ratio tests against the base model: {self.about.options['base'] or 'no predictors'}",
            wording.test_table(rows),
        )
        for name, gains in self._samples().items():
            yield HEADINGS[name] + f" ({level} CI)" * (name != "in_sample"), wording.gain_table(gains, self.about)
            if name == "validated":
                yield "Calibration in the validation cohort", wording.calibration_table(gains, rows)
        if len(self.stored("odds_ratios")):
            yield "Each candidate beside the base predictors", odds_table(self.stored("odds_ratios"), level)

    def pictures(self) -> dict[str, Picture]:
        if not (samples := self._samples()):
            return {}
        sample, gains = next(iter(samples.items()))
        where = "in the validation cohort" if sample == "validated" else "cross-validated"
        where = "in sample" if sample == "in_sample" else f"{where}, with {self.about.level} interval"
        base = self.about.options["base"] or "no predictors"
        order = sorted(gains, key=lambda marker: -gains[marker]["auc_gain"]["estimate"])

        def forest(name: str) -> Picture:
            table = Table(from_rows((gains[marker][name] for marker in order), "marker", *GAIN_COLUMNS), "marker")
            picture = style.forest(table, "estimate", f"{GAINS[name]}, {where}", 0)
            return picture._replace(caption=f"What each candidate adds to a model with {base}. {picture.caption}")

        return {"forest": forest("auc_gain"), "nri": forest(f"nri_{wording.nri_form(self.about)}")}
