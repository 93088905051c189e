import http.client
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

SCRIPT = "<script>document.title='hacked'</script> & \u00e9"
expect.set_options(timeout=30_000)


@contextmanager
def explorer(*arguments):
    command = [sys.executable, "-m", "pybridge", "explore", "--no-browser", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[4]
        finally:
            server.kill()


@pytest.fixture
def phone(browser):
    page = browser.new_page(viewport={"width": 390, "height": 700})
    yield page
    page.close()


def is_sound(page):
    errors = page.locator(".shiny-output-error, #shiny-disconnected-overlay, shiny-error-console")
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth") and not errors.count()


def slide(page, name, share):
    """Drag a handle to a share of its track."""
    slider = page.locator(f".shiny-input-container:has(#{name})")
    slider.evaluate("own => own.scrollIntoView({block: 'end', behavior: 'instant'})")
    track, handle = (slider.locator(part).bounding_box() for part in (".irs-line", ".irs-handle"))
    page.mouse.move(handle["x"] + handle["width"] / 2, y := handle["y"] + handle["height"] / 2)
    page.mouse.down()
    page.mouse.move(track["x"] + share * track["width"], y)
    page.mouse.up()


def is_in_sight(page, name):
    """Whether it is on top at both of its far corners."""
    return page.locator(name).evaluate(
        """own => { const box = own.getBoundingClientRect();
        return [[box.left + 2, box.top + 2], [box.right - 2, box.bottom - 2]]
            .every(point => own.contains(document.elementFromPoint(...point))) }"""
    )


def test_a_file_is_asked_about_and_the_answers_outlast_other_choices_and_a_reload(phone, clinic, sample):
    dx = clinic.impaired.map({0: "Normal", 1: "Impaired"})
    data = clinic[["score", "lab"]].assign(id=range(len(dx)), dx=dx, crp=["<0.5", *clinic.lab[1:]])
    data.assign(**{SCRIPT: dx.to_numpy()[::-1]}).to_csv(sample, index=False)
    conclusion, label = phone.locator("#conclusion"), phone.get_by_label("Impaired", exact=True)
    with explorer(sample) as address:
        phone.goto(address)
        expect(conclusion).to_have_text("Choose the diagnosis and the test score.")
        phone.locator("#ask_score summary").click()
        expect(phone.get_by_text("has '<0.5'")).to_be_visible()
        phone.select_option("#ref", "dx")
        phone.select_option("#test", "score")
        expect(conclusion).to_have_text("Choose the label that means diseased.")
        assert phone.locator("img, table, input:checked").count() == 0
        label.check()
        expect(conclusion).to_contain_text("In new patients")
        assert phone.locator(".irs").count() == 0
        phone.select_option("#ref", SCRIPT)
        expect(conclusion).to_have_text("Choose the label that means diseased.")
        phone.get_by_label("Normal", exact=True).check()
        expect(phone.locator("#about")).to_contain_text("<script>")
        phone.select_option("#ref", "dx")
        expect(label).to_be_checked()
        phone.select_option("#test", "lab")
        expect(phone.locator("#method [value=rpv]")).to_have_count(0)
        phone.select_option("#method", "two_cutoffs")
        expect(conclusion).to_contain_text("With 95% confidence")
        slide(phone, "confidence", 0)
        expect(conclusion).to_contain_text("With 50% confidence")
        before = conclusion.inner_text()
        phone.reload()
        expect(conclusion).to_have_text(before)
        expect(label).to_be_checked()
        shown = [phone.input_value(f"#{name}") for name in ("ref", "test", "method", "confidence")]
        assert shown == ["dx", "lab", "two_cutoffs", "50"] and phone.title() == "pybridge explorer"
        assert is_sound(phone)
        phone.select_option("#ref", SCRIPT)
        expect(phone.get_by_label("Normal", exact=True)).to_be_checked()


def test_on_a_phone_the_picture_is_in_sight_while_a_slider_moves(phone):
    conclusion, picture = phone.locator("#conclusion"), phone.locator("#scores img")
    with explorer() as address:
        phone.goto(f"{address}?method=greyzone")
        expect(conclusion).to_contain_text("The AUC is 0.921")
        for name in ("after_negative", "sd1", "prevalence"):
            before = picture.get_attribute("src")
            slide(phone, name, 0.3)
            expect(picture).not_to_have_attribute("src", before)
            assert is_in_sight(phone, "#scores img") and is_in_sight(phone, f".irs:has(+ #{name})")
        slide(phone, "after_positive", 0)
        expect(conclusion).to_contain_text("Move the sliders apart.")
        assert is_in_sight(phone, "#conclusion") and is_in_sight(phone, ".irs:has(+ #after_positive)")
        assert is_sound(phone)


def test_the_explorer_answers_its_own_pages_only():
    with explorer() as address:
        place = urlsplit(address)
        assert place.hostname == "127.0.0.1"
        for headers, status in (({}, 200), ({"Host": "example.org"}, 400), ({"Origin": "http://example.org"}, 403)):
            connection = http.client.HTTPConnection(place.hostname, place.port, timeout=30)
            connection.request("GET", "/", headers=headers)
            assert connection.getresponse().status == status
            connection.close()
