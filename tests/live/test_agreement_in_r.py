"""The methods of agreement on R's own data sets, against plain R calls, and with faults planted in their input."""

import io

import numpy as np
import pandas as pd
import pytest

import pybridge as pb
from pybridge.agreement.cohen_kappa import native as native_kappa
from pybridge.inputs import contingency, long_ratings, measurements, panels
from pybridge.r import session
from r_reference.agreement import in_long_form
from tests.support import SHROUT_FLEISS, near, rscript

pytestmark = pytest.mark.r("psych", "lme4", "irr", "DescTools")


@pytest.fixture(scope="module")
def in_r(tmp_path_factory):
    def run(code):
        script = f"data(anxiety, diagnoses, package = 'irr'); write.csv({code}, row.names = FALSE)"
        return pd.read_csv(io.StringIO(rscript(script, tmp_path_factory.mktemp("r")).stdout))

    return run


def unchecked(check):
    return check.table.query("status == 'not compared'").index.tolist()


def test_the_gap_in_the_anxiety_ratings_is_named(in_r):
    anxiety = in_r("cbind(anxiety, plain = psych::cohen.kappa(anxiety)$cohen.kappa[2, 3])")
    plain, pair = anxiety.pop("plain")[0], ("rater2", "rater3")
    panel = pb.panel_agreement(anxiety, weights="quadratic")
    assert [panel.pairs["kappa"][2], pb.cohen_kappa(*pair, "quadratic", data=anxiety).kappa] == near([0.2298] * 2, 5e-5)
    assert plain == near(0.2520, 5e-5)
    assert pb.panel_agreement(anxiety, weights="quadratic", engine="r").pairs["kappa"][2] == near(plain)
    for function, given in ((pb.panel_agreement, ()), (pb.cohen_kappa, pair), (pb.mi_agreement, pair)):
        check = pb.crosscheck(function, *given, weights="quadratic", data=anxiety)
        assert check.ok and check.differences == ("kappa-closed-gaps",)


def test_each_p_value_of_the_diagnoses_says_whose_it_is(in_r):
    diagnoses = in_r("diagnoses")
    result = pb.mi_agreement("rater1", "rater5", data=diagnoses)
    pairs = pb.panel_agreement(diagnoses).pairs.set_index(["a", "b"])
    assert [result.kappa_p_value, pairs["kappa_p_value"]["rater1", "rater5"]] == near([0.00026] * 2, 5e-6)
    assert result.p_value == near(0.23, 0.03) and "G test of the information, p = 0.2" in result.conclusion
    assert "p of kappa" in repr(result) and "p of the information" in repr(result)
    assert pb.crosscheck(pb.panel_agreement, diagnoses).ok


def test_a_panel_that_hardly_agrees_says_how_much(in_r):
    bfi = in_r("psych::bfi[c('A2', 'C1', 'O4')]")
    result = pb.panel_agreement(bfi)
    assert result.fleiss_kappa == near(0.056, 2e-3) and "Fleiss' kappa was 0.05" in result.conclusion
    assert "95% CI 0.04" in result.conclusion and "instruments agree" not in result.conclusion
    alpha = in_r("irr::kripp.alpha(t(psych::bfi[c('A2', 'C1', 'O4')]), 'interval')$value")["x"][0]
    assert pb.panel_agreement(bfi, weights="quadratic").coefficients.loc["krippendorff", "estimate"] == near(alpha)


def test_irrs_alpha_of_complete_ratings_is_ours_only_beside_a_rating_that_cannot_count(in_r):
    ratings = "t(get(data(anxiety, package = 'irr')))"
    plain, with_gap = (
        in_r(f"irr::kripp.alpha({x})$value")["x"][0] for x in (ratings, f"cbind({ratings}, c(1, NA, NA))")
    )
    ours = pb.panel_agreement(in_r(f"as.data.frame(t({ratings}))")).coefficients.loc["krippendorff", "estimate"]
    assert ours == near(with_gap) and plain < ours - 0.005


def test_the_wald_option_is_psychs_interval(in_r):
    limits = in_r("psych::cohen.kappa(matrix(c(45, 3, 2, 0), 2))$confid")
    result = pb.cohen_kappa(table=[[45, 2], [3, 0]], interval="wald")
    assert [result.ci_low, result.kappa, result.ci_high] == near(limits.iloc[0].tolist())


def test_repeated_ratings_have_lme4s_variances(in_r):
    machines = in_r("nlme::Machines[-c(1, 2, 20, 40), ]")
    model = (
        "lme4::lmer(score ~ (1 | Worker) + (1 | Machine) + (1 | Worker:Machine), nlme::Machines[-c(1, 2, 20, 40), ])"
    )
    expected = in_r(f"as.data.frame(lme4::VarCorr({model}))").set_index("grp")["vcov"]
    result = pb.icc(machines, subject="Worker", rater="Machine", score="score")
    order = ["Worker", "Machine", "Worker:Machine", "Residual"]
    assert result.variances["variance"].tolist() == pytest.approx(expected[order].tolist(), rel=1e-3)


FRAME = pd.DataFrame(np.random.default_rng(0).integers(3, size=(60, 3)), columns=list("abc"))
FRAME = FRAME.assign(b=FRAME.b.where(FRAME.index % 3 == 0, FRAME.a), site=["x", "y"] * 30)
LOPSIDED = np.array([[1, 0.8, 0], [0.1, 1, 0.5], [0.3, 0, 1]])
CALLS = {
    "kappa": (pb.cohen_kappa, {"a": "a", "b": "b", "weights": LOPSIDED, "data": FRAME}),
    "information": (pb.mi_agreement, {"a": "a", "b": "b", "weights": LOPSIDED, "test": "chi2", "data": FRAME}),
    "groups": (pb.mi_agreement, {"pairs": [("a", "b"), ("a", "c")], "by": "site", "test": "chi2", "data": FRAME}),
    "panel": (pb.panel_agreement, {"ratings": list("abc"), "weights": LOPSIDED, "test": "chi2", "data": FRAME}),
    "long panel": (pb.panel_agreement, in_long_form(np.random.default_rng(0), FRAME[list("abc")]) | {"test": "chi2"}),
    "icc": (pb.icc, in_long_form(np.random.default_rng(0), SHROUT_FLEISS)),
    "limits": (pb.bland_altman, {"a": "a", "b": "b", "subject": np.arange(60) // 3, "data": FRAME}),
}


@pytest.mark.parametrize("name", CALLS)
def test_every_field_is_compared_and_the_exported_script_agrees(name, tmp_path):
    function, arguments = CALLS[name]
    check = pb.crosscheck(function, **arguments)
    assert check.ok and not unchecked(check)
    assert " 0 mismatches" in rscript(check.export(tmp_path)).stdout


TRUTHS = (FRAME.a > 0, FRAME.b > 0)
OTHER_FORMS = {
    "truths": (pb.cohen_kappa, TRUTHS, {}),
    "numbers and text": (pb.cohen_kappa, [FRAME[name].replace({1: 10, 2: "unclear"}) for name in "ab"], {}),
    "proportions": (pb.cohen_kappa, (), {"table": [[0.4, 0.1], [0.1, 0.4]], "n_obs": 50}),
    "two scales": (pb.mi_agreement, (), {"table": [[25, 1, 2], [1, 4, 17]], "weights": [[1, 0.5, 0], [0, 0.5, 1]]}),
    "both cut": (pb.mi_agreement, ("a", "b"), {"cuts_a": 1, "cuts_b": 2, "data": FRAME}),
    "an empty group": (pb.mi_agreement, ([1, 2, None, 1], [1, 2, 1, 2]), {"by": list("aabc")}),
    "one category": (pb.panel_agreement, ([[1, 1, None]] * 3,), {}),
    "raters of one name": (pb.icc, (pd.DataFrame(SHROUT_FLEISS, columns=list("aabb")),), {}),
    "no difference": (pb.bland_altman, (FRAME.a, FRAME.a), {}),
}


@pytest.mark.parametrize("name", OTHER_FORMS)
def test_r_reads_every_form_of_input(name):
    function, given, options = OTHER_FORMS[name]
    check = pb.crosscheck(function, *given, **options)
    assert check.verdict == "agrees" and not unchecked(check)


def transposed(weights):
    return weights.T


def halved(columns):
    return {name: column.take(np.arange(0, len(column.values), 2)) for name, column in columns.items()}


def swapped(columns):
    return columns | {"a": columns["b"], "b": columns["a"]}


def misaligned(columns):
    return columns | {"score": columns["score"].take(np.roll(np.arange(len(columns["score"].values)), 1))}


def null_variance_times_4(fit):
    return fit._replace(null_std_error=2 * fit.null_std_error)


FAULTS = [
    *((name, contingency, "agreement_weights", transposed) for name in ("kappa", "information", "panel")),
    *((name, native_kappa, "estimate", null_variance_times_4) for name in ("kappa", "information", "panel")),
    ("long panel", panels, "gather", misaligned),
    ("icc", long_ratings, "gather", misaligned),
    ("limits", measurements, "gather", halved),
    ("limits", measurements, "gather", swapped),
]


@pytest.mark.parametrize(("name", "module", "step", "fault"), FAULTS, ids=[f"{f[0]}, {f[3].__name__}" for f in FAULTS])
def test_a_planted_fault_is_a_mismatch(name, module, step, fault, monkeypatch):
    function, arguments = CALLS[name]
    sound = getattr(module, step)
    monkeypatch.setattr(module, step, lambda *given: fault(sound(*given)))
    assert pb.crosscheck(function, **arguments).verdict == "mismatch"


@pytest.mark.parametrize("field", ["variances.variance", "table.ci_low", "error.ci_high"])
def test_a_known_difference_excuses_only_the_value_that_it_predicts(field, monkeypatch):
    ratings, call = SHROUT_FLEISS.copy(), session.call
    ratings[0, 1] = np.nan
    assert "icc-missing-cells" in pb.crosscheck(pb.icc, ratings).differences

    def stand_in(program, arguments):
        reply = call(program, arguments)
        return reply._replace(values=reply.values | {field: reply.values[field] * 1.1})

    monkeypatch.setattr(session, "call", stand_in)
    assert pb.crosscheck(pb.icc, ratings).verdict == "mismatch"
