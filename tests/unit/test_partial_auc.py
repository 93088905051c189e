"""The partial area of `roc`, and its intervals where they are hardest to get right."""

import numpy as np
import pytest

import pybridge as pb
from benchmarks.claims import accuracy as claims
from tests.support import near

REF, TEST = [0] * 5 + [1] * 4, [1, 2, 3, 4, 6, 3, 5, 6, 7]


@pytest.mark.parametrize(
    ("span", "area"), [((0.8, 1), 0.075), ((1, 0.9), 0.03125), ((0.5, 0.7), 0.15625), ((0, 1), 0.8)]
)
def test_the_partial_area_lies_under_the_curve_with_ties_as_slopes(span, area):
    assert pb.roc(REF, TEST, partial=span).partial_auc == near(area)
    assert pb.roc(REF, np.negative(TEST), partial=span).partial_auc == near(area)


def test_it_is_said_drawn_and_resampled_only_if_asked_for():
    plain, part = pb.roc(REF, TEST), pb.roc(REF, TEST, partial=(0.8, 1))
    assert plain.partial_auc is None and "partial" not in repr(plain)
    assert "chance gives 0.02 and a perfect test 0.2" in part.conclusion and part.plot().collections
    assert "partial_auc" in pb.bootstrap(pb.roc, REF, TEST, partial=(0.8, 1), n_resamples=20, rng=0).table.index


@pytest.mark.parametrize("span", [(0.8, 0.8), (80, 100), 0.8])
def test_a_bad_range_is_refused(span):
    with pytest.raises(pb.InputError, match="partial must"):
        pb.roc(REF, TEST, partial=span)


@pytest.mark.parametrize(
    "design",
    [(15, 15, 0.95, 1, 1), (15, 15, 0.99, 1, 1), (300, 15, 0.8, 2, 1), (300, 15, 0.95, 3, 1), (30, 30, 0.9, 1, 5)],
)
def test_both_intervals_cover_in_small_and_clustered_samples(design):
    assert min(claims.roc_coverage(300, *design).values()) >= 0.92
