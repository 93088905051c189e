"""Formulas in R's or statsmodels' words. A column is a token of its own, so that its name is never evaluated."""

from __future__ import annotations

import ast
import keyword
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pybridge.errors import InputError
from pybridge.inputs import options

_MATH = ("log", "log2", "log10", "log1p", "exp", "sqrt", "abs")
# The words that both engines know, each with its spelling in Python and in R.
WORDS = {
    **{spelling: (f"np.{name}", name) for name in _MATH for spelling in (name, f"np.{name}")},
    **dict.fromkeys(("C", "factor", "as.factor"), ("C", "factor")),
    **dict.fromkeys(("pmin", "np.minimum"), ("np.minimum", "pmin")),
    **dict.fromkeys(("pmax", "np.maximum"), ("np.maximum", "pmax")),
    **dict.fromkeys(("True", "TRUE"), ("True", "TRUE")),
    **dict.fromkeys(("False", "FALSE"), ("False", "FALSE")),
    **dict.fromkeys(("^", "**"), ("**", "^")),
    **{word: (word, word) for word in ("I", "poly", "scale", "df", "degree", "raw", "<=", ">=", "==", "!=")},
    **{sign: (sign, sign) for sign in "+-*/:(),<>=&|"},
    "bs": ("bs", "splines::bs"),
}
_PYTHON_NAMES = {"np", "contr", "None", "int", "float", "Treatment", "Sum", "Poly", "Helmert", "Diff"}
_QUOTED = r"""'(?:\\['"\\nt]|[^'\\\n])*'|"(?:\\['"\\nt]|[^"\\\n])*\""""
_TOKEN = re.compile(
    rf"(?P<space>\s*)(?:Q\(\s*(?P<quoted>{_QUOTED})\s*\)|`(?P<ticked>[^`]*)`|(?P<label>{_QUOTED})"
    r"|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<name>[^\W\d][\w.]*)(?P<called>(?=\s*(?:\(|=(?!=))))?|(?P<sign>\*\*|[<>=!]=|\.\w+|\S))"
)


class Token(NamedTuple):
    kind: Literal["column", "label", "number", "word"]
    text: str
    space: str = ""  # before it


@dataclass(frozen=True)
class Terms:
    """The right-hand side of a formula."""

    tokens: tuple[Token, ...] = ()

    @classmethod
    def of(cls, columns: Iterable[str]) -> Terms:
        return sum((cls((Token("column", name),)) for name in columns), cls())

    def __add__(self, other: Terms) -> Terms:
        if not (self.tokens and other.tokens):
            return Terms(self.tokens + other.tokens)
        return Terms((*self.tokens, Token("word", "+", " "), other.tokens[0]._replace(space=" "), *other.tokens[1:]))

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(token.text for token in self.tokens if token.kind == "column"))

    @property
    def plain(self) -> bool:
        """Whether it is a sum of columns."""
        kinds, signs = ([token[part] for token in self.tokens[part::2]] for part in (0, 1))
        return not self.tokens or (set(kinds) == {"column"} and signs == ["+"] * (len(kinds) - 1))

    def strange_words(self) -> list[str]:
        """What only Python can evaluate."""
        return [token.text for token in self.tokens if token.kind == "word" and token.text not in WORDS]

    def python(self, aliases: Mapping[tuple[str, str], str]) -> str:
        """`aliases` has a variable for each column and label, by its kind and text."""
        spelt = {("word", word): python for word, (python, _) in WORDS.items()} | dict(aliases)
        return "".join(space + spelt.get((kind, text), text) for kind, text, space in self.tokens).strip()

    def __str__(self) -> str:
        return "".join(token.space + _written(token) for token in self.tokens).strip()


def _written(token: Token) -> str:
    return repr(token.text) if token.kind == "label" else token.text


def read_model(formula: Any, candidates: Any, names: Sequence[Any]) -> tuple[str, Terms, dict[str, Terms], list[str]]:
    """The outcome, the base model's terms, each candidate's, and the columns that they use."""
    added = _read_candidates(candidates, names)
    taken = [name for terms in added.values() for name in terms.columns]
    outcome, base = _read_formula(formula, names, taken)
    predictors = list(dict.fromkeys([*base.columns, *taken]))
    if outcome in predictors:
        raise InputError(f"{outcome!r} is the outcome, so it cannot be a predictor too.")
    return outcome, base, added, predictors


def _read_candidates(candidates: Any, names: Sequence[Any]) -> dict[str, Terms]:
    """Each candidate by its name."""
    if isinstance(candidates, Mapping):
        given = list(candidates.items())
    else:
        listed = [candidates] if isinstance(candidates, str) else options.sequence("candidates", candidates)
        given = [(None, candidate) for candidate in listed]
    read = [(name, read_terms(candidate, names)) for name, candidate in given]
    found = {str(terms if name is None else name): terms for name, terms in read}
    if not found or len(found) < len(given):
        raise InputError(f"The candidates must be different column names, at least one, not {candidates!r}.")
    return found


def may_be_terms(text: str) -> bool:
    return bool(re.search(r"[(+*:/]", text))


def read_terms(given: Any, names: Sequence[Any]) -> Terms:
    """A column, a list of columns, or terms in the words of `WORDS` alone, which can run no other code."""
    if not isinstance(given, str):
        if not (columns := _column_list("A candidate", given)):
            raise InputError("A candidate needs at least one column.")
        return Terms.of(columns)
    if given in names or not may_be_terms(given):
        return Terms.of([given])
    terms, depth = _read(given, names, None), 0
    if strange := terms.strange_words():
        raise InputError(
            f"{given!r} is no column, and {strange[0]!r} is not allowed in a transformation. "
            "Add a column with the values instead."
        )
    for token in terms.tokens:
        sign = token.text if token.kind == "word" else ""
        depth += (sign == "(") - (sign == ")")
        if sign in ("-", "/") and depth < 1:
            raise InputError(f"In a formula {sign} is not arithmetic. For that, write I({given}).")
    return terms


def _column_list(what: str, given: Any) -> list[str]:
    columns = list(options.sequence(what, given))
    if not all(isinstance(name, str) for name in columns):
        raise InputError(f"{what} must be column names, not {given!r}.")
    return columns


def _read_formula(formula: Any, names: Sequence[Any], taken: Iterable[str]) -> tuple[str, Terms]:
    """The outcome and the terms. A dot stands for every other column that is not `taken`."""
    if not isinstance(formula, str):
        outcome, predictors = options.sequence("formula", formula, 2)
        return _column_list("The outcome", [outcome])[0], Terms.of(_column_list("The base predictors", predictors))
    # The outcome may be quoted, and its name may itself hold a tilde.
    spellings = {text: name for name in names for text in (_quoted(str(name)), f'Q("{name}")', f"`{name}`", name)}
    splits = [(formula[:i].strip(), formula[i + 1 :]) for i, character in enumerate(formula) if character == "~"]
    if not splits:
        raise InputError(f"formula must look like 'outcome ~ a + b', not {formula!r}.")
    left, right = next((split for split in splits if split[0] in spellings), splits[0])
    outcome = spellings.get(left, left)
    if left not in spellings and left.startswith("Surv("):
        raise InputError("Times to an event are not supported. The outcome must be a column with two classes.")
    summed = [term for term in map(str.strip, right.split("+")) if term != "1"]
    if all(term in names for term in summed):
        return outcome, Terms.of(summed)
    left_out = {outcome, *taken}
    return outcome, _read(right, names, [name for name in names if isinstance(name, str) and name not in left_out])


def _read(text: str, names: Sequence[Any], others: list[str] | None) -> Terms:
    tokens = tuple(token for match in _TOKEN.finditer(text.strip()) for token in _tokens(match, names, others))
    if not tokens:
        raise InputError("The formula has nothing after its ~. For a model without predictors, write 'outcome ~ 1'.")
    return Terms(tokens)


def _tokens(match: re.Match[str], names: Sequence[Any], others: list[str] | None) -> Iterator[Token]:
    space, name = " " * bool(match["space"]), match["name"]
    if match["quoted"] or match["ticked"] is not None:
        yield Token("column", ast.literal_eval(match["quoted"]) if match["quoted"] else match["ticked"], space)
    elif match["label"]:
        yield Token("label", ast.literal_eval(match["label"]), space)
    elif match["number"]:
        yield Token("number", match["number"], space)
    elif match["sign"] == "." and others is not None:
        every = Terms.of(others).tokens or (Token("number", "1"),)
        yield from every if match.string == "." else (Token("word", "(", space), *every, Token("word", ")"))
    elif not name:
        yield Token("word", match["sign"], space)
    elif name in names and match["called"] is None:
        yield Token("column", name, space)
    elif name not in WORDS and "." in name and (owner := name.split(".")[0]) in names:  # such as age.clip(18, 90)
        yield from (Token("column", owner, space), Token("word", name.removeprefix(owner)))
    elif match["called"] is not None or name in WORDS or name.split(".")[0] in _PYTHON_NAMES or keyword.iskeyword(name):
        yield Token("word", name, space)
    else:
        raise options.unknown_name("column", name, names)


def _quoted(name: str) -> str:
    return f"Q({name!r})"


def formula_of(outcome: str, predictors: Sequence[str]) -> str:
    """A formula that pybridge and statsmodels both read."""
    outcome, *terms = (
        n if n.isidentifier() and not keyword.iskeyword(n) else _quoted(n) for n in (outcome, *predictors)
    )
    return f"{outcome} ~ {' + '.join(terms) or '1'}"


def safe_formula(outcome: str, parts: Sequence[Terms]) -> str | tuple[str, list[str]]:
    """The formula of terms that `read_terms` has read."""
    terms = sum(parts, Terms())
    if terms.plain:
        return outcome, terms.columns
    words = (x.space + (_quoted(x.text) if x.kind == "column" else _written(x)) for x in terms.tokens)
    return f"{_quoted(outcome)} ~ {''.join(words)}"
