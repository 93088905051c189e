"""What must hold of every cut-point method, on any sample."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import pybridge as pb

ANY_SCALE = [pb.ui_nonpar, pb.ui_binormal, pb.tg_roc, pb.greyzone, pb.youden]
METHODS = [pb.rpv, pb.ui_ordinal, *ANY_SCALE]


@st.composite
def samples(draw):
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    ref = np.repeat([0, 1], [draw(st.integers(8, 150)), draw(st.integers(8, 150))])
    test = np.rint(rng.normal(ref * draw(st.floats(0.5, 3)), 1) * draw(st.sampled_from([2, 5, 30])))
    assume(pb.roc(ref, test).auc > 0.5 and min(test[ref == 0].std(), test[ref == 1].std()) > 0)
    return ref, test


def bounds(result):
    return np.array([result.lower, result.upper] if hasattr(result, "lower") else [result.threshold] * 2)


@pytest.mark.parametrize("method", METHODS)
@given(sample=samples())
def test_the_classes_sum_to_n_and_are_the_rules(method, sample):
    ref, test = sample
    result = method(ref, test)
    assert result.counts.sum().tolist() == np.bincount(ref).tolist()
    assert np.bincount(result.rule.predict(test).codes, minlength=3).tolist() == result.counts.sum(axis=1).tolist()


@pytest.mark.parametrize("method", METHODS)
@given(sample=samples())
def test_row_order_does_not_matter(method, sample):
    order = np.random.default_rng(0).permutation(len(sample[0]))
    assert repr(method(sample[0][order], sample[1][order]).to_dict()) == repr(method(*sample).to_dict())


@pytest.mark.parametrize("method", METHODS)
@given(sample=samples())
def test_negating_the_scores_mirrors_the_answer(method, sample):
    result, mirrored = method(*sample), method(sample[0], -sample[1])
    np.testing.assert_allclose(bounds(mirrored), -bounds(result)[::-1], atol=1e-9)
    pd.testing.assert_frame_equal(mirrored.counts, result.counts)


@pytest.mark.parametrize("method", ANY_SCALE)
@given(sample=samples(), factor=st.sampled_from([1e-12, 0.37, 1e9]), shift=st.sampled_from([0, 100]))
def test_rescaling_the_scores_rescales_the_answer(method, sample, factor, shift):
    rescaled = method(sample[0], (sample[1] + shift) * factor)
    np.testing.assert_allclose(bounds(rescaled) / factor - shift, bounds(method(*sample)), atol=1e-8)


@pytest.mark.parametrize("method", [pb.rpv, pb.ui_ordinal])
@given(sample=samples())
def test_shifting_a_scale_shifts_the_answer(method, sample):
    np.testing.assert_array_equal(bounds(method(sample[0], sample[1] + 1000)) - 1000, bounds(method(*sample)))


@given(sample=samples(), model=st.sampled_from(["kernel", "binormal", "ordinal"]))
def test_the_intersection_mirrors_and_rescales(sample, model):
    moved = pb.get_intersection(sample[0], sample[1] * -0.01, model=model).point
    np.testing.assert_allclose(moved * -100, pb.get_intersection(*sample, model=model).point, atol=1e-8)
