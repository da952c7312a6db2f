"""The report and the manual's pages for the two bundled papers."""

import base64
import gzip
import json
import re
from pathlib import Path

import numpy as np
import pytest

from checks.rates import run_rates
from checks.report import letter, manual, plots
from checks.report.page import render
from checks.report.simulations import Plot, Simulations
from checks.report.widths import width_curves

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(scope="module")
def curves():
    return width_curves(0, count=42, draws=200)


@pytest.fixture(scope="module")
def report(bundled_findings, curves, tmp_path_factory):
    rates = run_rates("quick", only=["convex"], n_jobs=1)["convex"]
    widths = [Plot(curves[0], plots.width_plot(curves[0]))]
    simulations = Simulations(0, 1, {}, [], widths, [], [Plot(rates, plots.rate_plot(rates))])
    path = tmp_path_factory.mktemp("report") / "report.html"
    path.write_text(render(bundled_findings, simulations, "hullcheck report"), encoding="utf-8")
    return path


@pytest.mark.parametrize("name", manual.PAGES)
def test_the_manual_is_current(bundled_findings, name):
    written = (DOCS / name).read_text(encoding="utf-8")
    assert written == manual.pages(bundled_findings)[name], "run `python -m checks.report.manual`"


def test_the_numbered_statements_lead_in_their_order(bundled_findings):
    main = bundled_findings.main
    assert main[:3] == ["bellec.prop1", "bellec.prop2", "bellec.lemma3"]
    assert main.index("mendelson.lemma1_7") < main.index("mendelson.thm1_10") < main.index("mendelson.lemma2_1")
    standings = {s.record["id"]: s for found in bundled_findings.papers for s in found.standings}
    assert (standings["bellec.prop5"].kind, standings["bellec.thm6"].kind) == ("derived", "side condition")
    assert {"bellec.prop5.gamma31", "bellec.eq15"} <= {fault["id"] for fault in standings["bellec.prop5"].faults}
    assert "bellec.eq15" not in {fault["id"] for fault in standings["bellec.thm6"].faults}


def test_every_claim_is_typeset_once_and_every_link_leads_somewhere(bundled_findings, report):
    page = report.read_text(encoding="utf-8")
    packed = json.loads(gzip.decompress(base64.b64decode(re.search(r'id="packed">([^<]*)', page)[1])))
    page = re.sub(r'data-packed="(\d+)">', lambda found: f">{packed[int(found[1])]}", page)
    ids = re.findall(r' id="([^"]+)"', page)
    assert sorted(re.findall(r'data-id="([^"]+)"', page)) == sorted(bundled_findings.results)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#?([^"]*)"', page)) <= set(ids)
    claims = page[page.index('<section id="claims">') : page.index("</main>")]
    assert "<code>" not in claims
    visible = re.sub(r"<p class=.quiet screen address.*|<[^>]*>", " ", claims)
    assert re.findall(r"\S*(?:\*\*|==|[a-z]{2}_[a-z]|bellec\.|mendelson\.|fstar)\S*", visible) == []
    assert re.findall(r"<m[iot]\w*[^>]*>\\\w+", page) == [], "a LaTeX command that latex2mathml does not know"
    assert "an AI model wrote" in page[: page.index("</header>")]


def test_a_counterexample_gives_the_numbers_that_decide_it_and_defines_its_symbols(visit, report):
    page = visit(report, fragment="#claim-bellec.thm6")
    deciding = page.inner_text('[data-id="bellec.thm6"] .deciding')
    assert "at least 0.75, where the claim allows about 0.368" in deciding
    assert "points ±R" in page.inner_text('[data-id="bellec.thm6"] dl')
    for query, claim in {"124": "thm7", "γ 31": "prop5", "gamma 31": "prop5"}.items():
        page.fill("#search", query)
        assert page.locator(f'.claim[data-id="bellec.{claim}"]').is_visible(), query


def test_a_compressed_step_opens_by_its_address_and_back_restores_its_proof(visit, report):
    step = '[data-id="bellec.model.segment"]'
    assert re.search(rf"{step[1:-1]}.*\n.*\n.*data-packed", report.read_text(encoding="utf-8"))
    page = visit(report, fragment="#claim-bellec.model.segment")
    page.click(f"{step} .steps > summary")
    page.locator(f"{step} .steps a").first.click()
    page.click("#collapse")
    page.go_back()
    page.wait_for_selector(f"{step} .steps[open] math")
    page.click(f"{step} .to-graph")
    assert page.input_value("#graph-choice") == "bellec.model.segment"
    assert report.stat().st_size < 5_000_000


def test_the_letters_compile_to_a_few_pages_and_lead_with_the_worst(bundled_findings, compiled, tmp_path):
    (tmp_path / "letter.tex").write_text(letter.write(bundled_findings, letter.FORMATS[".tex"]), encoding="utf-8")
    pages = compiled(tmp_path / "letter.tex")
    starts = [index for index, page in enumerate(pages) if "Dear editor" in page]
    assert {starts[1], len(pages) - starts[1]} <= {2, 3}
    assert "1. Theorem 6" in pages[0]
    assert "1. Lemma 1.7" in pages[starts[1]]
    assert "U+" not in "".join(pages)


def test_it_fits_a_phone_with_every_claim_open(visit, report):
    page = visit(report, 360)
    page.evaluate("document.querySelectorAll('.claim').forEach(claim => claim.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("img").evaluate_all("all => all.map(image => image.naturalWidth > 0)") == [True, True]


def test_measured_widths_lie_between_the_bounds(curves):
    for curve in curves:
        printed, sharp, lower = curve.bounds
        low, high = curve.measured.confidence_interval
        assert np.all(low <= sharp.values * 1.02)
        assert np.all(sharp.values <= printed.values)
        applies = ~np.isnan(lower.values)
        assert applies.sum() == 42 // 5
        assert np.all(lower.values[applies] <= np.interp(lower.radii[applies], curve.radii, high))


def test_the_bounds_drawn_are_the_papers(curves):
    printed, _, lower = curves[0].bounds
    assert printed.values[-1] == pytest.approx(min(4 * np.sqrt(np.log(4 * np.e * 84)), np.sqrt(42)))
    assert lower.values[0] == pytest.approx(np.sqrt(2) / 4 * np.sqrt(np.log(42 / 5)))
    assert plots.widths_picture(curves).startswith(b"\x89PNG")
