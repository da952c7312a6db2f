"""The page in a real browser."""

import pytest


def shown(page):
    return set(page.locator(".claim:visible").evaluate_all("rows => rows.map(row => row.dataset.id)"))


def boxes(page):
    return page.locator(".node").evaluate_all("nodes => nodes.map(node => node.dataset.id)")


def test_it_opens_with_what_fails_and_what_is_taken_on_trust(visit, toy_report):
    page = visit(toy_report)
    assert page.locator(".papers li").all_inner_texts() == [
        "1 fails without a side condition: Lemma 3",
        "1 is undecided: careless",
        "1 is quoted and taken on trust",
        "1 follows from premises taken on trust",
        "1 is machine-checked throughout",
    ]
    assert "Taken on trust: 1 written argument and 1 cited result." in page.inner_text(".trust")
    assert "Substantive faults (1): Lemma 3 [with growth.cubed]" in page.inner_text(".failing")
    assert "derived (1 argued, 1 cited)" in page.locator(".statements tr", has_text="Theorem 2").inner_text()
    assert "In its steps: typo" in page.locator(".statements tr", has_text="Lemma 1").inner_text()
    caveat = page.inner_text(".caveat")
    assert "A draft was audited." in caveat
    assert "model-derived" not in caveat


def test_search_and_filters_combine(visit, toy_report):
    page = visit(toy_report)
    everything = shown(page)
    page.fill("#search", "DOMINATES  lemma")
    assert shown(page) == {"toy.square"}
    page.fill("#search", "conjecture")
    assert (shown(page), page.locator(".note:visible").count()) == (set(), 1)
    page.fill("#search", "")
    page.click("#verdicts .refuted")
    page.click("#verdicts .undefined")
    assert shown(page) == {"toy.growth", "toy.growth.cubed", "toy.square.root"}
    assert page.inner_text("#shown") == "Showing 3 of 10 claims."
    page.fill("#search", "sqrt(x)")
    assert shown(page) == {"toy.square.root"}
    page.fill("#search", "")
    page.select_option("#scope", "main")
    assert shown(page) == {"toy.growth"}
    page.select_option("#scope", "claim")
    page.click("#verdicts .refuted")
    page.click("#verdicts .undefined")
    assert shown(page) == everything


@pytest.mark.parametrize("query", ["a>0", "a>0 exp(−x)", "2·a"])
def test_search_covers_hypotheses_and_failure_probabilities(visit, toy_report, query):
    page = visit(toy_report)
    page.fill("#search", query)
    assert "toy.theorem" in shown(page)
    assert not shown(page) & {"toy.square", "toy.careless"}


def test_a_link_opens_its_claim_even_when_filtered_out_or_followed_twice(visit, toy_report):
    page = visit(toy_report)
    body = page.locator('[data-id="toy.growth"] .body')
    for _ in range(2):
        page.click("#collapse")
        page.fill("#search", "dominates")
        page.click(".faults strong a:text('Lemma 3')")
        body.wait_for()
    assert {"Fault", "Counterexample"} <= set(body.locator("dt").all_inner_texts())
    assert body.locator("> :last-child").inner_text().startswith("The repair, which is a separate claim")
    assert visit(toy_report, fragment="#claim-toy.theorem").locator(".regime").is_visible()


@pytest.mark.parametrize("width", [1200, 360])
def test_the_graph_can_be_walked(visit, toy_report, width):
    page = visit(toy_report, width)
    assert boxes(page) == ["toy.careless", "toy.tail"]
    assert page.locator(".edge.unmet").count() == 1
    page.click('.node[data-id="toy.tail"]')
    assert boxes(page) == ["toy.theorem", "toy.careless", "toy.tail"]
    page.press('.node[data-id="toy.theorem"]', "Enter")
    assert boxes(page) == ["toy.theorem", "toy.tail", "toy.tail.sign"]
    assert (page.locator(".edge").count(), page.locator(".edge.unmet").count()) == (2, 0)
    page.go_back()
    assert page.input_value("#graph-choice") == "toy.tail"
    page.select_option("#graph-choice", "toy.square")
    page.click(".node.centre")
    page.locator('.claim[data-id="toy.square"] .body').wait_for()
    page.click("#expand")
    page.click('.claim[data-id="toy.growth"] .to-graph')
    assert boxes(page) == ["toy.growth"]


def test_the_font_and_the_pictures_are_inside_the_file(visit, toy_report):
    page = visit(toy_report)
    assert page.evaluate("async () => (await document.fonts.load('1em \"Report Math\"')).length") == 1
    assert page.locator("img").evaluate_all("all => all.map(image => image.naturalWidth > 0)") == [True]


def test_without_scripts_it_reads_and_shows_no_dead_controls(visit, toy_report):
    page = visit(toy_report, java_script_enabled=False)
    page.click('[data-id="toy.square"] > summary')
    assert page.locator('[data-id="toy.square"] .conclusion math').first.is_visible()
    assert page.locator("button:visible, main input:visible, #graph:visible, nav [href='#graph']:visible").count() == 0
