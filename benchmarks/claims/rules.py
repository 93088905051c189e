"""Whether what is said about a rule holds in the population that its sample came from."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

import pybridge as pb
from benchmarks.claims.accuracy import binormal
from benchmarks.claims.trial import covers, covers_rows, rejects, trial
from pybridge.core.paper import rows_of
from pybridge.cutpoints.figures import VALIDATED
from pybridge.workflows.analyze.choice import METHODS

# Each kind of score: the cases' spread on a normal scale where the controls' is one, and the score of a value there.
KINDS = {
    "short scale": (1.0, lambda z: np.clip(np.rint(3 + 2 * z), 0, 10)),
    "whole-number laboratory value": (1.3, lambda z: np.rint(100 * np.exp(0.2 * z))),
    "skewed": (1.5, np.exp),
}
_QUANTILES = ndtri((np.arange(20_000) + 0.5) / 20_000)
_ELSEWHERE = 0.1  # another prevalence


class Design(NamedTuple):
    kind: str
    n: int  # patients
    auc: float  # before rounding
    prevalence: float
    rows: int = 1  # of each patient, with a correlation of 0.7
    reliability: float | None = None

    def scores(self, is_case, noise):
        spread, score = KINDS[self.kind]
        spread = spread if self.auc > 0.5 else 1
        return score(np.where(is_case, ndtri(self.auc) * np.hypot(1, spread) + spread * noise, noise))

    def draw(self, rng, cohort=False):
        """The number of cases is fixed, except in a `cohort`."""
        patient = np.arange(self.n).repeat(self.rows)
        ref = patient < (rng.binomial(self.n, self.prevalence) if cohort else round(self.n * self.prevalence))
        noise = 0.7**0.5 * rng.normal(size=self.n)[patient] + 0.3**0.5 * rng.normal(size=len(patient))
        return {"ref": ref, "test": self.scores(ref, noise)} | ({"cluster": patient} if self.rows > 1 else {})

    def sites(self):
        """A sixth, a third and a half of the patients, with prevalences that average to this one."""
        parts = (6, 1.5), (3, 0.75), (2, 1)
        return [self._replace(n=self.n // part, prevalence=self.prevalence * times) for part, times in parts]

    def draw_sites(self, rng):
        parts = [site.draw(rng, cohort=True) for site in self.sites()]
        sample = {name: np.hstack([part[name] for part in parts]) for name in parts[0]}
        by = np.repeat(np.arange(len(parts)), [len(part["ref"]) for part in parts])
        return sample | {"by": by} | ({"cluster": sample["cluster"] + self.n * by} if self.rows > 1 else {})


@cache
def population(design):
    """The scores of controls, and of as many cases."""
    return [design.scores(is_case, _QUANTILES) for is_case in (False, True)]


@cache
def _distinct(design):
    return [np.unique(scores, return_counts=True) for scores in population(design)]


def truth(design, zones):
    """A rule's figures in the population."""
    controls, cases = (np.bincount(zones.classify(x), people, 3) / people.sum() for x, people in _distinct(design))
    (tn, unsure0, fp), (fn, unsure1, tp) = controls * (1 - design.prevalence), cases * design.prevalence
    decided = [tp / (tp + fn), tn / (tn + fp), tn / (tn + fn), tp / (tp + fp), (tn + tp) / (tn + tp + fn + fp)]
    minus, _, plus = cases / controls
    odds = _ELSEWHERE / (1 - _ELSEWHERE)
    found = dict(zip(VALIDATED, [*decided, unsure0 + unsure1, cases[0], controls[2]], strict=True))
    found |= {"cases_found": cases[2], "controls_cleared": controls[0], "prevalence": design.prevalence}
    found |= {"share_negative": tn + fn, "share_positive": fp + tp, "lr_negative": minus, "lr_positive": plus}
    found |= {"snpv": 1 / (1 + minus), "npv_at_prevalence": 1 / (1 + odds * minus)}
    return found | {"sppv": 1 / (1 + 1 / plus), "ppv_at_prevalence": 1 / (1 + 1 / (odds * plus))}


def _covers_by_group(table, designs, zones):
    """Every interval in a table of `Rule.evaluate`, whose rows come from these designs."""
    truths = [truth(design, zones) for design in designs]
    names = [column.removesuffix("_ci_low") for column in table.columns if column.endswith("_ci_low")]
    return [covers(table, [own[name] for own in truths], f"{name}_") for name in names]


def _covers_compared(result, design, methods):
    """The validated figures in these rows of the comparison, of the methods that found a rule."""
    rows, found = rows_of(result.stored("comparison")), np.full((len(methods), len(VALIDATED)), np.nan)
    for place, (name, own) in enumerate(methods.items()):
        if own and own.zones.cuts and result.informative:
            true = truth(design, own.zones)
            found[place] = [covers(rows[name], true[figure], f"validated_{figure}_") for figure in VALIDATED]
    return found


@trial
def validated_figures(rng, design):
    """Bias, of NPV, PPV and accuracy, and coverage are over the samples whose rule has that figure."""
    result = pb.analyze(**design.draw(rng), reliability=design.reliability)
    found = {"in_order": result.zones.is_ordered(), "called_small": "too small to judge" in result.conclusion}
    if not result.zones.cuts:
        return found
    table, true = result.stored("validated"), list(truth(design, result.zones).values())[: len(VALIDATED)]
    found |= {"bias": (table["estimate"] - true)[2:5], "validated": covers(table, true)}
    return found | {"comparison": _covers_compared(result, design, {"youden": result.youden})}


@trial
def lucky_figures(rng, design):
    """Of the first sample of a weak test that gets a rule."""
    while not (pb.roc(**(sample := design.draw(rng))).informative and (result := pb.analyze(**sample)).zones.cuts):
        pass
    return {"validated": covers_rows(result.stored("validated"), truth(design, result.zones))[: len(VALIDATED)]}


@trial
def compared_methods(rng, design):
    result = pb.analyze(**design.draw(rng), method="all", reliability=design.reliability)
    return {"comparison": _covers_compared(result, design, dict.fromkeys(METHODS) | result.intervals)}


@trial
def analysis_by_site(rng, design):
    """The rule comes from all the sites together."""
    result = pb.analyze(**design.draw_sites(rng), prevalence=_ELSEWHERE, reliability=design.reliability)
    if not result.zones.cuts:
        return {}
    true = truth(design, result.zones)
    return {
        "at_prevalence": covers(result.stored("at_prevalence"), [true[f"{x}pv_at_prevalence"] for x in "np"]),
        "sites": _covers_by_group(result.sites.stored("table"), design.sites(), result.zones),
    }


@trial
def noise_called_informative(rng, design):
    """`analyze` takes its verdict from `roc`."""
    return {"informative": pb.roc(**design._replace(auc=0.5).draw(rng)).informative}


@trial
def noise_without_warning(rng, design):
    """Every method that finds a rule warns by the same test."""
    return {"silent": "no evidence that the test separates" not in pb.youden(**design.draw(rng)).conclusion}


@trial
def promises_kept(rng, design):
    """Whether both promises hold: by `two_cutoffs`, and by plain quantiles."""
    sample = design.draw(rng)
    rules = {"kept": pb.two_cutoffs(**sample), "plain": pb.tg_roc(**sample, se_criterion=0.95, sp_criterion=0.95)}
    found = {name: truth(design, rule.zones) for name, rule in rules.items()}
    return {name: max(own["cases_missed"], own["controls_flagged"]) <= 0.05 for name, own in found.items()}


@cache
def given_rule(design):
    """One with bounds at the classes' medians."""
    return pb.Rule(*(float(np.median(scores)) for scores in population(design)), direction="<")


@trial
def given_thresholds(rng, design):
    rule, sample = given_rule(design), design.draw(rng, cohort=True)
    if sample["ref"].sum() < 2:
        return {}
    table = pb.quality_threshold(**sample, threshold=rule.lower, threshold_upper=rule.upper, direction="<")
    table, true = table.stored("intervals"), truth(design, rule.zones)
    return {"intervals": covers(table, [true[name] for name in table.labels])}


@trial
def evaluation(rng, design):
    """Of a given rule, in everyone and in each site."""
    rule = given_rule(design)
    result, true = rule.evaluate(**design.draw_sites(rng), prevalence=_ELSEWHERE), truth(design, rule.zones)
    return {
        "figures": covers_rows(result.stored("figures"), true),
        "overall": _covers_by_group(result.stored("overall"), [design], rule.zones),
        "table": _covers_by_group(result.stored("table"), design.sites(), rule.zones),
    }


@trial
def promise_called_broken(rng, method, design):
    """The second cohort comes from the same population, and is five times as large."""
    rule = method(**design.draw(rng)).rule
    result, true = rule.evaluate(**design._replace(n=5 * design.n).draw(rng)), truth(design, rule.zones)
    figures = result.stored("figures")
    promised = covers(figures, [true[name] for name in figures.labels], "promised_")
    return {"worse": "than was promised:" in result.conclusion, "promised": promised}


@trial
def noise_inside(rng, n, tied):
    """Uniform scores that tell nothing."""
    ref, test = rng.random(n) < 0.3, rng.integers(8, size=n) if tied else rng.uniform(-0.5, 7.5, n)
    result = pb.quality_threshold_uncertain(ref, test, 1, 6, intersection=3.5, direction="<")
    return {
        "intervals": covers(result.stored("intervals"), [0.3, 0.5, 0.5, 0.7, 0.3, 0.5]),
        "chi_square.p_value": rejects(result.stored("chi_square")["p_value"]),
        "t_p_value": rejects(result.t_p_value),
    }


@trial
def normal_scores_called_misfit(rng, n0, n1):
    ref, (scores,) = binormal(rng, n0, n1, [0.85])
    return {"misfit": not pb.ui_binormal(ref, scores).fits}
