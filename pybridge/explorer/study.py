"""The page for a file: its questions, and then the library's own analysis."""

from __future__ import annotations

from typing import Any

import pybridge as pb
from pybridge.core import paper
from pybridge.core.readable import readable
from pybridge.cutpoints.area import ranks_differ
from pybridge.cutpoints.counts import resolve_direction
from pybridge.explorer.columns import Offer, labels_of, offers
from pybridge.explorer.form import Choice, Form, View
from pybridge.explorer.settings import CRITERIA_CLASH, NAMES, PERCENTILE, extremes, options_of
from pybridge.files.reading import Reader
from pybridge.inputs.reference import code_and_label
from pybridge.inputs.sample import Sample, read_sample
from pybridge.workflows.analyze.choice import METHODS, is_scale
from pybridge.workflows.analyze.steps import step

_FEW_SCORES = 40  # with no more, several percentiles would be one cut
_SIDES = {"<": "Higher", ">": "Lower"}
_FIXED: dict[str, dict[str, Any]] = {
    "rpv": {"ordered": True},
    # It is the cheapest cut where both classes and both errors weigh the same. As such, analyze validates it.
    "youden": {"method": "cutpoint", "cost_ratio": 1, "prevalence": 0.5},
}
_NO_DIRECTION = View("These data do not show which end of the scale means disease. If you know, choose it.")


class Study:
    def __init__(self, reader: Reader) -> None:
        self.name = reader.path.name
        self.diagnoses, self.scores = offers(reader)

    def __call__(self, form: Form) -> View:
        ref = form.ask("diagnosis", _column_choice("ref", "Diagnosis", self.diagnoses, self.scores))
        positive = self._ask_label(form, ref) if ref else None
        test = form.ask("score", _column_choice("test", "Test score", self.scores, self.diagnoses))
        needed = {
            "the diagnosis": not ref,
            "the label that means diseased": ref and positive is None,
            "the test score": not test,
        }
        if any(needed.values()):
            return View(f"Choose {paper.joined([name for name, is_open in needed.items() if is_open])}.", self.name)
        data = {ref: self.diagnoses.columns[ref], test: self.scores.columns[test]}
        rows = {"ref": ref, "test": test, "data": data, "positive": positive}
        try:
            sample = read_sample(ref, test, data, None, positive)
        except pb.InputError as error:
            return View(str(error), self.name)
        method = form.ask("method", Choice("method", "Method", _methods(sample), "auto"))
        view = _own_cut(form, sample) if method == "cut" else _analysis(form, method, rows, sample)
        notes = dict.fromkeys([*self.diagnoses.notes[ref], *self.scores.notes[test], *view.notes])
        return view._replace(about=f"File: {self.name}. {sample.about.describe()}", notes=list(notes))

    def _ask_label(self, form: Form, ref: str) -> Any:
        """Each column keeps its own answer, since "yes" may be diseased in one and healthy in the next."""
        column = self.diagnoses.columns[ref]
        labels = {str(label): label for label in labels_of(column)}
        shown = {text: " = ".join(dict.fromkeys(map(str, code_and_label(column, x)))) for text, x in labels.items()}
        question = Choice(f"positive.{ref}", "Which label means diseased?", shown, as_buttons=True)
        return labels.get(form.ask("label", question))


def _column_choice(key: str, label: str, offer: Offer, other: Offer) -> Choice:
    """The columns that can play neither part are explained first: they are the ones that a user misses."""
    left_out = dict(sorted(offer.refused.items(), key=lambda pair: pair[0] in other.columns))
    return Choice(key, label, {name: name for name in offer.columns}, left_out=left_out)


def _methods(sample: Sample) -> dict[str, str]:
    unsuited = [] if is_scale(sample) else ["rpv", "ui_ordinal"]
    unsuited += ["ui_nonpar", "ui_binormal"] if sample.about.levels else []
    return {method: name for method, name in NAMES.items() if method not in unsuited}


def _direction(form: Form, sample: Sample) -> str:
    """That of the data if they show one, and otherwise the user's, which is empty until it is given."""
    if ranks_differ(sample):
        return resolve_direction(sample)
    key = f"direction.{sample.columns['ref']}.{sample.about.positive}.{sample.columns['test']}"
    return form.ask("settings", Choice(key, "Which scores point to disease?", _SIDES, as_buttons=True))


def _analysis(form: Form, method: str, rows: dict[str, Any], sample: Sample) -> View:
    fixed = dict(_FIXED.get(method, {}))
    if method == "two_cutoffs" and not ranks_differ(sample):
        if not (direction := _direction(form, sample)):
            return _NO_DIRECTION
        fixed["direction"] = direction
    try:
        ends = (step(METHODS[method], sample, "native", **fixed, **own).result.zones for own in extremes(method))
        first = next(ends, None)
        idle = first is not None and all(zones == first for zones in ends)
        if (options := options_of(method, Form({}) if idle else form)) is None:
            return View(CRITERIA_CLASH)
        options = {"method": method, **fixed, **options}
        result = pb.analyze(**rows, **options).replace(sites=None)
    except pb.InputError as error:
        return View(f"This method does not suit these scores. {error}")
    return _view(result, ["For these scores, no setting of this method changes the rule."] * idle)


def _own_cut(form: Form, sample: Sample) -> View:
    direction: Any = _direction(form, sample)
    if not direction:
        return _NO_DIRECTION
    cut = _ask_cut(form, sample, direction)
    result = pb.quality_threshold("ref", "test", cut, direction=direction, data=sample)
    warning = "These figures are not validated. A cut picked for its figures tends to do worse in new patients."
    return _view(result, [warning])


def _ask_cut(form: Form, sample: Sample, direction: str) -> float:
    """The first positive score. That at the healthy end is none, as it would call everyone positive."""
    cuts = (sample.scores[1:] if direction == "<" else sample.scores[:-1]).tolist()
    running = (sample.controls + sample.cases).cumsum()

    def percentile(share: float) -> float:
        return min(max(float(sample.scores[running.searchsorted(share * running[-1])]), cuts[0]), cuts[-1])

    if len(cuts) > _FEW_SCORES:
        return percentile(form.number(PERCENTILE))
    levels = sample.about.levels
    names = {f"{cut:.15g}": levels[int(cut) - 1] if levels else f"{cut:.15g}" for cut in cuts}
    label = "Positive from" if direction == "<" else "Positive up to"
    chosen = form.ask("sliders", Choice(f"cut.{sample.columns['test']}", label, names, f"{percentile(0.5):.15g}"))
    return next(cut for cut in cuts if f"{cut:.15g}" == chosen)


def _view(result: pb.Result, notes: list[str]) -> View:
    others = result.pictures()
    pictures = others.pop("scores"), next(iter(others.values()))
    return View(result.conclusion, "", [*notes, *result.notes], pictures, readable(result), result.methods_text)
