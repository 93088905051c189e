"""With two distributions, the explorer's numbers are theirs: by closed forms, SciPy, and the methods on a fine grid."""

import math
from itertools import product

import numpy as np
import pytest
from scipy.stats import norm

import pybridge as pb
from pybridge.core import paper, style
from pybridge.cutpoints.zones import NEGATIVE, POSITIVE, UNCERTAIN
from pybridge.explorer.binormal import Binormal
from pybridge.explorer.distributions import distributions
from pybridge.explorer.form import Form

MODELS = [
    Binormal(mu0, sd0, mu1, sd1, prevalence)
    for (mu0, mu1), (sd0, sd1), prevalence in product([(0, 2), (1, -0.5)], [(1, 1), (0.6, 1.1), (1.5, 0.8)], [0.2, 0.5])
]
every_model = pytest.mark.parametrize("model", MODELS, ids=lambda model: str(tuple(model)))


def show(**choices):
    return distributions(Form({key: str(value) for key, value in choices.items()}))


def figure(view, words):
    return next(row["Value"] for name, row in paper.rows_of(view.tables[0][1]).items() if words in name)


def classes(model):
    return norm(model.mu0, model.sd0), norm(model.mu1, model.sd1)


def population(model):
    """A billion people, in steps of 0.001."""
    scores = np.arange(-9000, 9001) / 1000
    weights = (1 - model.prevalence, model.prevalence)
    people = np.concatenate(
        [1e6 * weight * own.pdf(scores) for weight, own in zip(weights, classes(model), strict=True)]
    )
    return {"ref": np.repeat([0, 1], len(scores)), "test": np.tile(scores, 2), "freq": people.round()}


def test_youdens_cut_lies_halfway_between_equal_spreads():
    view = show(method="youden", mu1=1)
    assert "from 0.5 are positive" in view.conclusion and f"{norm.cdf(1 / math.sqrt(2)):.3f}" in view.conclusion
    assert figure(view, "Sensitivity") == figure(view, "Specificity") == f"{norm.cdf(0.5):.1%}"


def test_a_rare_disease_has_the_predictive_value_of_bayes():
    cut = norm.ppf(0.99)
    ppv = 0.01 * norm.sf(cut - 2) / (0.01 * norm.sf(cut - 2) + 0.99 * 0.01)
    assert figure(show(method="tg_roc", sp=99, prevalence=1), "PPV") == f"{ppv:.1%}"
    assert figure(show(method="greyzone", prevalence=1), "PPV") == "95.0%"


@every_model
def test_the_figures_are_the_masses_of_the_zones(model):
    zones = model.tg_roc(0.99, 0.97).zones
    order = slice(None, None, 1 if model.mu1 > model.mu0 else -1)
    (tn, u0, fp), (fn, u1, tp) = (np.diff([0, *own.cdf(zones.cuts), 1])[order] for own in classes(model))
    p, q = model.prevalence, 1 - model.prevalence
    expected = {
        "npv": q * tn / (q * tn + p * fn),
        "ppv": p * tp / (p * tp + q * fp),
        "accuracy": (q * tn + p * tp) / (1 - q * u0 - p * u1),
        "share_uncertain": q * u0 + p * u1,
        "cases_missed": 0.01,
        "controls_flagged": 0.03,
        "sensitivity": tp / (tp + fn),
        "specificity": tn / (tn + fp),
    }
    assert {name: model.figures(zones)[name] for name in expected} == pytest.approx(expected, rel=1e-9)


@every_model
@pytest.mark.parametrize("percentile", [0.01, 0.5, 0.99])
def test_the_percentile_is_that_of_the_mixture(model, percentile):
    (cut,), (controls, cases) = model.cut(percentile).zones.cuts, classes(model)
    below = (1 - model.prevalence) * controls.cdf(cut) + model.prevalence * cases.cdf(cut)
    assert below == pytest.approx(percentile, abs=1e-9)


def test_the_median_of_distant_classes_lies_halfway():
    assert Binormal(-3, 0.3, 5, 0.3, 0.5).cut(0.5).zones.cuts == pytest.approx((1,), abs=1e-6)


@every_model
def test_each_rule_is_that_of_the_method_in_a_whole_population(model):
    everyone = population(model)
    pairs = [
        (model.youden(), pb.youden(**everyone)),
        (model.ui_binormal(0.6, 0.6), pb.ui_binormal(**everyone, ui_se=0.6, ui_sp=0.6)),
        *((model.tg_roc(x, x), pb.tg_roc(**everyone, se_criterion=x, sp_criterion=x)) for x in (0.6, 0.95)),
    ]
    for criteria in ((0.15, 0.8), (0.19, 0.55)):
        pairs.append((model.greyzone(criteria), pb.greyzone(**everyone, criterion_values=criteria, precision=15)))
    for exact, sampled in pairs:
        assert exact.zones.cuts == pytest.approx(sampled.zones.cuts, abs=0.003), sampled.title
        assert exact.zones.decisions[::2] == sampled.zones.decisions[::2]
    assert model.auc == pytest.approx(pb.roc(**everyone).auc, abs=1e-6)


def test_the_grey_zone_meets_its_criteria_exactly_and_says_when_it_cannot():
    model = Binormal(0, 1, 2, 1, 0.3)
    figures = model.figures(model.greyzone((0.02, 0.9)).zones)
    assert (figures["npv"], figures["ppv"]) == pytest.approx((0.98, 0.9), abs=1e-9)
    zones, notes = Binormal(0, 1, 2, 3, 0.5).greyzone((0.05, 0.95))
    assert set(zones.decisions) == {UNCERTAIN, POSITIVE} and "nobody is negative" in notes[0]
    zones, notes = Binormal(0, 1, 0, 1, 0.01).greyzone((0.05, 0.95))
    assert zones.decisions == (NEGATIVE,) and "before any test" in notes[0]


def test_every_grey_zone_keeps_to_its_criteria():
    rng = np.random.default_rng(0)
    for _ in range(500):
        model = Binormal(*rng.uniform([-3, 0.3, -3, 0.3, 0.01], [3, 3, 5, 3, 0.99]))
        most, least = sorted(rng.uniform(0.01, 0.99, 2))
        zones = model.greyzone((most, least)).zones
        figures = model.figures(zones)
        assert NEGATIVE not in zones.decisions or figures["npv"] >= 1 - most - 1e-8, model
        assert POSITIVE not in zones.decisions or figures["ppv"] >= least - 1e-8, model


@pytest.mark.parametrize("method", ["ui_binormal", "youden"])
def test_equal_distributions_decide_nobody(method):
    view = show(method=method, mu1=0)
    assert "decides nobody" in view.conclusion and "AUC is 0.500" in view.conclusion


def test_no_figure_claims_certainty():
    view = show(method="youden", mu0=-3, sd0=0.3, mu1=5, sd1=0.3)
    assert figure(view, "PPV") == "over 99.99%" and figure(view, "Cases called negative") == "under 0.01%"


@pytest.mark.parametrize("method", ["ui_binormal", "tg_roc", "greyzone", "youden", "cut"])
@pytest.mark.parametrize("model", [(-3, 3, 5, 3), (0, 0.3, 2, 3), (0, 1, 0, 1), (0, 1, 0.5, 1)])
def test_the_picture_holds_both_distributions_and_the_rule(method, model):
    view = show(method=method, prevalence=1, **dict(zip(Binormal._fields, model, strict=False)))
    ax, _ = (style.draw(picture, None) for picture in view.pictures)
    for own in classes(Binormal(*model, 0.01)):
        assert np.diff(own.cdf(ax.get_xlim())) > 0.999
    named = {text.get_text() for text in ax.get_legend().get_texts()}
    assert {name for name in ("negative", "positive") if f"are {name}" in view.conclusion} <= named
