"""What is timed: each function beside its peers, on fresh random data, with the ratio that it should reach."""

import io
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import krippendorff
import numpy as np
import pandas as pd
import pingouin
from sklearn import metrics
from statsmodels.stats import inter_rater

import pybridge as pb

rng = np.random.default_rng()


class Job(NamedTuple):
    name: str
    size: str
    ours: Callable  # takes keywords, such as engine
    peers: dict  # R code, or a Python call
    data: dict  # the R code's variables
    target: float = 2
    in_r: bool | str = False  # whether to time engine="r" too; or the R code for it, if it does more than the peer


def scores(n, whole=False):
    ref = (rng.random(n) < 0.4).astype(int)
    test = rng.normal(ref * 1.3, 1 + 0.2 * ref)
    return {"ref": ref, "test": np.clip(np.rint(14 + 4 * test), 0, 30).astype(int) if whole else test}


def cutpoint(function, code, targets, whole=False, label="", in_r=5000, peers=None, **options):
    for n, target in targets.items():
        data = scores(n, whole)
        others = {name: lambda peer=peer, data=data: peer(*data.values()) for name, peer in (peers or {}).items()}
        call = lambda data=data, **more: function(**data, **options, **more)  # noqa: E731
        yield Job(function.__name__ + label, f"{n:,}", call, {"R": code, **others}, data, target, n == in_r)


def _youden_by_sklearn(ref, test):
    fpr, tpr, cuts = metrics.roc_curve(ref, test)
    return cuts[np.argmax(tpr - fpr)]


def cutpoints():
    million, curve = 1_000_000, "pROC::roc(ref, test, levels = 0:1, quiet = TRUE)"
    rpv = "RPV(ref, test, reliability = 0.86)"
    yield from cutpoint(pb.rpv, rpv, {200: 10, 5000: 20, million: 150}, True, reliability=0.86)
    doubles = {name: column.astype(float) for name, column in scores(million, True).items()}
    yield Job(
        "rpv, doubles on both sides",
        f"{million:,}",
        lambda: pb.rpv(**doubles, reliability=0.86),
        {"R": rpv},
        doubles,
        150,
    )
    inside = {"threshold": 0.3, "threshold_upper": 1}
    yield from cutpoint(pb.quality_threshold, "quality.threshold(ref, test, 0.3, 1)", {200: 3, 5000: 500}, **inside)
    code = "quality.threshold.uncertain(ref, test, 0.3, 1, tests = TRUE)"
    yield from cutpoint(pb.quality_threshold_uncertain, code, {200: 2, 5000: 2}, **inside)
    yield from cutpoint(pb.ui_nonpar, "ui.nonpar(ref, test)", {200: 10, 5000: 200, 20_000: 1000}, in_r=200)
    yield from cutpoint(
        pb.ui_ordinal, "ui.ordinal(ref, test, intersection = 17)", {200: 20, 5000: 200}, True, intersection=17
    )
    yield from cutpoint(pb.get_intersection, "get.intersection(ref, test)", {200: 2, 5000: 10, million: 2})
    yield from cutpoint(pb.ui_binormal, "ui.binormal(ref, test)", {200: 2, 5000: 10, million: 2})
    yield from cutpoint(pb.tg_roc, "TG.ROC(ref, test)", {200: 2, 5000: 10})
    yield from cutpoint(pb.greyzone, "greyzone(ref, test)", {200: 2, 5000: 2}, True)
    code = f"x <- test[ref == 0]; y <- test[ref == 1]; simple_roc3(x, y); simple_auc(x, y); pROC::ci.auc({curve})"
    yield from cutpoint(pb.roc, code, {200: 2, 5000: 4}, peers={"scikit-learn": metrics.roc_auc_score})
    yield from cutpoint(pb.roc, curve, {million: 8}, peers={"scikit-learn": metrics.roc_auc_score})
    code = f"pROC::coords({curve}, 'best')"
    yield from cutpoint(pb.youden, code, {200: 2, 5000: 2, million: 2}, peers={"scikit-learn": _youden_by_sklearn})
    for whole, label in ((True, ", 31 scores"), (False, ", all distinct")):
        code = f"pROC::ci.coords({curve}, 'best', ret = 'threshold', best.policy = 'random', boot.n = 2000)"
        data = scores(5000, whole)
        call = lambda data=data: pb.bootstrap(pb.youden, **data)  # noqa: E731
        yield Job("bootstrap of youden" + label, "5,000", call, {"R": code}, data, 50)
    data = scores(5000, True)
    code = "for (b in 1:100) { i <- sample(length(ref), replace = TRUE); RPV(ref[i], test[i], reliability = 0.86) }"
    yield Job(
        "bootstrap of rpv, 100 resamples",
        "5,000",
        lambda: pb.bootstrap(pb.rpv, **data, reliability=0.86, n_resamples=100),
        {"R": code},
        data,
    )
    yield Job("nlopt_ui", "", pb.nlopt_ui, {"R": "nlopt.ui()"}, {}, in_r=True)
    yield Job("nlopt_ui_general", "", pb.nlopt_ui_general, {"R": "nlopt.ui.general()"}, {}, in_r=True)
    code = "nomogram(0.1, SeSp = c(0.9, 0.8), plot = FALSE)"
    yield Job("nomogram", "", lambda **more: pb.nomogram(0.1, sesp=(0.9, 0.8), **more), {"R": code}, {}, in_r=True)


def main_job():
    """`analyze` with its validation: beside one unvalidated pass in R and, on a million rows, beside our single fit."""
    scale, continuous = scores(5000, True), scores(5000)
    scale["retest"] = scale["test"] + rng.integers(-2, 3, 5000)
    code = "r <- psych::ICC(cbind(test, retest))$results$ICC[2]; RPV(ref, test, reliability = r)"
    code += "; quality.threshold(ref, test, 15, 18)"
    yield Job("analyze, scale", "5,000", partial(pb.analyze, **scale), {"R": code}, scale, 10)
    code = "b <- ui.nonpar(ref, test); quality.threshold(ref, test, b[1], b[2])"
    yield Job("analyze, continuous", "5,000", partial(pb.analyze, **continuous), {"R": code}, continuous, 10)
    for label, fit, options in (("scale", pb.rpv, {"reliability": 0.86}), ("continuous", pb.rank_zones, {})):
        data = scores(10**6, label == "scale") | options
        peers = {f"one {fit.__name__}": partial(fit, **data)}
        yield Job(f"analyze, {label}", "1,000,000", partial(pb.analyze, **data), peers, {}, 1 / 8)
    by_groups = partial(pb.analyze, **data, by=rng.integers(500, size=10**6))
    yield Job("analyze, 500 groups", "1,000,000", by_groups, {"without groups": partial(pb.analyze, **data)}, {}, 0.1)
    code = "pROC::coords(pROC::roc(ref, test, levels = 0:1, quiet = TRUE), 0.95, 'sensitivity')"
    yield from cutpoint(pb.two_cutoffs, code, {10**6: 20})


def forms():
    """The main function with input in the other forms that users pass, and with its output used."""
    for n in (5000, 1_000_000):
        data = scores(n, True)
        ref, test = data.values()
        frame, words = pd.DataFrame(data), pd.Series(np.where(ref, "ill", "well"))
        inputs = {
            "lists": {"ref": ref.tolist(), "test": test.tolist()},
            "data=": {"ref": "ref", "test": "test", "data": frame},
            "floats with NaN": {"ref": ref, "test": np.where(rng.random(n) < 0.05, np.nan, test)},
            "nullable": {
                "ref": frame.ref.astype("boolean"),
                "test": frame.test.astype("Int64").mask(rng.random(n) < 0.05),
            },
            "categorical": {"ref": words.astype("category"), "test": frame.test.astype("category"), "positive": "ill"},
            "text labels": {"ref": words, "test": frame.test, "positive": "ill"},
        }
        for label, arguments in inputs.items():
            call = lambda arguments=arguments: pb.rpv(**arguments, reliability=0.86)  # noqa: E731
            yield Job(
                f"rpv, {label}",
                f"{n:,}",
                call,
                {"R": "RPV(ref, test, reliability = 0.86)"},
                data,
                20 if n == 5000 else 150,
            )
    data = scores(5000, True)
    yield Job(
        "rpv, printed",
        "5,000",
        lambda: repr(pb.rpv(**data, reliability=0.86)),
        {"R": "print(RPV(ref, test, reliability = 0.86))"},
        data,
    )
    yield Job(
        "rpv, to_frame",
        "5,000",
        lambda: pb.rpv(**data, reliability=0.86).to_frame(),
        {"R": "RPV(ref, test, reliability = 0.86)"},
        data,
    )
    data = {**data, "centre": rng.integers(30, size=5000)}
    rule = pb.Rule(15, 18, direction="<")
    code = "for (g in 0:29) quality.threshold(ref[centre == g], test[centre == g], 15, 18)"
    yield Job(
        "Rule.evaluate, 30 centres",
        "5,000",
        lambda: rule.evaluate("ref", "test", data=data, by="centre"),
        {"R": code},
        data,
    )
    for n in (5000, 1_000_000):
        test = scores(n)["test"]
        peers = {
            "R": "cut(test, c(-Inf, 15, 18, Inf))",
            "pandas": lambda test=test: pd.cut(test, [-np.inf, 15, 18, np.inf]),
        }
        yield Job("Rule.predict", f"{n:,}", lambda test=test: rule.predict(test), peers, {"test": test})


def pictures():
    data = scores(5000)
    yield Job(
        "plot_md, to PDF",
        "5,000",
        lambda: pb.plot_md(**data).figure.savefig(io.BytesIO(), format="pdf"),
        {"R": "plotMD(ref, test)"},
        data,
    )


def iccs():
    for (n, k), complete, incomplete in (((30, 3), 50, 5), ((2000, 2), 100, 20), ((20_000, 5), 1000, 400)):
        x, size = rng.normal(0, 2, (n, 1)) + rng.normal(0, 0.5, k) + rng.normal(size=(n, k)), f"{n:,} x {k}"
        holed = np.where(rng.random(x.shape) < 0.1, np.nan, x)
        long, wide = pd.DataFrame(x).reset_index().melt("index"), pd.DataFrame(x)
        peer = {"pingouin": lambda long=long: pingouin.intraclass_corr(long, "index", "variable", "value")}
        psych = {"R": "psych::ICC(x)"}
        yield Job("icc", size, lambda x=x, **more: pb.icc(x, **more), psych, {"x": x}, complete, n == 2000)
        yield Job("icc, 10% missing", size, lambda x=holed: pb.icc(x), psych, {"x": holed}, incomplete)
        yield Job("icc, ANOVA", size, lambda x=x: pb.icc(x, method="anova"), peer, {}, 20)
        yield Job(
            "icc, ANOVA, long form",
            size,
            lambda d=long: pb.icc(data=d, subject="index", rater="variable", score="value", method="anova"),
            peer,
            {},
        )
        yield Job("icc, DataFrame to DataFrame", size, lambda d=wide: pb.icc(d).to_frame(), peer, {})


def _panel(n, k, categories, missing=0.0):
    x = np.where(rng.random((n, k)) < 0.6, rng.integers(categories, size=(n, 1)), rng.integers(categories, size=(n, k)))
    return np.where(rng.random((n, k)) < missing, np.nan, x)


def raters():
    for n, target in ((5000, 2), (200_000, 5)):
        x = _panel(n, 5, 5, 0.1)
        peer = {"krippendorff": lambda x=x: krippendorff.alpha(x.T, level_of_measurement="nominal")}
        yield Job("panel_agreement, 10% missing", f"{n:,} x 5", lambda x=x: pb.panel_agreement(x), peer, {}, target)
    for n, k, categories in ((1000, 12, 100), (101, 100, 3)):  # psych would read 100 x 100 as a table
        x, name = _panel(n, k, categories), f"panel_agreement, {categories} categories"
        yield Job(name, f"{n:,} x {k}", lambda x=x: pb.panel_agreement(x), {"R": "psych::cohen.kappa(x)"}, {"x": x})
    for n, target in ((5000, 2), (1_000_000, 100)):
        data = dict(zip("ab", rng.normal(100, 15, n) + rng.normal(0, 4, (2, n)), strict=True))
        call = lambda data=data, **more: pb.bland_altman(**data, **more)  # noqa: E731
        yield Job("bland_altman", f"{n:,}", call, {"R": "DescTools::CCC(a, b)"}, data, target, n == 5000)
    for n in (30, 2000):
        subject, rater, _ = np.indices((n, 3, 2))
        score = rng.normal(0, 2, (n, 1, 1)) + rng.normal(size=(3, 1)) + rng.normal(size=(n, 3, 1))
        kept = rng.random(subject.shape) > 0.1
        data = {"subject": subject[kept], "rater": rater[kept], "score": (score + rng.normal(size=kept.shape))[kept]}
        peer = {"R": "lme4::lmer(score ~ (1 | subject) + (1 | rater) + (1 | subject:rater))"}
        yield Job("icc, repeated, 10% missing", f"{n:,} x 3 x 2", lambda data=data: pb.icc(**data), peer, data)


def agreements():
    for n, target in ((200, 2), (5000, 3), (1_000_000, 10)):
        a = rng.choice(5, n, p=[0.3, 0.3, 0.2, 0.1, 0.1])
        b, c = np.where(rng.random((2, n)) < 0.4, rng.integers(5, size=(2, n)), a)
        words = np.array(["none", "slight", "mild", "moderate", "severe"], dtype=object)
        kinds = {
            "": (a, b),
            ", text": (pd.Series(words[a]), pd.Series(words[b])),
            ", categorical": (pd.Series(words[a], dtype="category"), pd.Series(words[b], dtype="category")),
        }
        for label, pair in kinds.items() if n > 200 else [("", (a, b))]:
            data = {"a": words[a], "b": words[b]} if label else {"a": a, "b": b}
            psych = {"R": "psych::cohen.kappa(data.frame(a, b))" if label else "psych::cohen.kappa(cbind(a, b))"}
            for function, score in (
                (pb.cohen_kappa, metrics.cohen_kappa_score),
                (pb.mi_agreement, metrics.mutual_info_score),
            ):
                peers = psych | {"scikit-learn": lambda score=score, pair=pair: score(*pair)}
                call = lambda function=function, pair=pair, **more: function(*pair, **more)  # noqa: E731
                yield Job(
                    function.__name__ + label,
                    f"{n:,}",
                    call,
                    peers,
                    data,
                    target,
                    function is pb.cohen_kappa and n == 5000 and not label,
                )
        x = np.column_stack([a, b, c])

        def by_statsmodels(x=x):
            pairs = [inter_rater.cohens_kappa(inter_rater.to_table(x[:, own])[0]) for own in ([0, 1], [0, 2], [1, 2])]
            return pairs, inter_rater.fleiss_kappa(inter_rater.aggregate_raters(x)[0])

        peers = {"R": "psych::cohen.kappa(x); irr::kappam.fleiss(x)"} if n <= 5000 else {}
        yield Job(
            "panel_agreement",
            f"{n:,} x 3",
            lambda x=x, **more: pb.panel_agreement(x, **more),
            peers | {"statsmodels": by_statsmodels},
            {"x": x},
            2,
            n == 5000,
        )


def models():
    for n, auc_target in ((200, 2), (5000, 8), (1_000_000, 20)):
        ref, a = scores(n).values()
        old, new = 1 / (1 + np.exp(-np.array([a, a + rng.normal(ref * 0.3)])))
        data, size = {"ref": ref, "old": old, "new": new}, f"{n:,}"
        code = "f <- function(x) pROC::roc(ref, x, levels = 0:1, quiet = TRUE); pROC::roc.test(f(old), f(new))"
        yield Job(
            "compare_auc",
            size,
            lambda d=data, **more: pb.compare_auc(*d.values(), **more),
            {"R": code},
            data,
            auc_target,
            n == 5000 and same_program(pb.compare_auc, "ref, old, new"),
        )


def same_program(function, arguments):
    """The R code of engine="r", for a peer that leaves out intervals or tests. It is defined once."""
    parts = "\n".join(part.definition() for part in function.in_r.program.parts())
    return f"if (!exists('{function.__name__}')) evalq({{ {parts} }}, globalenv()); {function.__name__}({arguments})"


def accuracy():
    curves = "f <- function(x) pROC::roc(ref, x, levels = 0:1, quiet = TRUE)"
    code = f"{curves}; r <- pROC::coords(f(test), 'all'); r <- r[r$sensitivity >= 0.9, ]; r[which.max(r$specificity), ]"
    yield from cutpoint(pb.cutpoint, code, {5000: 2, 1_000_000: 20}, in_r=None, min_sensitivity=0.9)
    code = "prop.table(table(cut(test, c(-Inf, 0, 1, 2, Inf), right = FALSE), ref), 2)"
    yield from cutpoint(pb.interval_lr, code, {1_000_000: 2}, cuts=[0, 1, 2])
    for n in (5000, 1_000_000):
        ref, a = scores(n).values()
        data, size = {"ref": ref, "a": a, "b": a + rng.normal(ref * 0.3), "c": rng.normal(ref * 0.8)}, f"{n:,}"
        code = (
            f"{curves}; r <- lapply(list(a, b, c), f); combn(r, 2, function(x) pROC::roc.test(x[[1]], x[[2]])$p.value)"
        )
        call = lambda d=data, **more: pb.compare_rocs("ref", ["a", "b", "c"], data=d, **more)  # noqa: E731
        yield Job(
            "compare_rocs",
            size,
            call,
            {"R": code},
            data,
            2,
            n == 5000 and same_program(pb.compare_rocs, "ref, data.frame(a, b, c)"),
        )
        data = {name: (column > 0.6).astype(int) for name, column in data.items()}
        code = "epiR::epi.tests(as.double(t(table(a, ref)))[4:1], method = 'wilson')"
        call = lambda d=data, **more: pb.diagnostic_accuracy(d["ref"], d["a"], **more)  # noqa: E731
        yield Job(
            "diagnostic_accuracy",
            size,
            call,
            {"R": code},
            data,
            2 if n == 5000 else 8,
            n == 5000 and same_program(pb.diagnostic_accuracy, "ref, a"),
        )
    code = "apply(table(a, b, ref), 3, function(x) binom.test(c(x[1, 2], x[2, 1])))"
    yield Job("compare_tests", size, lambda: pb.compare_tests("ref", "a", "b", data=data), {"R": code}, data)


GROUPS = (cutpoints, main_job, accuracy, forms, iccs, raters, agreements, models, pictures)
