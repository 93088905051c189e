import io

import pytest
from matplotlib.figure import Figure

import pybridge as pb
from pybridge.cutpoints.axes import ZONES
from tests.support import python


@pytest.fixture(scope="module")
def results(study, cohort):
    scale, continuous = (study.impaired, study.score), (cohort.cvd, cohort.score)
    markers = pb.compare_markers("cvd ~ bmi", ["score", "education"], cohort)
    awkward = study.replace({"nurse": {"no": r"$\bad{$"}, "doctor": {"no": r"$\bad{$"}})
    return [
        pb.analyze(study, ref="impaired", test="score", retest="retest", by="centre", method="all"),
        *(f(*continuous) for f in (pb.ui_nonpar, pb.tg_roc, pb.roc, pb.get_intersection)),
        pb.ui_binormal(*continuous, box_cox=True),
        pb.quality_threshold(*scale, 22, 25),
        pb.quality_threshold_uncertain(*continuous, 4, 5),
        pb.cohen_kappa(awkward.nurse, awkward.doctor),
        pb.mi_agreement(table=[[20, 5, 0], [4, 15, 6], [1, 3, 16]], weights="linear"),
        pb.mi_agreement("nurse", "doctor", data=study, by="centre"),
        pb.panel_agreement(["nurse", "doctor", "relative"], data=study),
        *(markers, markers.results["score"].unit, markers.results["score"].event_rate),
        pb.select_predictors("cvd", ["bmi", "income"], cohort),
        *(pb.bootstrap(f, *scale, n_resamples=20, rng=1) for f in (pb.rpv, pb.youden)),
    ]


def test_the_pictures_of_other_options_draw(results):
    for result in results:
        assert result.pictures(), result.title
        for kind in result.pictures():
            ax = result.plot(kind=kind)
            ax.figure.savefig(io.BytesIO(), format="raw", dpi=30)
            assert ax.has_data()


def test_the_uncertain_zone_is_shaded_where_the_rule_has_it(study):
    result = pb.quality_threshold(study.impaired, study.score, 22, 25)
    ax = Figure().add_subplot()
    assert result.plot(ax) is ax
    (zone,) = [patch for patch in ax.patches if patch.get_hatch() == ZONES[1]["hatch"]]
    assert (zone.get_x(), zone.get_width()) == (21.5, 4)


def test_raw_data_are_drawn_without_pyplot():
    code = """
import sys, pybridge as pb
data = pb.simulated_screening()
bars = pb.barplot_md("impaired", "score", data=data).patches
print(int(sum(bar.get_height() for bar in bars)), len(pb.plot_md("impaired", "score", data=data).lines))
print("matplotlib.pyplot" in sys.modules)
"""
    assert python(code).stdout.split() == ["3000", "3", "False"]
