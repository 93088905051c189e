import hashlib

import pytest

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
