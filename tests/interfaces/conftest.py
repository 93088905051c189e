import os
import shutil
from types import SimpleNamespace

import pytest

from pybridge.cli import main


@pytest.fixture
def cli(monkeypatch, capfd):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["pybridge", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capfd.readouterr()
        return SimpleNamespace(code=stop.value.code, out=out, err=err)

    return run


@pytest.fixture(scope="session")
def clinic(study):
    """A file's worth of everything that the commands take."""
    data = study[:240]
    return data.assign(
        dx=data.impaired.map({0: "Well", 1: "D\u00e9mence"}),
        lab=(data.score * 1.37 + 0.11).round(2),
        old=(1 - data.score / 31).round(3),
        new=(0.6 - data.score / 62 + data.impaired * 0.2).round(3),
    )


@pytest.fixture
def sample(clinic, tmp_path):
    clinic.to_csv(tmp_path / "clinic.csv", index=False)
    return tmp_path / "clinic.csv"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program and not os.environ.get("CI"):
        pytest.skip("Chromium is not on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])
