"""What a manuscript says of a result: what was analysed, and a methods paragraph with its sources."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pybridge.core import paper
from pybridge.inputs.about import About, shortlist
from pybridge.version import __version__

if TYPE_CHECKING:
    from pybridge.core.result import Result


def _listed(values: Any) -> str:
    if isinstance(values, str):
        return f"the {values.replace('_', ' ')}" if values == "event_rate" else values
    return shortlist([paper.score(value) for value in values])


# The options that say which question was asked. How it was answered is for the methods paragraph.
_SETTINGS: dict[str, tuple[str, Callable[[Any], str]]] = {
    "base": ("Base model", lambda base: base or "no predictors"),
    "added": ("Candidates", lambda added: shortlist(list(added))),
    "weights": ("Weights", _listed),
    "cuts": ("Cuts", _listed),
    "prevalence": ("Assumed prevalence", paper.given_share),
    "pretest_prob": ("Pretest probability", paper.given_share),
}
_HELD_IN = ("groups", "clusters", "ratings", "subject", "rater")  # columns of labels


def analysed(about: About) -> dict[str, str]:
    """The columns, the people and the question, each under its heading."""
    settings = {
        heading: form(about.options[name])
        for name, (heading, form) in _SETTINGS.items()
        if about.options.get(name) is not None and (name != "weights" or isinstance(about.options[name], str))
    }
    return about.facts(most=200) | settings | ({"Preparation": " ".join(about.reading)} if about.reading else {})


def methods_paragraph(result: Result) -> tuple[str, list[str]]:
    """The paragraph, and the sources that it cites by number."""
    text, cited = _with_citations(result.methods_text)
    engine = ", calling R" if result.engine == "r" else ""
    software = f"Computations were made with pybridge {__version__}{engine}."
    return " ".join([*_data_sentences(result.about), text, software]), cited


def _data_sentences(about: About) -> list[str]:
    sentences = [
        f"The {role} {'were' if role.endswith('s') else 'was'} {'in ' * (role in _HELD_IN)}{shortlist(names, 200)}."
        for role, names in about.named().items()
    ]
    if reference := about.reference("meant"):
        sentences.append(f"The reference standard was {reference}.")
    sentences += about.reading
    if about.n_dropped:
        gone = f"{about.n_dropped:,} {'was' if about.n_dropped == 1 else 'were'} left out {about.why_left_out()}"
        sentences.append(f"Of {about.n + about.n_dropped:,} in the data, {gone}, which left {about.people()}.")
    elif about.n:
        sentences.append(f"The data held {about.people()}.")
    return sentences


def _with_citations(text: str) -> tuple[str, list[str]]:
    """A source's number ends the first sentence that names it."""
    sources = tomllib.loads(Path(__file__).with_name("sources.toml").read_text(encoding="utf-8"))
    cited: list[str] = []

    def marked(sentence: re.Match[str]) -> str:
        found = ((re.search(name, sentence[0]), source) for name, source in sources.items() if source not in cited)
        new = [source for _, source in sorted((match.start(), source) for match, source in found if match)]
        numbers = ", ".join(str(len(cited) + place) for place in range(1, len(new) + 1))
        cited.extend(new)
        return sentence[0] + f" [{numbers}]" * bool(new)

    return re.sub(r"(?:[^.]|\.(?! |$))+", marked, text), cited
