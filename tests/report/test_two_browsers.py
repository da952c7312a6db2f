"""Formulas, links, Back and printing, in Chromium and in Firefox.

Playwright drives only its own build of Firefox, so the installed one is driven through Marionette.
"""

import shutil
import socket
import time

import pytest


class Chromium:
    def __init__(self, browser):
        self.page = browser.new_page(viewport={"width": 1100, "height": 700})

    def open(self, address):
        self.page.goto("about:blank")
        self.page.goto(address)

    def value(self, expression):
        return self.page.evaluate(expression)

    def click(self, selector):
        self.page.click(selector)

    def type(self, selector, text):
        self.page.fill(selector, text)

    def pdf(self):
        return self.page.pdf()

    def close(self):
        self.page.close()


class Firefox:
    def __init__(self, folder):
        marionette = pytest.importorskip("marionette_driver.marionette")
        if not (executable := shutil.which("firefox-esr") or shutil.which("firefox")):
            pytest.skip("Firefox is not on the PATH")
        options = {"headless": True, "gecko_log": str(folder / "gecko.log"), "workspace": str(folder)}
        self.printed, printer = folder / "printed.pdf", "print.printer_Mozilla_Save_to_PDF"
        options["prefs"] = {
            "print.always_print_silent": True,
            "print_printer": "Mozilla Save to PDF",
            f"{printer}.print_to_file": True,
            f"{printer}.print_to_filename": str(self.printed),
        }
        self.driver = marionette.Marionette(bin=executable, port=free_port(), startup_timeout=300, **options)
        self.driver.start_session()

    def open(self, address):
        self.driver.navigate("about:blank")
        self.driver.navigate(address)

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def type(self, selector, text):
        self.driver.find_element("css selector", selector).send_keys(text)

    def pdf(self):
        self.printed.unlink(missing_ok=True)
        self.value("window.print()")
        wait_for(lambda: self.printed.exists() and self.printed.read_bytes().rstrip().endswith(b"%%EOF"))
        return self.printed.read_bytes()

    def close(self):
        self.driver.quit(in_app=False, clean=True)
        self.driver.cleanup()


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def window(request, tmp_path_factory):
    if request.param == "chromium":
        opened = Chromium(request.getfixturevalue("browser"))
    else:
        opened = Firefox(tmp_path_factory.mktemp("firefox"))
    yield opened
    opened.close()


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def until(window, expression):
    wait_for(lambda: window.value(expression))


def test_formulas_are_laid_out_as_mathematics(window, toy_report):
    window.open(toy_report.as_uri() + "#claim-toy.square")
    base, power = window.value(
        "[...document.querySelector('[data-id=\"toy.square\"] .conclusion msup').children]"
        ".map(part => part.getBoundingClientRect()).map(box => [box.left, box.bottom, box.height])"
    )
    assert (power[0] > base[0], power[1] < base[1], base[2] > 0) == (True, True, True)
    until(window, "[...document.fonts].some(font => font.status === 'loaded')")


def test_a_claim_opened_from_a_search_has_its_address_and_back_returns_to_it(window, toy_report):
    theorem = '.claim[data-id="toy.theorem"]'
    window.open(toy_report.as_uri())
    window.type("#search", "theorem 2")
    window.click(f"{theorem} > summary")
    assert window.value("location.hash") == "#claim-toy.theorem"
    window.click(f"{theorem} .steps > summary")
    assert "an exponential time of mean a" in window.value(f"document.querySelector('{theorem} .steps').innerText")
    link = f'{theorem} .steps a[href="#claim-toy.tail"]'
    place = f"Math.round(document.querySelector('{link}').getBoundingClientRect().top)"
    window.value(f"document.querySelector('{link}').scrollIntoView({{block: 'center'}})")
    before = window.value(place)

    window.click(link)
    until(window, "document.getElementById('claim-toy.tail').open")
    assert window.value("[location.hash, document.querySelector('#search').value]") == ["#claim-toy.tail", ""]
    window.value("history.back()")
    until(window, "document.querySelector('#search').value === 'theorem 2'")
    assert window.value(f"[location.hash, {place}]") == ["#claim-toy.theorem", before]
    window.value("history.forward()")
    until(window, "location.hash === '#claim-toy.tail' && !document.querySelector('#search').value")


def test_printing_gives_the_summary_and_the_claims_that_are_open(window, toy_report, pages_of, tmp_path):
    def printed(fragment):
        window.open(toy_report.as_uri() + fragment)
        (tmp_path / "page.pdf").write_bytes(window.pdf())
        return pages_of(tmp_path / "page.pdf")

    summary = printed("")
    assert len(summary) == 1
    assert ("It needs x at least 1." in summary[0], "Counterexample" in summary[0]) == (True, False)
    assert "Counterexample" in " ".join(printed("#claim-toy.growth"))
