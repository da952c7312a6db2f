import shutil
import subprocess

import pytest

from checks.cli.main import main

# Every verdict, a fault with its repair, a dropped hypothesis, and an experiment.
PAPER = r"""
from checks.falsify import Instance, Random, Real, experiment
from theory import Fault, Paper, Term

paper = Paper(
    "toy",
    title="Waiting times",
    caveat="A draft was audited.",
    terms=[Term("wait(a)", "an exponential time of mean a", latex=r"\tau_{#1}", random=True)],
)
tail = paper.cited(
    "tail", reference="a textbook", assume=["a > 0", "x > 0"], claim="wait(a) <= a*x", failure="exp(-x)"
)
positive = paper.argued("tail.sign", proof="It is a time.", claim="wait(a) >= 0")
square = paper.claim("square", place="Lemma 1", says="A square dominates.", claim="x**2 + 1 >= 2*x")
theorem = paper.claim(
    "theorem",
    place="Theorem 2",
    assume=["a > 0", "x > 0"],
    claim="wait(a) <= 2*a*x",
    failure="exp(-x)",
    uses=[tail, positive],
)
careless = paper.claim(
    "careless", assume=["x > 0"], claim="wait(a) <= a*x", failure="exp(-x)", uses=[tail], expect="undecided"
)
growth = paper.claim(
    "growth",
    place="Lemma 3",
    assume=["x > 0"],
    claim="x**2 >= x",
    expect="refuted",
    fault=Fault("side condition", "It needs x at least 1.", repair="growth.repaired"),
)
heir = paper.claim(
    "growth.cubed",
    assume=["x > 0"],
    claim="x**3 >= x",
    expect="refuted",
    fault=Fault("side condition", "So does this.", repair="growth.repaired", follows="growth"),
)
repaired = paper.claim("growth.repaired", assume=["x >= 1"], claim="x**2 >= x")
root = paper.claim(
    "square.root",
    claim="sqrt(x) >= 0",
    expect="undefined",
    fault=Fault("typo", "The bars are missing.", repair="square.root.repaired"),
)
barred = paper.claim("square.root.repaired", claim="sqrt(abs(x)) >= 0")
remark = paper.uncheckable("remark", place="Section 4", reason="It is a conjecture.")


@experiment(theorem, a=Real(0.01, 100), x=Real(0.1, 3))
def waiting(a, x):
    return Instance({"a": a, "x": x}, {"wait": Random(lambda t: t)}, sample=lambda rng, size: rng.exponential(a, size))
"""


@pytest.fixture(scope="session")
def write_report(tmp_path_factory):
    """Returns the exit status, and the report of a paper with this source."""

    def write(source, *options, suffix=".html"):
        folder = tmp_path_factory.mktemp("private-folder")
        (folder / "paper.py").write_text(source, encoding="utf-8")
        output = folder / f"out{suffix}"
        return main(["report", str(folder / "paper.py"), *options, "-o", str(output)]), output

    return write


@pytest.fixture(scope="session")
def toy_source():
    return PAPER


@pytest.fixture(scope="session")
def toy_report(write_report):
    status, path = write_report(PAPER, "--seed", "7")
    assert status == 0
    return path


@pytest.fixture(scope="session")
def bundled_findings():
    from checks.report.findings import examine
    from theory.ledger.catalogue import select

    return examine(*select([]), lambda items, unit: items)


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    if executable is None:
        pytest.skip("Chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=executable)


@pytest.fixture
def visit(browser):
    """Opens a report offline. The test fails if the page logs an error or asks for anything outside itself."""
    contexts, complaints = [], []

    def open_page(path, width=1200, fragment="", **options):
        contexts.append(browser.new_context(offline=True, viewport={"width": width, "height": 800}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", complaints.append)
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        page.on("request", lambda sent: sent.url.startswith((path.as_uri(), "data:")) or complaints.append(sent.url))
        page.goto(path.as_uri() + fragment)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture(scope="session")
def pages_of():
    """The text of each page of a PDF file."""
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not on the PATH")

    def read(path):
        text = subprocess.run(["pdftotext", "-layout", path, "-"], check=True, capture_output=True).stdout.decode()
        return [" ".join(page.split()) for page in text.split("\f")[:-1]]

    return read


@pytest.fixture(scope="session")
def compiled(pages_of):
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not on the PATH")

    def run(path):
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", path.name]
        done = subprocess.run(command, cwd=path.parent, capture_output=True, errors="replace", check=False)
        assert done.returncode == 0, done.stdout[-1500:]
        return pages_of(path.with_suffix(".pdf"))

    return run
