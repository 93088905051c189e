"""A claim, and the samples that it takes to judge it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

MOST_RUNS = 6400
CLEAR = 2  # standard errors


class Limit(NamedTuple):
    words: str
    value: float
    sign: int  # 1 for a least value, -1 for a largest
    spread: float  # the SD of one run, at the limit


def at_least(share):
    return Limit(f"≥ {100 * share:g}%", share, 1, (share * (1 - share)) ** 0.5)


def at_most(share):
    return Limit(f"≤ {100 * share:g}%", share, -1, (share * (1 - share)) ** 0.5)


COVERS, REJECTS, CROSS_VALIDATED, ALWAYS = at_least(0.92), at_most(0.065), at_least(0.9), at_least(1)
UNBIASED = Limit("≤ 3 points", 0.03, -1, 0.1)


@dataclass(eq=False)
class Simulation:
    """One design. Several claims can read its figures."""

    function: Callable
    arguments: tuple
    runs: int = 0
    figures: np.ndarray | None = None
    seconds: float = 0.0

    def extend(self):
        runs, start = 4 * self.runs or 100, time.process_time()
        figures = self.function(runs, *self.arguments)
        self.figures = np.hstack(figures if isinstance(figures, tuple) else [np.ravel(figures)])
        self.runs, self.seconds = runs, time.process_time() - start


_simulation = cache(Simulation)


def designs(function, *choices):
    """A simulation for each combination. A choice that is a list is varied, and its tuples are several arguments."""
    varied = [
        [x if isinstance(x, tuple) else (x,) for x in own] if isinstance(own, list) else [(own,)] for own in choices
    ]
    return [_simulation(function, sum(parts, ())) for parts in product(*varied)]


class Claim(NamedTuple):
    functions: str  # their names, with spaces between
    text: str
    simulations: list[Simulation]
    limit: Limit = COVERS
    figures: slice | list[int] = slice(None)  # those of each simulation that it is about
    as_in_r: bool = False  # R's own interval, which has to stay as it is

    def worst(self, simulation):
        return self.limit.sign * np.nanmin(self.limit.sign * simulation.figures[self.figures])

    def margin(self, simulation):
        """By how many standard errors the limit is met."""
        gap = self.limit.sign * (self.worst(simulation) - self.limit.value) + 1e-12
        return gap * simulation.runs**0.5 / self.limit.spread if self.limit.spread else np.copysign(np.inf, gap)

    @property
    def missed(self):
        return not self.as_in_r and not all(self.margin(own) >= 0 for own in self.simulations)


def simulate(claims, seconds):
    """Runs every design, and then four times as often whichever is in most doubt for its cost. Yields each one run."""
    end = time.process_time() + seconds
    pairs = [(claim, own) for claim in claims for own in claim.simulations]
    for own in dict.fromkeys(own for _, own in pairs):
        own.extend()
        yield own
    while True:
        left = end - time.process_time()
        margins = ((claim.margin(own), own) for claim, own in pairs if own.runs < MOST_RUNS and 4 * own.seconds < left)
        if not (unclear := [(margin, own) for margin, own in margins if -2 * CLEAR < margin < CLEAR]):
            return
        _, own = min(unclear, key=lambda pair: pair[1].seconds * 4 ** max(pair[0], -1))
        own.extend()
        yield own
