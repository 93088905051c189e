"""Labels can be read: in every picture of every method, on a page and on a phone, in any script."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager, rc_context
from matplotlib.figure import Figure

import pybridge as pb
from pybridge.core import lettering
from tests.methods import EXAMPLES, arguments_of, people
from tests.pictures import PHONE, drawn_texts, flaws, shows

NAMES = {
    "ref": "Diagnosis at the memory clinic",
    "a": "Rating by the general practitioner",
    "b": "Rating by the consultant psychiatrist",
    "old": "Risk by the usual model",
    "new": "Risk with coronary calcium score",
    "site": "Hospital of first admission",
}
GRADES = ["Much worse than before", "Somewhat worse", "About the same", "Somewhat better", "Much better than before"]
HOSPITALS = ["University Hospital North", "St Mary's Community Clinic", "Royal Infirmary"]


def renamed(value, names):
    if isinstance(value, list):
        return [renamed(item, names) for item in value]
    if isinstance(value, str) and "~" in value:
        return " ".join(names.get(word, word) for word in value.split())
    return names.get(value, value) if isinstance(value, str) else value


def with_long_labels(function):
    arguments = arguments_of(function)
    if "data" not in arguments:
        return function(**arguments)
    data = arguments.pop("data")
    names = {old: new.replace(" ", "_") if "formula" in arguments else new for old, new in NAMES.items()}
    if arguments.get("by") == "site":
        data["site"] = np.array(HOSPITALS)[data["site"]]
    return function(**{name: renamed(x, names) for name, x in arguments.items()}, data=data.rename(columns=names))


def graded(n=200):
    rng = np.random.default_rng(1)
    ill = np.arange(n) % 2
    first = rng.binomial(4, 0.3 + 0.4 * ill)
    codes = {NAMES["a"]: first, NAMES["b"]: np.clip(first + rng.integers(-1, 2, n), 0, 4)}
    frame = pd.DataFrame({name: pd.Categorical.from_codes(x, GRADES, ordered=True) for name, x in codes.items()})
    return frame.assign(ill=ill, site=np.array(HOSPITALS)[np.arange(n) % 3])


def assert_readable(result, *labels):
    for kind in result.pictures():
        figure = result.plot(kind=kind).figure
        assert not flaws(figure), kind
        on_page = [label for label in labels if shows(figure, label)] if labels else []
        figure.set_size_inches(*PHONE)
        assert not flaws(figure), f"{kind}, on a phone"
        labels = [label for label in labels if label not in on_page]
    assert not labels, "in no picture"


def test_the_measure_finds_overprinted_and_lost_labels():
    ax = Figure(figsize=PHONE).add_subplot()
    ax.set_xticks(range(5), GRADES)
    ax.set_yticks([0], ["General practitioner"])
    assert {"'General practitioner' leaves the figure", "'Somewhat worse' overprints 'About the same'"} <= {
        *flaws(ax.figure)
    }


@pytest.mark.parametrize("function", EXAMPLES, ids=lambda function: function.__name__)
def test_every_picture_is_readable_with_long_names(function):
    result = with_long_labels(function)
    columns = result.about.columns
    roles = ("test", "risk", "old", "new", "a", "b", "by", "model 1") if function is not pb.diagnostic_accuracy else ()
    assert_readable(result, *(columns[role] for role in roles if role in columns))


@pytest.mark.parametrize(
    "call",
    [
        lambda data: pb.cohen_kappa(NAMES["a"], NAMES["b"], data=data, weights="linear"),
        lambda data: pb.mi_agreement(NAMES["a"], NAMES["b"], data=data, by="site"),
        lambda data: pb.analyze(data, ref="ill", test=NAMES["a"], method="all"),
        lambda data: pb.tg_roc("ill", NAMES["a"], data=data),
        lambda data: pb.interval_lr("ill", NAMES["a"], data=data),
    ],
)
def test_five_ordered_ratings_are_shown_whole(call):
    assert_readable(call(graded()), *GRADES, NAMES["a"])


def test_six_raters_are_named_whole():
    names = [
        "General practitioner",
        "Consultant psychiatrist",
        "Community nurse",
        "Clinical psychologist",
        "Social worker",
        "Junior doctor",
    ]
    ratings = pd.DataFrame(np.random.default_rng(0).integers(0, 3, (40, 6)), columns=names)
    assert_readable(pb.panel_agreement(ratings), *names)


def test_more_labels_than_there_is_room_for_are_thinned():
    labels = np.array([f"Diagnosis number {code} of the classification" for code in range(60)])
    assert_readable(pb.cohen_kappa(np.tile(labels, 2), np.append(labels, np.roll(labels, 1))))


@pytest.mark.parametrize("scale", [1e-7, 1e5])
def test_numbers_with_many_digits_do_not_overprint(scale):
    data = people()
    assert_readable(pb.youden(data["ref"], (data["a"] + 0.123) * scale))


def test_very_long_names_keep_the_end_that_tells_them_apart():
    stem = "Over the last two weeks, how often have you been bothered by any of the following problems: "
    data = people().rename(columns={"a": stem + "poor appetite", "b": stem + "feeling tired"})
    assert_readable(pb.compare_rocs("ref", list(data.columns[1:3]), data=data), "poor appetite", "feeling tired")


def test_a_figure_that_grows_again_gets_its_labels_back():
    figure = pb.cohen_kappa(NAMES["a"], NAMES["b"], data=graded()).plot().figure
    size, before = figure.get_size_inches().copy(), sorted(text for text, _ in drawn_texts(figure))
    figure.set_size_inches(2.6, 2.6)
    assert sorted(text for text, _ in drawn_texts(figure)) != before
    figure.set_size_inches(size)
    assert sorted(text for text, _ in drawn_texts(figure)) == before


def test_what_a_user_does_to_a_picture_stays():
    ax = pb.youden("ill", NAMES["a"], data=graded()).plot(kind="scores")
    ax.set_title("Figure 1. The ratings of controls and of cases")
    assert not flaws(ax.figure)
    ax.get_legend().set_bbox_to_anchor((0.5, 0.5))
    ax.figure.set_size_inches(6, 4)
    drawn_texts(ax.figure)
    assert ax.get_legend().get_window_extent().y1 < ax.bbox.y1
    ax.tick_params(labelsize=5)
    legend = ax.legend(loc="upper left")
    drawn_texts(ax.figure)
    assert ax.get_xticklabels()[0].get_fontsize() == 5
    ax.figure.set_size_inches(*PHONE)
    drawn_texts(ax.figure)
    assert ax.get_legend() is legend
    assert shows(pickle.loads(pickle.dumps(pb.roc("ill", NAMES["a"], data=graded()).plot().figure)), "AUC")


def test_panels_of_a_users_figure_are_readable():
    figure, data = Figure(figsize=(9, 8), layout="constrained"), graded()
    results = pb.youden("ill", NAMES["a"], data=data), pb.tg_roc("ill", NAMES["a"], data=data)
    results += pb.cohen_kappa(NAMES["a"], NAMES["b"], data=data), pb.interval_lr("ill", NAMES["a"], data=data)
    for letter, result, ax in zip("ABCD", results, figure.subplots(2, 2).flat, strict=True):
        result.plot(ax).set_title(f"Panel {letter} of the figure")
    assert not flaws(figure)


def test_a_users_settings_are_followed():
    with rc_context({"font.size": 14, "font.family": "serif", "figure.constrained_layout.use": True}):
        ax = pb.interval_lr("ill", NAMES["a"], data=graded()).plot()
        assert not flaws(ax.figure) and ax.xaxis.label.get_fontsize() == 14


def test_a_colour_bar_stays_in_a_figure_without_a_layout():
    assert not flaws(pb.cohen_kappa("a", "b", data=people()).plot(Figure().add_subplot()).figure)


@pytest.fixture
def font_installed_later(tmp_path, monkeypatch):
    """A font with a few Chinese characters, which Matplotlib's list does not have, on a machine with no other."""
    characters = "全科医生精神是否"
    glyphs, pen = [".notdef", *(f"uni{ord(letter):X}" for letter in characters)], TTGlyphPen(None)
    pen.moveTo((100, 0))
    pen.lineTo((500, 800))
    pen.lineTo((900, 0))
    pen.closePath()
    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder(glyphs)
    font.setupCharacterMap(dict(zip(map(ord, characters), glyphs[1:], strict=True)))
    font.setupGlyf(dict.fromkeys(glyphs, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 100)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable(
        {"familyName": "Triangles", "styleName": "Regular", "psName": "Triangles", "fullName": "Triangles"}
    )
    font.setupOS2(usWeightClass=400)
    font.setupPost()
    font.save(tmp_path / "triangles.ttf")
    own = [font for font in font_manager.fontManager.ttflist if "mpl-data" in font.fname]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", own)
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [str(tmp_path / "triangles.ttf")])
    lettering._families_with.cache_clear()
    yield
    lettering._families_with.cache_clear()


def test_chinese_is_drawn_in_an_installed_font(font_installed_later):
    data = pd.DataFrame({"全科医生": list("是是否否是否"), "精神科医生": list("是否否否是是")})
    by_column = pb.cohen_kappa("全科医生", "精神科医生", data=data).plot()
    in_legend = pb.roc("ref", "a", data=people()).plot(label="医生")
    for ax in (by_column, in_legend):
        svg = io.StringIO()
        ax.figure.savefig(svg, format="svg")  # a missing character would warn
        assert 'id="Triangles-' in svg.getvalue() and not flaws(ax.figure)


def test_a_script_without_a_font_gets_matplotlibs_warning(font_installed_later):
    with pytest.warns(UserWarning, match="missing from font"):
        drawn_texts(pb.roc("ref", "a", data=people()).plot(label="ทดสอบ").figure)
