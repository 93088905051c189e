"""The docs' examples run, and their tables follow the code."""

import doctest
import inspect
import re
import shlex

import pytest

import pybridge as pb
from benchmarks.docs import DOCS, GENERATED
from pybridge import limits
from tests.support import ROOT, rscript

PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
NEEDS_R = {"parity.md": pytest.mark.r("UncertainInterval", "psych", "lme4", "pROC")}


def pages_with(text):
    pages = [page for page in PAGES if text in page.read_text(encoding="utf-8")]
    return [pytest.param(page, id=page.name, marks=NEEDS_R.get(page.name, ())) for page in pages]


@pytest.mark.parametrize("page", pages_with(">>> "))
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testfile(
        str(page), module_relative=False, encoding="utf-8", optionflags=doctest.NORMALIZE_WHITESPACE
    )
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("page", pages_with("$ pybridge"))
def test_command_examples(page, cli, study, cohort, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    study.to_csv("study.csv", index=False)
    cohort.to_csv("cohort.csv", index=False)
    cohort.assign(old=cohort.bmi / 60, new=cohort.score / 30).to_csv("risks.csv", index=False)
    for line in re.findall(r"(?m)^\$ pybridge (.*)", page.read_text(encoding="utf-8")):
        assert cli(*shlex.split(line)).code == 0, line


@pytest.mark.parametrize(("page", "section"), GENERATED)
def test_generated_sections_are_current(page, section):
    expected = f"<!-- {section} -->\n{GENERATED[page, section]()}\n<!-- /{section} -->"
    assert expected in (DOCS / page).read_text(encoding="utf-8"), "Run: python -m benchmarks.docs"


def test_the_limits_page_has_every_limit():
    stated = re.findall(r"(?m)^\|[^|]+\| ([\d,e+]+) \|", (DOCS / "limits.md").read_text(encoding="utf-8"))
    actual = [value for name, value in vars(limits).items() if name.startswith("MAX_")]
    assert sorted(float(text.replace(",", "")) for text in stated) == sorted(actual)


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)]+)\)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_readme_lists_every_page():
    listed = re.findall(r"(?m)^\| \[[^]]+\]\(docs/([^)]+)\)", PAGES[0].read_text(encoding="utf-8"))
    assert sorted(listed) == [page.name for page in PAGES[1:]]


def migration_rows():
    table = (DOCS / "migration.md").read_text(encoding="utf-8").split("## UncertainInterval")[1].split("\n\n")[1]
    return [row.split("|")[1:-1] for row in table.splitlines()[2:]]


def test_the_migration_page_names_our_arguments():
    for _, ours, arguments, _ in migration_rows():
        if name := re.match(r" `(\w+)`", ours):
            assert set(re.findall(r"→ `(\w+)`", arguments)) <= set(inspect.signature(getattr(pb, name[1])).parameters)


@pytest.mark.r("UncertainInterval")
def test_the_migration_page_has_every_export_and_argument(tmp_path):
    code = """for (name in getNamespaceExports("UncertainInterval"))
      cat(name, names(formals(getExportedValue("UncertainInterval", name))), "\\n")"""
    exports = {name: set(rest) for name, *rest in map(str.split, rscript(code, tmp_path).stdout.splitlines())}
    listed = {row[0].strip(" `"): set(re.findall(r"`([^`]+)`", "".join(row[2:]))) for row in migration_rows()}
    assert listed.keys() == exports.keys()
    assert all(exports[name] <= listed[name] for name in exports)
