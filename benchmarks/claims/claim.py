"""A claim, and the samples that it takes to judge it."""

import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from benchmarks.claims.trial import tally

LEAST_RUNS, MOST_RUNS = 400, 12_800
CLEAR, LOST = 2, -3  # standard errors from the limit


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
    """One design of a trial. Several claims can read its outcomes."""

    function: Callable
    arguments: tuple
    runs: int = 0
    outcomes: dict = field(default_factory=dict)
    seconds: float = 0.0

    def more(self):
        """As many runs again, with their outcomes and their time."""
        runs, start = self.runs or LEAST_RUNS, time.perf_counter()
        return runs, tally(self.function, self.runs, runs, *self.arguments), time.perf_counter() - start

    def add(self, runs, outcomes, seconds):
        self.runs, self.seconds = self.runs + runs, self.seconds + seconds
        self.outcomes |= {name: self.outcomes.get(name, 0) + own for name, own in outcomes.items()}

    def __str__(self):
        arguments = ", ".join(getattr(x, "__name__", repr(x)) for x in self.arguments)
        return f"{self.function.__name__}({arguments}), {self.runs:,} runs in {self.seconds:.1f} s"


_simulation = cache(Simulation)


def designs(function, *choices):
    """A simulation for each combination. A list is varied, and a plain tuple in it is several arguments."""
    varied = [[x if type(x) is tuple else (x,) for x in own] if isinstance(own, list) else [(own,)] for own in choices]
    return [_simulation(function, sum(parts, ())) for parts in product(*varied)]


class Claim(NamedTuple):
    functions: str  # their names, with spaces between
    text: str
    simulations: list[Simulation]
    outcomes: str  # the names of those that it is about, likewise
    limit: Limit = COVERS
    as_in_r: bool = False  # R's own interval or test, which has to stay as it is

    def _figures(self, simulation):
        sums, counts = np.hstack([simulation.outcomes[name] for name in self.outcomes.split()])
        return np.abs(sums[counts > 0]) / counts[counts > 0], counts[counts > 0]

    def worst(self, simulation):
        return self.limit.sign * (self.limit.sign * self._figures(simulation)[0]).min()

    def margin(self, simulation):
        """By how many standard errors the limit is met."""
        figures, counts = self._figures(simulation)
        gaps = self.limit.sign * (figures - self.limit.value) + 1e-12
        return (gaps * counts**0.5).min() / self.limit.spread if self.limit.spread else np.copysign(np.inf, gaps.min())

    def is_open(self, simulation):
        """Whether more runs are due."""
        return not self.as_in_r and simulation.runs < MOST_RUNS and LOST < self.margin(simulation) < CLEAR

    @property
    def verdict(self):
        if self.as_in_r:
            return "R's own"
        if short := [own for own in self.simulations if self.margin(own) < 0]:
            return "**in doubt**" if all(map(self.is_open, short)) else "**missed**"
        return "met" if min(map(self.margin, self.simulations)) >= CLEAR else "met, narrowly"


def simulate(claims, seconds, jobs=1):
    """Runs every design and then, while there is time, doubles the runs of those in doubt. Yields each one run."""
    end, running = time.perf_counter() + seconds, {}
    pairs = [(claim, own) for claim in claims for own in claim.simulations]

    @cache
    def urgency(simulation, runs):
        """Those short of their limit go first, and then those in most doubt for their cost. None if it is settled."""
        if not runs:
            return 0, 0
        margins = [claim.margin(own) for claim, own in pairs if own is simulation and claim.is_open(own)]
        return (1 + (min(margins) >= 0), simulation.seconds * 4 ** min(margins)) if margins else None

    with ProcessPoolExecutor(jobs) as pool:
        while True:
            left = max(end - time.perf_counter(), 0)
            idle = dict.fromkeys(own for _, own in pairs if own not in running.values() and own.seconds <= left)
            due = sorted((own for own in idle if urgency(own, own.runs)), key=lambda own: urgency(own, own.runs))
            running |= {pool.submit(own.more): own for own in due[: jobs - len(running)]}
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                running[future].add(*future.result())
                yield running.pop(future)
