import matplotlib
import nbformat
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from nbclient import NotebookClient

import pybridge as pb
from pybridge.cutpoints.axes import ZONES
from tests.methods import EXAMPLES, arguments_of, people
from tests.pictures import flaws, keys
from tests.support import ROOT, near, python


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
            assert ax.has_data() and not flaws(ax.figure), (result.title, kind)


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


@pytest.mark.filterwarnings("ignore:Proactor event loop:RuntimeWarning")  # of zmq, on Windows
def test_a_notebook_shows_each_picture_once(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    cells = {
        "import pybridge as pb\ndata = pb.simulated_screening()\nresult = pb.youden('impaired', 'score', data=data)": 0,
        "result.plot()": 1,
        "ax = result.plot(kind='scores')\nax.set_title('Figure 1');": 1,
        "for kind in result.pictures():\n    result.plot(kind=kind)": 2,
        "pb.roc('impaired', 'retest', data=data).plot(result.plot(), label='retest')": 1,
        "pb.plot_md('impaired', 'score', data=data);": 1,
        "result.report('report.html')": 0,
    }
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in cells])
    kernel = NotebookClient(notebook, kernel_name="python3", resources={"metadata": {"path": tmp_path}})
    kernel.execute()
    assert [sum("image/png" in out.get("data", {}) for out in cell.outputs) for cell in notebook.cells] == [
        *cells.values()
    ]


def curves(ax):
    return [line for line in ax.lines if "AUC" in line.get_label()]


def test_three_curves_on_one_axes_differ_and_take_labels(cohort):
    ax, results = Figure().add_subplot(), [pb.roc("cvd", name, data=cohort) for name in ("score", "bmi", "income")]
    for result, label in zip(results, ("Risk score", "_bmi", "Income in $ or $k"), strict=True):
        result.plot(ax, label=label)
    names = "Risk score", "_bmi", r"Income in \$ or \$k"
    assert keys(ax) == [f"{name}: AUC {result.auc:.3f}" for name, result in zip(names, results, strict=True)]
    assert len({to_hex(x.get_color()) for x in curves(ax)}) == 3 == len({x.get_linestyle() for x in curves(ax)})
    assert len(ax.lines) == 4, "one diagonal"
    ax.clear()
    assert keys(results[1].plot(ax)) == [f"bmi: AUC {results[1].auc:.3f}"]


def test_without_labels_results_are_named_after_their_columns_or_numbered(cohort):
    ax = None
    for name in ("score", "bmi", "bmi"):
        ax = pb.roc("cvd", name, data=cohort).plot(ax)
    assert [key.split(":")[0] for key in keys(ax)] == ["score", "result 2", "result 3"]


def test_forests_share_equal_rows_and_add_others():
    def heights(ax):
        marks = [line for line in ax.lines if line.get_marker() != "None"]
        return [(line.get_transform() - ax.transData).transform(line.get_xydata())[0, 1] for line in marks]

    ax = pb.diagnostic_accuracy(tp=36, fn=9, fp=12, tn=68).plot(label="2019")
    pb.diagnostic_accuracy(tp=30, fn=15, fp=4, tn=76).plot(ax, label="2020")
    assert keys(ax) == ["2019", "2020"] and heights(ax) == near([-0.175, 0.175])
    ax = pb.compare_auc("ref", "a", "b", data=people()).plot()
    pb.compare_auc("ref", "a", "site", data=people()).plot(ax)
    assert [label.get_text()[-1] for label in ax.get_yticklabels()] == ["b", "e"] and heights(ax) == near([0, 1])


@pytest.mark.parametrize("function", EXAMPLES, ids=lambda function: function.__name__)
def test_every_picture_takes_a_label_and_a_second_result_or_refuses_it(function):
    result = function(**arguments_of(function))
    for kind, picture in result.pictures().items():
        ax = result.plot(kind=kind, label="first")
        assert "first" in "".join([*keys(ax), ax.get_legend().get_title().get_text()]), kind
        if picture.alone:
            with pytest.raises(pb.InputError, match="give each its own Axes"):
                result.plot(ax, kind)
            continue
        assert not ax.images and not ax.texts, f"{kind} would be hidden or overprinted, so it is to be alone"
        result.plot(ax, kind, label="second")
        first, second = (
            {to_hex(line.get_color()) for line in ax.lines if line.get_label().startswith(name)}
            for name in ("first", "second")
        )
        assert {"first", "second"} <= {key.split(":")[0] for key in keys(ax)} and not first & second, kind


def test_a_second_result_keeps_the_first_in_sight(cohort):
    first, second = pb.youden("cvd", "score", data=cohort), pb.youden("cvd", "bmi", data=cohort)
    ranges = np.array([result.plot(kind="scores").get_xlim() for result in (first, second)])
    ax = second.plot(first.plot(kind="scores"), "scores")
    assert ax.get_xlim() == (ranges.min(), ranges.max()) and "score" in ax.get_xlabel() and "bmi" in ax.get_xlabel()
    assert [line.get_xdata()[0] for line in ax.lines if line.get_label() == "bmi: bounds"] == [second.threshold]


def test_a_kind_in_the_place_of_the_axes_is_refused(study):
    with pytest.raises(pb.InputError, match="give kind="):
        pb.youden(study.impaired, study.score).plot("roc")


def test_saving_keeps_the_layout_whatever_the_users_default(tmp_path):
    figure = pb.cohen_kappa(table=[[8, 1], [1, 31]]).plot().figure
    engine = figure.get_layout_engine()
    with matplotlib.rc_context({"figure.constrained_layout.use": True}):
        figure.savefig(tmp_path / "a.pdf")
    assert figure.get_layout_engine() is engine
