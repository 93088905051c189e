"""The commands for a study of reliability or agreement."""

from typing import Annotated

from typer import Argument, Option

import pybridge as pb
from pybridge.cli.analyses import By, Freq
from pybridge.cli.running import Call, analysis
from pybridge.cli.source import Source, as_in_file, in_code_order
from pybridge.errors import InputError

Raters = Annotated[list[str] | None, Argument(metavar="[COL]...", help="A column per rater or instrument.")]
Subject = Annotated[str | None, Option(metavar="COL", help="Long form: who was rated.")]
Rater = Annotated[str | None, Option(metavar="COL", help="Long form: who rated.")]
Score = Annotated[str | None, Option(metavar="COL", help="Long form: the rating.")]
Alpha = Annotated[float, Option(help="The level of tests, and one minus the level of intervals.")]


def icc(
    source: Source,
    columns: Raters = None,
    subject: Subject = None,
    rater: Rater = None,
    score: Score = None,
    method: Annotated[str, Option(help="reml or anova.")] = "reml",
    check_keys: Annotated[bool, Option("--check-keys", help="Reverse raters who run against the others.")] = False,
    alpha: Alpha = 0.05,
) -> Call:
    """Intraclass correlations of numeric ratings, and the error of measurement."""
    named = columns or subject or rater or score
    data = source.read(scores=[*(columns or ()), score] if named else None, groups=[subject, rater])
    arguments = {"data": data, "ratings": columns or None, "subject": subject, "rater": rater, "score": score}
    return Call(pb.icc, arguments | {"method": method, "check_keys": check_keys, "alpha": alpha})


def agreement(
    source: Source,
    columns: Raters = None,
    subject: Subject = None,
    rater: Rater = None,
    score: Score = None,
    panel: Annotated[bool, Option("--panel", help="Give a panel's coefficients for two columns too.")] = False,
    weights: Annotated[str | None, Option(help="linear or quadratic, for ordered categories.")] = None,
    level: Annotated[list[str] | None, Option(metavar="LABEL", help="The categories in order; repeat it.")] = None,
    cut_a: Annotated[list[float] | None, Option(help="Cut the first, numeric instrument here; repeatable.")] = None,
    cut_b: Annotated[list[float] | None, Option(help="Cut the second here; repeatable.")] = None,
    by: By = None,
    test: Annotated[str, Option(help="For mutual information: auto, exact or chi2.")] = "auto",
    alpha: Annotated[float, Option(help="The tests' level; for a panel also one minus that of the intervals.")] = 0.05,
    freq: Freq = None,
) -> Call:
    """Agreement on categories: kappa and mutual information of two columns, or the coefficients of a panel."""
    names, long_form = columns or [], [subject, rater, score]
    if (names or not all(long_form)) if any(long_form) else len(set(names)) < max(len(names), 2):
        raise InputError("Name at least two different columns, or else give all of --subject, --rater and --score.")
    panel = panel or len(names) != 2
    if panel and (by or cut_a or cut_b):
        raise InputError("--by, --cut-a and --cut-b are for two columns, and not for a panel.")
    cut, rated = [name for name, cuts in zip(names, (cut_a, cut_b), strict=False) if cuts], names or [str(score)]
    data = source.read(scores=cut, categories=rated, groups=[by, subject, rater], counts=[freq], levels=level or ())
    data = in_code_order(data) if weights else data
    levels = as_in_file(level, [data[name] for name in rated if name not in cut]) if level else None
    shared = {"data": data, "weights": weights, "levels": levels, "freq": freq, "test": test, "alpha": alpha}
    if panel:
        return Call(
            pb.panel_agreement, shared | {"ratings": names or None, "subject": subject, "rater": rater, "score": score}
        )
    own = {"a": names[0], "b": names[1], "by": by, "cuts_a": cut_a or None, "cuts_b": cut_b or None}
    return Call(pb.mi_agreement, shared | own)


def bland_altman(
    source: Source,
    a: Annotated[str, Argument(metavar="A", help="The column of one method. Differences are A minus B.")],
    b: Annotated[str, Argument(metavar="B", help="The column of the other.")],
    subject: Annotated[str | None, Option(metavar="COL", help="Who was measured, if some have several rows.")] = None,
    log: Annotated[bool, Option("--log", help="Compare logarithms, and give ratios.")] = False,
    alpha: Alpha = 0.05,
) -> Call:
    """The bias and the limits of agreement of two measurements."""
    if a == b:
        raise InputError("Name two different columns.")
    data = source.read(scores=[a, b], groups=[subject])
    return Call(pb.bland_altman, {"data": data, "a": a, "b": b, "subject": subject, "log": log, "alpha": alpha})


COMMANDS = [analysis(command) for command in (icc, agreement, bland_altman)]
