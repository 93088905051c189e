import tracemalloc
from functools import partial

import numpy as np
import pytest

import pybridge as pb
from pybridge.accuracy import placements
from pybridge.inputs import blocks, tally
from tests.support import near


def leaves(value):
    if isinstance(value, dict | list):
        return [leaf for item in (value.values() if isinstance(value, dict) else value) for leaf in leaves(item)]
    return [] if value is None else [value]


def analyze(ref, test):
    return pb.analyze(ref=ref, test=test)


def compare_rocs(ref, test):
    return pb.compare_rocs(ref, [test, np.abs(test), np.minimum(test, 1)])


def bootstrap(ref, test):
    return pb.bootstrap(pb.youden, ref, test, n_resamples=20, rng=1)


METHODS = [pb.roc, pb.youden, pb.rank_zones, pb.ui_nonpar, pb.ui_binormal, pb.tg_roc, pb.greyzone]
METHODS += [partial(pb.quality_threshold, threshold=-0.5, threshold_upper=0.5), analyze, compare_rocs, bootstrap]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("shift", "digits"), [(1.5, 9), (-1.5, 1), (4, 0)])
def test_the_size_of_the_blocks_changes_no_result(monkeypatch, method, shift, digits):
    rng = np.random.default_rng(2)
    ref = rng.random(150) < 0.4
    test = rng.normal(ref * shift).round(digits)
    whole = leaves(method(ref, test).to_dict())
    for module in (blocks, tally, placements):
        monkeypatch.setattr(module, "BLOCK", 6)
    assert leaves(method(ref, test).to_dict()) == near(whole)


def test_running_totals_equal_numpys(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK", 4)
    people, places = np.array([0, 0, 3, 0, 0, 1, 2, 0, 0, 0, 5]), np.arange(12)
    assert blocks.people_before(people, places).tolist() == [0, *people.cumsum()]
    for side in ("left", "right"):
        assert blocks.place_of(people, places, side).tolist() == people.cumsum().searchsorted(places, side).tolist()


@pytest.mark.parametrize("low", [-200, -63, 0, 33, 16_360, 2**30 - 9, -(2**40)])
@pytest.mark.parametrize("kind", [int, float])
def test_whole_scores_are_counted_wherever_their_scale_lies(low, kind):
    scores = (low + np.array([0, 30, 30, 64, 64, 64])).astype(kind)
    counts = tally.tally(np.arange(6) % 2 > 0, scores, None, float(low), low + 64.0)
    assert counts.scores.tolist() == [low, low + 30, low + 64]
    assert [counts.controls.tolist(), counts.cases.tolist()] == [[1, 1, 1], [0, 1, 2]]


@pytest.mark.parametrize("largest", [1e-300, 0.75, 2.0, np.nextafter(2, 0), 1e100])
@pytest.mark.parametrize("least", [5e-324, 1e-200])
def test_scores_that_differ_in_their_last_bit_are_counted_apart(largest, least):
    rng = np.random.default_rng(5)
    sizes = np.array([0, least, 3 * least, np.nextafter(largest, 0), largest])
    scores, is_case = rng.choice(np.append(sizes, -sizes), 200), rng.random(200) < 0.5
    counts = tally.tally(is_case, scores, None, float(scores.min()), float(scores.max()))
    assert counts.scores.tolist() == np.unique(scores).tolist()
    for people, own in ((counts.controls, ~is_case), (counts.cases, is_case)):
        assert people.tolist() == (scores[own, None] == counts.scores).sum(axis=0).tolist()


def test_analyze_needs_under_four_times_the_memory_of_its_input():
    rng = np.random.default_rng(3)
    ref = rng.integers(2, size=300_000)
    test = rng.normal(ref)
    analyze(ref[:100], test[:100])  # loads what it needs
    tracemalloc.start()
    analyze(ref, test)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * (ref.nbytes + test.nbytes)
