"""Reports in a real browser: at a desk, on a phone and on A4."""

import re

import pytest

import pybridge as pb
from tests.methods import EXAMPLES, arguments_of

A4 = 680  # pixels between the margins
RATERS = ["General practitioner", "Consultant radiologist", "Second_year_resident_in_internal_medicine_on_call"]
# Each number that takes more than one line, and each cell that ends beyond the page.
FAULTS = r"""() => {
  const found = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, range = new Range();
    if (node.parentElement.closest("#record, .sources, thead")) continue;
    for (const number of node.data.matchAll(/(?<!\w)([<>] )?-?\d[\d.,]*(e[+-]\d+)?%?/g)) {
      range.setStart(node, number.index);
      range.setEnd(node, number.index + number[0].length);
      if (new Set([...range.getClientRects()].map(box => Math.round(box.top))).size > 1) found.push(number[0]);
    }
  }
  const edge = document.body.getBoundingClientRect().right + 1;
  for (const cell of document.querySelectorAll("td, td span, dd"))
    if (cell.getBoundingClientRect().right > edge) found.push(cell.innerText);
  return found;
}"""
# Each cell whose heading can be seen neither above its column nor in the cell.
UNLABELLED = """() => [...document.querySelectorAll("section td:not(:empty)")].filter(cell => {
  const heading = cell.closest("table").tHead.rows[0].cells[cell.cellIndex];
  const above = Math.abs(heading.getBoundingClientRect().left - cell.getBoundingClientRect().left) < 1;
  const seen = heading.closest("thead").getBoundingClientRect().width > 1;
  const own = getComputedStyle(cell, "::before").content;
  return !(above && seen) && own.replace('" ":"', ':"') != JSON.stringify(heading.textContent + ":");
}).map(cell => cell.innerText)"""


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_page()


@pytest.fixture
def opened(page, tmp_path, monkeypatch):
    monkeypatch.setattr("pybridge.core.report._svg", lambda picture: "data:,")

    def show(result, **options):
        result.report(tmp_path / "report.html", **options)
        page.emulate_media(media="screen")
        page.goto((tmp_path / "report.html").as_uri())
        return page

    return show


def assert_readable(page):
    for media, width in (("screen", 1280), ("screen", 390), ("print", A4)):
        page.emulate_media(media=media)
        page.set_viewport_size({"width": width, "height": 800})
        assert (page.evaluate(FAULTS), page.evaluate(UNLABELLED)) == ([], []), (media, width)


@pytest.mark.parametrize("function", EXAMPLES, ids=lambda function: function.__name__)
def test_no_number_is_broken_and_no_label_lost(function, opened):
    assert_readable(opened(function(**arguments_of(function))))


def test_long_names_and_many_categories(opened, study):
    grades = {name: (study.score // 2 + shift) % 16 for shift, name in enumerate(RATERS)}
    data = {name: grade.map("Moderately impaired, grade {}".format) for name, grade in grades.items()}
    assert_readable(opened(pb.panel_agreement(RATERS, data=data)))
    page = opened(pb.mi_agreement(*RATERS[1:], data=data))
    assert_readable(page)
    blocks = page.locator("section", has_text="Subjects by the two ratings").locator("table").all()
    assert len(blocks) > 1 and all(block.locator("th").first.inner_text() == f"By {RATERS[1]}" for block in blocks)


def test_rules_with_many_digits(opened, cohort):
    assert_readable(opened(pb.analyze(cohort.assign(bmi=cohort.bmi / 7001), ref="cvd", test="bmi", method="all")))


def test_the_checks_can_fail(opened):
    page = opened(pb.icc(**arguments_of(pb.icc)))
    page.set_viewport_size({"width": 390, "height": 800})
    page.add_style_tag(content="td::before { content: none !important } td { width: 2ch }")
    assert page.evaluate(FAULTS) and page.evaluate(UNLABELLED)


def test_it_opens_with_the_data_then_the_finding_then_the_warnings(cli, clinic, sample, page):
    clinic.assign(score=clinic.score.mask(clinic.index < 7, 999)).to_csv(sample, index=False)
    report, roles = sample.with_suffix(".html"), "--ref dx --positive D\u00e9mence --test score --by centre"
    run = cli("cutpoints", sample, *roles.split(), "--missing", 999, "--prevalence", 0.12, "--report", report)
    page.emulate_media(media="screen")
    page.goto(report.as_uri())
    facts = dict(zip(*(page.locator(f"#analysed {tag}").all_inner_texts() for tag in ("dt", "dd")), strict=True))
    assert (
        facts["File"] == "clinic.csv" and facts["Reference standard"] == "'dx', in which 'D\u00e9mence' means diseased"
    )
    assert facts["Left out"] == "7 of 240, for a missing value in 'score'" and facts["Assumed prevalence"] == "12%"
    tops = [page.locator(part).first.bounding_box()["y"] for part in ("#analysed", ".lead", ".notes", "table")]
    assert tops == sorted(tops) and page.locator(".lead").inner_text() in run.out
    sites = pb.analyze(clinic[7:], ref="impaired", test="score", by="centre").sites
    rule, cut = sites.summary["both_reached"].iloc[:2]
    assert (
        f"in {rule} of {len(sites.table)} groups; with the single cut, in {cut}." in page.locator(".lead").inner_text()
    )


@pytest.mark.r("UncertainInterval", "psych", "lme4", "pROC")
def test_the_comparison_with_r_prints_as_a_summary(opened, study):
    arguments = {"data": study, "ref": "impaired", "test": "score", "retest": "retest"}
    result, check = pb.analyze(**arguments), pb.crosscheck(pb.analyze, **arguments)

    def pages(page):
        page.emulate_media(media="print")
        return len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True)))

    alone, page = pages(opened(result)), opened(result, check=check)
    assert page.get_by_text("R agrees").is_visible() and not page.locator("details table").first.is_visible()
    assert 0 < alone <= pages(page) <= alone + 1
    page.evaluate("document.querySelector('details').open = true")
    assert page.locator("details table").first.locator("tbody tr").count() == len(check.table)
    assert_readable(page)
