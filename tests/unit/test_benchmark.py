"""Everything public has a row in the benchmark. Nothing is timed here."""

import re

import pytest
import typer

from benchmarks.docs import COUNTERPARTS, DOCS, FUNCTIONS
from pybridge.cli import application

pytest.importorskip("krippendorff", reason="The benchmark needs the dev extra.")
from benchmarks import speed, timing


@pytest.fixture(scope="module")
def names(tmp_path_factory):
    folder = tmp_path_factory.mktemp("speed")
    return {section: [name for name, _ in rows(folder)] for section, (_, rows) in speed.SECTIONS.items()}


def timed(names, *sections):
    return {re.match("`(.*?)`", name)[1] for section in sections for name in names[section]}


def test_every_function_is_timed(names):
    public = {*FUNCTIONS, "Rule.evaluate", "Rule.predict"} - {"crosscheck"}  # which has a column of its own
    assert public <= timed(names, "functions", "pictures", "command_line")


@pytest.mark.parametrize("section", ["through_r", "output"])
def test_every_counterpart_is_timed_through_r_and_in_crosscheck(names, section):
    assert set(COUNTERPARTS) <= timed(names, section)


def test_every_command_is_timed(names):
    commands = [*typer.main.get_command(application()).commands, "cutpoints --report", "cutpoints --check-r"]
    assert {f"pybridge {name}" for name in commands} <= timed(names, "command_line")


def test_the_page_has_a_place_for_each_section_and_lists_rows_that_exist(names):
    page = (DOCS / "speed.md").read_text(encoding="utf-8")
    for section, own in names.items():
        assert f"<!-- {section} -->" in page and set(speed.LOOKED_UP[section].split("; ")) <= set(own)


def test_the_turn_with_the_median_ratio_counts(monkeypatch):
    seconds = iter([9, 1, 4, 4, 6, 2])  # the peer's and ours, three times
    monkeypatch.setattr(timing, "in_python", lambda call: next(seconds))
    monkeypatch.setattr(timing, "TURNS", 3)
    monkeypatch.setattr(timing, "SHORT", 5)
    monkeypatch.setattr(timing, "BUDGET", float("inf"))
    assert timing.in_turns(int, lambda: {"peer": next(seconds)}) == (2, {"peer": 6})


def test_the_page_shows_every_miss():
    rows = [(name, 9, *timing.beside(1, {"R": peer}, 2)) for name, peer in (("`roc`", 3), ("met", 2), ("slow", 1.99))]
    *_, listed, missed, _, count = speed.for_the_page("functions", rows).splitlines()
    assert listed == "| `roc` | 9 | 1,000 | R 3,000 | 3x | 2x |" and missed.endswith("1.9x | 2x **missed** |")
    assert count == "These are 2 of 3 rows, with every miss. Of 3 targets, 2 are met."
