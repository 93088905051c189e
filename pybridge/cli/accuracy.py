"""The command for a study of diagnostic accuracy. Its options, and the kind of test, say which analysis is meant."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

import pybridge as pb
from pybridge.cli.analyses import Cluster, CostRatio, Freq, Least, Positive, given, side
from pybridge.cli.running import Call, analysis
from pybridge.cli.source import Source
from pybridge.errors import InputError

_SUBJECTS = {
    "diagnostic_accuracy": "the table of one yes-or-no test",
    "compare_tests": "a comparison of two yes-or-no tests",
    "interval_lr": "bands of one score",
    "cutpoint": "the choice of a cut",
    "compare_rocs": "a comparison of ROC curves",
    "roc": "one ROC curve",
}


def accuracy(
    source: Source | None,
    ref: Annotated[str | None, Option(metavar="COL", help="The true diagnosis.")] = None,
    test: Annotated[list[str] | None, Option(metavar="COL", help="A result or a score; repeat it to compare.")] = None,
    positive: Positive = None,
    test_positive: Annotated[list[str] | None, Option(metavar="LABEL", help="The result that is positive.")] = None,
    threshold: Annotated[list[str] | None, Option(metavar="SCORE", help="The first positive score, per test.")] = None,
    direction: Annotated[list[str] | None, Option(metavar="higher|lower", help="How cases score.")] = None,
    cut: Annotated[list[str] | None, Option(metavar="SCORE", help="Where a band of scores starts; repeatable.")] = None,
    min_sensitivity: Least = None,
    min_specificity: Least = None,
    cost_ratio: CostRatio = None,
    prevalence: Annotated[float | None, Option(help="Where the test will be used, if not as in the sample.")] = None,
    by: Annotated[str | None, Option(metavar="COL", help="Compare the ROC curves of these groups.")] = None,
    partial: Annotated[tuple[float, float] | None, Option(help="Add the area over this range of specificity.")] = None,
    cluster: Cluster = None,
    tp: Annotated[int | None, Option(help="In place of a file: the true positives,")] = None,
    fp: Annotated[int | None, Option(help="the false positives,")] = None,
    fn: Annotated[int | None, Option(help="the false negatives,")] = None,
    tn: Annotated[int | None, Option(help="and the true negatives.")] = None,
    interval: Annotated[Literal["wilson", "delong"] | None, Option(help="R's interval, in small samples too.")] = None,
    alpha: Annotated[float | None, Option(help="One minus the intervals' level; by default 0.05.")] = None,
    freq: Freq = None,
    save_rule: Annotated[Path | None, Option(help="Write the cut that was found, for `pybridge apply`.")] = None,
) -> Call:
    """How accurate a test is, or whether tests differ: the 2 x 2 table, bands, a cut, or ROC curves.

    A yes-or-no test, a score with --threshold, or four counts give the table; two such tests are compared. A score
    gives its ROC curve; several scores, or one with --by, are compared.
    """
    counts = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    aims = {"min_sensitivity": min_sensitivity, "min_specificity": min_specificity, "cost_ratio": cost_ratio}
    arguments = given(
        **counts, **aims, ref=ref, positive=positive, prevalence=prevalence, by=by, interval=interval,
        partial=partial, cluster=cluster, alpha=alpha, freq=freq,
        cuts=list(map(_score, cut)) if cut else None,
        threshold=_per_test("threshold", threshold, test, _score),
        direction=_per_test("direction", direction, test, side),
        test_positive=_per_test("test-positive", test_positive, test, str),
    )  # fmt: skip
    if bool(source) == bool(arguments.keys() & counts) or bool(source) != bool(ref) or bool(source) != bool(test):
        raise InputError("Give FILE with --ref and --test, or else the four counts --tp, --fp, --fn and --tn.")
    function: Callable[..., Any] = pb.diagnostic_accuracy
    if source and test:
        data = source.read(categories=[ref], predictors=test, groups=[by, cluster], counts=[freq])
        function = _meant(arguments, [_n_results(data[name]) for name in test])
        takes_scores = function not in (pb.diagnostic_accuracy, pb.compare_tests)
        if takes_scores and any(getattr(data[name], "levels", ()) is not None for name in test):  # to name a bad cell
            data = source.read(categories=[ref], scores=test, groups=[by, cluster], counts=[freq])
        roles = ("a", "b") if function is pb.compare_tests else ("test",)
        if function is not pb.compare_rocs and len(test) != len(roles):
            raise InputError(f"These options ask for {_SUBJECTS[function.__name__]}, but there are {len(test)} tests.")
        arguments |= {"markers": test} if function is pb.compare_rocs else dict(zip(roles, test, strict=True))
        arguments["data"] = data
    unused = [name for name in arguments if name not in inspect.signature(function).parameters]
    if unused := unused + ["save_rule"] * bool(save_rule and function is not pb.cutpoint):
        option = unused[0].replace("cuts", "cut").replace("_", "-")
        raise InputError(f"--{option} does not go with {_SUBJECTS[function.__name__]}, which the rest asks for.")
    return Call(function, arguments, save_rule=save_rule)


def _meant(arguments: dict[str, Any], n_results: list[int]) -> Callable[..., Any]:
    if "cuts" in arguments:
        return pb.interval_lr
    if arguments.keys() & {"min_sensitivity", "min_specificity", "cost_ratio"}:
        return pb.cutpoint
    # A curve would guess the direction of a yes-or-no test, and take "indeterminate" for a grade.
    if arguments.keys() & {"threshold", "test_positive"} or max(n_results) <= 2:
        return pb.diagnostic_accuracy if len(n_results) == 1 else pb.compare_tests
    if min(n_results) <= 3 and "direction" not in arguments:
        raise InputError(
            f"A test has only {min(n_results)} values. If they are grades, give --direction for a ROC curve. For a "
            "table, give --threshold, or mark indeterminate results as missing (--missing)."
        )
    return pb.compare_rocs if len(n_results) > 1 or "by" in arguments else pb.roc


def _n_results(cells: Any) -> int:
    """How many distinct values a test has. Words without an order can only be a yes-or-no test."""
    import numpy as np

    from pybridge.inputs.columns import as_column

    column = as_column(cells, "test")
    if column.levels is not None and not (column.ordered or column.value_labels):
        return 2
    missing = column.missing()
    return len(np.unique(column.values if missing is None else column.values[~missing]))


def _per_test(option: str, texts: list[str] | None, tests: list[str] | None, read: Callable[[str], Any]) -> Any:
    """One value for all tests, or one for each, where "none" is for a test that needs none."""
    if not texts or len(texts) == 1:
        return read(texts[0]) if texts else None
    if len(texts) != len(tests or ()):
        raise InputError(f"Give --{option} once, or once for each --test, not {len(texts)} times.")
    return tuple(None if text == "none" else read(text) for text in texts)


def _score(text: str) -> float | str:
    """A number, or the label of an ordered scale."""
    try:
        return float(text)
    except ValueError:
        return text


COMMANDS = [analysis(accuracy)]
