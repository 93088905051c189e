"""What the explorer asks and shows for a file. A page is a function of the choices, so none of it needs a browser."""

import io
import re
from itertools import product

import numpy as np
import pandas as pd
import pytest

import pybridge as pb
from pybridge.cli.source import Source
from pybridge.core import paper, style
from pybridge.core.text import table_text
from pybridge.explorer.app import drawn
from pybridge.explorer.distributions import distributions
from pybridge.explorer.form import Form, Slider
from pybridge.explorer.settings import NAMES
from pybridge.explorer.study import Study

CHOSEN = {"ref": "dx", "positive.dx": "Impaired", "test": "score"}
GRADES = ["none", "slight", "mild", "marked", "severe"]
RAW = re.compile(r"\bnan\b|\binf\b|Error|\w=\w|criterion_values", re.IGNORECASE)


@pytest.fixture(scope="module")
def people(study):
    rng, n = np.random.default_rng(0), len(study)
    return pd.DataFrame(
        {
            "id": np.arange(n) + 1000,
            "dx": study.impaired.map({0: "Normal", 1: "Impaired"}),
            "smoker": rng.choice(["Normal", "Impaired"], n),
            "score": study.score,
            "lab": (rng.normal(size=n) + 1.5 * study.impaired).round(3),
            "grade": pd.cut(study.score, [-1, 18, 22, 25, 27, 30], labels=GRADES[::-1]).cat.reorder_categories(GRADES),
            "noise": rng.normal(size=n).round(3),
            "apart": rng.random(n).round(3) + 10 * study.impaired,
        }
    )


@pytest.fixture(scope="module")
def page(people, tmp_path_factory):
    path = tmp_path_factory.mktemp("explorer") / "people.parquet"
    people.to_parquet(path)
    return Study(Source(path).reader())


def of_csv(data, folder, **options):
    data.to_csv(folder / "people.csv", index=False)
    return Study(Source(folder / "people.csv", **options).reader())


def show(source, choices):
    form = Form(choices)
    view = source(form)
    return view, {control.key: control for place in form.controls.values() for control in place}


def numbers(view):
    """The finding and its figures, without the tables that only repeat a setting."""
    return view.conclusion, "\n".join(table_text(table) for _, table in view.tables[:2])


def ends(control):
    if isinstance(control, Slider):
        return [str(control.low), str(control.high)]
    return [next(iter(control.options)), next(reversed(control.options))]


@pytest.mark.parametrize(
    "choices",
    [
        {},
        *({key: text for key, text in CHOSEN.items() if key != lacking} for lacking in CHOSEN),
        CHOSEN | {"test": "gone"},
        CHOSEN | {"positive.dx": "Ill"},
        CHOSEN | {"ref": "smoker"},  # which has the same labels
    ],
)
def test_there_is_no_result_until_the_user_has_chosen_everything(page, choices):
    view, controls = show(page, choices)
    assert view.conclusion.startswith("Choose the") and not view.pictures and not view.tables
    assert "method" not in controls and not any(control.default for control in controls.values())


@pytest.mark.parametrize("label", ["Impaired", "Normal"])
def test_the_figures_are_those_of_analyze_for_the_chosen_label(page, people, label):
    view, controls = show(page, CHOSEN | {"positive.dx": label})
    result = pb.analyze(people, ref="dx", test="score", positive=label)
    assert view.conclusion == result.conclusion and repr(label) in view.about
    assert paper.cell(paper.share, result.validated.loc["npv"]) in numbers(view)[1]
    assert list(controls) == ["ref", "positive.dx", "test", "method"]


def test_two_cutoffs_keeps_the_promises_of_the_sliders(page, people):
    choices = {"test": "lab", "method": "two_cutoffs", "sensitivity": "90", "specificity": "80", "confidence": "99"}
    found = pb.two_cutoffs(
        people.dx, people.lab, positive="Impaired", sensitivity=0.9, specificity=0.8, confidence_level=0.99
    )
    conclusion = show(page, CHOSEN | choices)[0].conclusion
    assert found.rule.describe() in conclusion and found.promise in conclusion


@pytest.mark.parametrize("test", ["score", "lab", "grade"])
def test_youdens_cut_is_validated(page, people, test):
    view = show(page, CHOSEN | {"test": test, "method": "youden"})[0]
    assert pb.youden(people.dx, people[test], positive="Impaired").describe(0) in view.conclusion
    row = pb.analyze(people, ref="dx", test=test, positive="Impaired").comparison.loc["youden"]
    assert f"{paper.share(row.validated_accuracy)} (" in numbers(view)[1]


def test_a_cut_on_ordered_labels_is_one_of_the_labels(page, people):
    view, controls = show(page, CHOSEN | {"test": "grade", "method": "cut", "cut.grade": "3"})
    assert list(controls["cut.grade"].options.values()) == GRADES[1:]
    assert "from mild are positive" in view.conclusion and "not validated" in view.notes[0]
    assert paper.share((people.grade[people.dx == "Impaired"] >= "mild").mean()) in numbers(view)[1]


def test_a_percentile_is_that_of_all_patients(page, people):
    view = show(page, CHOSEN | {"test": "lab", "method": "cut", "percentile": "75"})[0]
    assert f"from {np.quantile(people.lab, 0.75, method='inverted_cdf'):g} are positive" in view.conclusion


@pytest.mark.parametrize("method", ["two_cutoffs", "cut"])
def test_a_direction_that_the_data_do_not_show_is_asked_for(page, method):
    choices = CHOSEN | {"test": "noise", "method": method}
    view, controls = show(page, choices)
    assert not view.pictures and not any(isinstance(control, Slider) for control in controls.values())
    higher, lower = (show(page, choices | {list(controls)[-1]: side})[0].conclusion for side in "<>")
    assert re.search(r"(above|from) \S+ are positive", higher) and re.search(r"(below|to) \S+ are positive", lower)


def test_dropped_rows_and_repairs_are_told(cli, people, tmp_path, monkeypatch):
    data = people.assign(score=people.score.mask(people.index < 7, 999), dx=people.dx.mask(people.index >= 895))
    data.to_csv(tmp_path / "people.csv", index=False)
    served = []
    monkeypatch.setattr("pybridge.explorer.server.serve", lambda source, *_: served.append(source))
    assert cli("explore", tmp_path / "people.csv", "--missing", "score=999").code == 0
    view = show(served[0], CHOSEN)[0]
    assert "888" in view.about and "Left out: 12 of 900" in view.about and "people.csv" in view.about
    assert "'999' counted as missing" in view.notes[0]


def test_each_column_is_offered_or_has_its_reason(people, tmp_path):
    def spoilt(column, cell):
        return column.astype(object).mask(people.index == 4, cell)

    data = people.assign(
        outcome=spoilt(people.dx, "Unknown"), crp=spoilt(people.lab, "<0.5"), moca=spoilt(people.score, 999), blank=None
    )
    controls = show(of_csv(data, tmp_path), {})[1]
    ref, test = controls["ref"], controls["test"]
    assert list(ref.options) == ["dx", "smoker"] and list(test.options) == ["id", "score", "lab", "noise", "apart"]
    assert {*ref.options, *ref.left_out} == {*test.options, *test.left_out} == set(data)
    assert "'Unknown'" in ref.left_out["outcome"] and "--missing" in ref.left_out["outcome"]
    assert "Row 6 of column 'crp' has '<0.5'" in test.left_out["crp"] and "999" in test.left_out["moca"]
    assert "outcome" in show(of_csv(data, tmp_path, missing=["Unknown"]), {})[1]["ref"].options


def test_dates_lists_and_constants_do_not_keep_a_file_from_opening(people, tmp_path):
    odd = {"seen": pd.Timestamp("2020-01-01"), "codes": [[1, 2]] * len(people), "site": "A"}
    people.assign(ill=people.dx == "Impaired", **odd).to_parquet(tmp_path / "a.parquet")
    view, controls = show(
        Study(Source(tmp_path / "a.parquet").reader()), CHOSEN | {"ref": "ill", "positive.ill": "True"}
    )
    assert list(controls["ref"].left_out)[:3] == list(controls["test"].left_out)[:3] == list(odd)
    assert view.conclusion == pb.analyze(people, ref="dx", test="score", positive="Impaired").conclusion


def test_a_file_without_a_diagnosis_is_refused_with_the_reason(cli, tmp_path):
    (tmp_path / "a.csv").write_text("dx,score\nIll,1\nWell,2\nUnknown,3\n")
    run = cli("explore", tmp_path / "a.csv", "--no-browser")
    assert run.code == 2 and "No column can be the diagnosis" in run.err and "'Unknown'" in run.err


def test_value_labels_are_shown_with_their_codes(people, tmp_path):
    pyreadstat = pytest.importorskip("pyreadstat")
    data = pd.DataFrame({"dx": people.dx.map({"Impaired": 1, "Normal": 2}), "score": people.score})
    pyreadstat.write_sav(data, tmp_path / "a.sav", variable_value_labels={"dx": {1: "Impaired", 2: "Normal"}})
    view, controls = show(Study(Source(tmp_path / "a.sav").reader()), CHOSEN)
    assert list(controls["positive.dx"].options.values()) == ["1 = Impaired", "2 = Normal"]
    assert view.conclusion == pb.analyze(people, ref="dx", test="score", positive="Impaired").conclusion


@pytest.mark.parametrize("test", ["score", "lab", "grade", "noise", "apart", None])
def test_every_control_has_an_effect_and_no_extreme_gives_a_raw_error(page, test):
    source, chosen = (
        (page, CHOSEN | {"test": test, f"direction.dx.Impaired.{test}": "<"}) if test else (distributions, {})
    )
    for method in show(source, chosen)[1]["method"].options:
        choices = chosen | {"method": method}
        controls = show(source, choices)[1]
        settings = {key: ends(control) for key, control in controls.items() if key not in choices}
        corners = [dict(zip(settings, corner, strict=True)) for corner in product(*settings.values())]
        views = [show(source, choices | corner)[0] for corner in corners]
        for own in views:
            assert not RAW.search(" ".join([*numbers(own), *own.notes])), (method, own)
        for key, (low, high) in settings.items():
            at_low, at_high = (
                [numbers(v) for v, c in zip(views, corners, strict=True) if c[key] == x] for x in (low, high)
            )
            assert at_low != at_high, (method, key)
        for picture in views[-1].pictures:
            style.draw(picture, None)


def test_only_methods_that_suit_the_scores_are_offered(page):
    offered = {
        test: set(show(page, CHOSEN | {"test": test})[1]["method"].options) for test in ("score", "lab", "grade")
    }
    assert offered["score"] == set(NAMES)
    assert offered["score"] - offered["lab"] == {"rpv", "ui_ordinal"}
    assert offered["score"] - offered["grade"] == {"ui_nonpar", "ui_binormal"}


def test_sliders_that_cannot_change_the_rule_are_not_shown(page):
    view, controls = show(page, CHOSEN | {"test": "apart", "method": "rank_zones"})
    assert "odds" not in controls and "no setting" in view.notes[0]


def test_a_method_that_refuses_the_scores_says_so_and_has_no_sliders(people, tmp_path):
    source = of_csv(people.assign(score=people.score.where(people.dx == "Impaired", 30)), tmp_path)
    view, controls = show(source, CHOSEN | {"method": "ui_binormal"})
    assert "does not suit these scores" in view.conclusion and list(controls)[-1] == "method"


def test_equal_grey_zone_criteria_get_one_plain_sentence(page):
    for source, chosen in ((page, CHOSEN), (distributions, {})):
        view, controls = show(source, chosen | {"method": "greyzone", "after_negative": "50", "after_positive": "50"})
        assert view.conclusion.endswith("Move the sliders apart.") and not view.tables and not view.notes
        assert {"after_negative", "after_positive"} <= set(controls)


@pytest.mark.parametrize(("typed", "taken"), [("0", "0.3"), ("inf", "3"), ("nan", "1"), ("wide", "1"), ("1.26", "1.3")])
def test_an_edited_address_gives_the_nearest_position_of_a_slider(typed, taken):
    assert numbers(show(distributions, {"sd1": typed})[0]) == numbers(show(distributions, {"sd1": taken})[0])


@pytest.mark.parametrize("method", ["ui_nonpar", "rpv", "greyzone"])
def test_the_legend_is_whole_and_hides_nothing(page, method):
    for picture in show(page, CHOSEN | {"method": method})[0].pictures:
        figure = drawn(picture)
        figure.savefig(io.BytesIO(), format="raw")
        (ax,) = figure.axes
        legend = ax.get_legend()
        box = legend.get_window_extent()
        assert 0 <= box.x0 < box.x1 <= figure.bbox.x1 and ax.bbox.y1 <= box.y0 < box.y1 <= figure.bbox.y1
