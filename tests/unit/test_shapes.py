"""Shapes at which another algorithm takes over give the same answers."""

import numpy as np
import pandas as pd
import pytest

import pybridge as pb
from pybridge.agreement.icc.native import _between_raters

rng = np.random.default_rng(5)


def test_gwet_with_many_categories():
    a, b = rng.integers(40, size=(2, 2000))
    b[:900] = a[:900]
    shares = np.bincount([*a, *b]) / 4000
    chance = shares @ (1 - shares) / 39
    assert pb.cohen_kappa(a, b).gwet == pytest.approx(((a == b).mean() - chance) / (1 - chance))


def test_a_wide_scale_is_drawn_as_strokes():
    ref, test = rng.integers(2, size=5000), rng.integers(1000, size=5000)
    ax = pb.barplot_md(ref, test)
    assert not ax.patches and ax.get_ylim()[0] == 0
    heights = [sum(top for _, (_, top) in strokes.get_segments()) for strokes in ax.collections]
    assert heights == np.bincount(ref).tolist()


def test_keys_go_by_the_correlations_of_complete_pairs():
    values = np.where(rng.random((12, 30)) < 0.5, np.nan, 1e6 + rng.integers(3, size=(12, 30)) / 10)
    values[:, 0] = 0.1
    with np.errstate(all="ignore"):
        assert _between_raters(values) == pytest.approx(pd.DataFrame(values).corr().fillna(0).to_numpy(), abs=1e-6)
    with pytest.raises(pb.InputError, match="at most 2,000 raters"):
        pb.icc(rng.random((3, 2001)), check_keys=True)


def test_pairs_in_a_pool_of_raters_who_each_see_few_subjects():
    ratings = pd.DataFrame(np.where(rng.random((600, 6)) < 0.3, rng.integers(3, size=(600, 6)), np.nan))
    kappas = [pb.cohen_kappa(ratings[a], ratings[b]).kappa for a in range(6) for b in range(a + 1, 6)]
    assert pb.panel_agreement(ratings).pairs["kappa"].tolist() == pytest.approx(kappas)
