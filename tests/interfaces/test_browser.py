import hashlib
import http.client
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

PATIENCE = 30_000
SCRIPT = "<script>document.title='hacked'</script>"


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("width", [1280, 375])
def test_the_report_is_self_contained_and_keeps_text_as_text(browser, cli, clinic, sample, width):
    clinic.replace({"centre": {"A": SCRIPT, "B": "=1+1"}}).to_csv(sample, index=False)
    report = sample.with_suffix(".html")
    run = cli(
        "cutpoints",
        sample,
        "--ref",
        "impaired",
        "--test",
        "score",
        "--retest",
        "retest",
        "--by",
        "centre",
        "--report",
        report,
    )
    page, requests = browser.new_page(viewport={"width": width, "height": 800}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    assert page.locator(".lead").inner_text() == run.out.splitlines()[3]
    assert page.locator("script").count() == 0 and page.get_by_role("cell", name=SCRIPT).count() == 4
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 4
    assert hashlib.sha256(sample.read_bytes()).hexdigest() in page.locator("#record").inner_text()
    assert [url for url in requests if not url.startswith("data:")] == [report.as_uri()]
    assert fits(page)


@contextmanager
def explorer(*arguments):
    command = [sys.executable, "-m", "pybridge", "explore", "--no-browser", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[4]
        finally:
            server.kill()


def test_the_explorer_follows_its_controls(browser):
    with explorer() as address:
        page = browser.new_page()
        page.goto(address)
        conclusion = page.locator("#conclusion")
        expect(conclusion).to_contain_text("Scores 0.79", timeout=PATIENCE)
        page.evaluate("Shiny.setInputValue('mu1', -2)")
        expect(conclusion).to_contain_text("Scores -1.20", timeout=PATIENCE)
        for view, words in (("Two-graph ROC", "to below"), ("Grey zone", "-1."), ("ROC", "No score is uncertain")):
            before = conclusion.inner_text(), page.locator("#curve img").get_attribute("src")
            page.get_by_label(view, exact=True).check()
            expect(conclusion).not_to_have_text(before[0], timeout=PATIENCE)
            expect(conclusion).to_contain_text(words)
            expect(page.locator("#curve img")).not_to_have_attribute("src", before[1], timeout=PATIENCE)
        expect(page.locator("#indices")).to_contain_text("auc0.921")
        assert page.locator(".shiny-output-error").count() == 0


def test_the_explorer_on_a_file_at_phone_width(browser, clinic, sample):
    clinic[["impaired", "score"]].rename(columns={"score": SCRIPT}).to_csv(sample, index=False)
    with explorer(sample) as address:
        page = browser.new_page(viewport={"width": 375, "height": 800})
        page.goto(address)
        expect(page.locator("#conclusion")).to_contain_text("are uncertain", timeout=PATIENCE)
        assert page.locator("#test option").inner_text() == SCRIPT and page.title() == "pybridge explorer"
        assert fits(page)


def test_the_explorer_answers_its_own_pages_only():
    with explorer() as address:
        place = urlsplit(address)
        assert place.hostname == "127.0.0.1"
        for headers, status in (({}, 200), ({"Host": "example.org"}, 400), ({"Origin": "http://example.org"}, 403)):
            connection = http.client.HTTPConnection(place.hostname, place.port, timeout=30)
            connection.request("GET", "/", headers=headers)
            assert connection.getresponse().status == status
            connection.close()
