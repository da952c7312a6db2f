"""A user's text stays text, and formulas keep their meaning."""

import base64
import re
from xml.etree import ElementTree

import pytest

from checks.report import mathml
from checks.report.markup import Markdown
from checks.report.prose import restyled
from theory.formula.latex import Typesetter
from theory.formula.parse import parse_formula, parse_term

MARKUP = """</script></title></math><b class="stray">"'&lt; a_b^2 $x^$ {{ 7*7 }}<!--"""
PAPER = rf"""
from checks.falsify import Choice, Instance, Random, Real, experiment
from theory import Fault, Paper, Term, Witness

T = {MARKUP!r}
paper = Paper("odd", title=T, caveat=T, terms=[Term("wait(a)", T, latex=r"\text{{<b class=stray>}} #1", random=True)])
words = dict(place=T, says=T, reading=T)
tail = paper.cited(T, reference=T, assume=["a > 0"], claim="wait(a) <= a", failure="1/2", **words)
sign = paper.argued("sign " + T, proof=T, claim="wait(a) >= 0", **words)
main = paper.claim("main", assume=["a > 0"], claim="wait(a) <= 2*a", failure="1/2", uses=[tail, sign], **words)
wrong = paper.claim(
    "wrong " + T,
    claim="amp_lt_ > 0",
    witnesses=[Witness({{"amp_lt_": 0}}, model=T)],
    expect="refuted",
    fault=Fault("gap", T, repair="missing " + T),
    **words,
)
note = paper.definition("note " + T, place=T, says=T)


@experiment(tail, **{{T: Real(1, 2), "a": Real(1, 2), "kind": Choice(T, T + T)}})
def waiting(a, **others):
    return Instance({{"a": a}}, {{"wait": Random(lambda t: t)}}, sample=lambda rng, size: rng.exponential(a, size))
"""


def typeset(formula, notation):
    return mathml.typeset(formula, Typesetter(notation, [formula]))


def tree(markup):
    return ElementTree.fromstring(f"<p>{str(markup).replace('<wbr>', '')}</p>")


def text(markup):
    return "".join(tree(markup).itertext()).replace("\xa0", " ")


def test_markup_in_every_field_stays_text(write_report, visit):
    status, path = write_report(PAPER)
    assert status == 0
    # The page must be safe by itself, before its content security policy is counted.
    page = visit(path, bypass_csp=True)
    page.click("#expand")
    assert (page.locator("b.stray, .stray").count(), page.locator("script").count()) == (0, 3)
    assert page.title() == f"Audit report: {MARKUP}"
    for selector in (".papers h2", ".caveat", ".statements", ".faults", "#glossary", ".note", ".regime", "#graph-says"):
        assert MARKUP in page.locator(selector).first.text_content(), selector
    assert "<b" in page.locator(".conclusion mtext").first.text_content()

    page.locator(".node").nth(1).click()
    assert page.input_value("#graph-choice") == f"odd.{MARKUP}"
    page.click("#collapse")
    page.click("#graph-link")
    assert page.locator(".claim[open]").get_attribute("data-id") == f"odd.{MARKUP}"

    picture = ElementTree.fromstring(base64.b64decode(page.get_attribute("img", "src").partition(",")[2]))
    assert {MARKUP} <= {label.text for label in picture.iter("{http://www.w3.org/2000/svg}text")}


@pytest.mark.parametrize(
    "template",
    [
        r"\href{elsewhere.html}{#1}",
        r"\style{position:fixed}{#1}",
        r"\class{stray}{#1}",
        r"\text{</mtext><b>} #1",
        r"\text{&lt;b&gt;} #1",
        r"\operatorname{<b>} #1",
        r'\hspace{1em" class="stray} #1',
        r"\unicode{x3C}b\unicode{x3E} #1",
    ],
)
def test_a_template_yields_only_plain_mathml(template):
    root = tree(typeset(parse_term("f(x)", {"f": 1}), {"f": template}))
    assert {node.tag for node in root.iter()} <= {"p", "math", "mrow", "mi", "mo", "mtext", "mspace"}
    assert {name for node in root.iter() for name in node.attrib} <= {"form", "mathvariant", "width"}
    assert "x" in "".join(root.itertext())


@pytest.mark.parametrize("template", [r"\left( #1", "#1^2^3", "#4", r"\R^{#1}"])
def test_a_malformed_template_falls_back_to_formula_text(template):
    assert typeset(parse_formula("f(x) < 1", {"f": 1}), {"f": template}) == "<code>f(x) &lt; 1</code>"


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("a - (b - c) < -d", "a−(b−c)<−d"),
        ("Gamma - Delta > 0", "Γ−Δ>0"),
        ("log(sigma) >= abs(x) and x != 2", "log(σ)≥|x| and x≠2"),
        ("max(alpha + beta + gamma, log(a + b + c + d + 1234567)) <= 1", "max(α+β+γ,log(a+b+c+d+1234567))≤1"),
    ],
)
def test_breaking_a_formula_into_pieces_loses_nothing(formula, expected):
    markup = typeset(parse_formula(formula), {})
    assert "<wbr>" in markup
    assert text(markup) == expected


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("r_M^2 >= delta/2 <b>", "r<sub>M</sub><sup>2</sup> ≥ δ/2 &lt;b&gt;"),
        ("r_U² and r_opt", "r<sub>U</sub>² and r<sub>opt</sub>"),
        ("n^(-1/2)", "n<sup>-1/2</sup>"),
        ("emp_corr, prop5.gamma31, thm2_5 and metadata", "emp_corr, prop5.gamma31, thm2_5 and metadata"),
    ],
)
def test_the_bundled_prose_is_restyled_without_touching_words(written, shown):
    assert restyled(written) == shown


def test_a_letter_in_another_font_is_not_shown_as_the_plain_letter():
    templates = {"f": r"\mathbb P(#1)", "g": r"\boldsymbol{\beta}_{#1}"}
    shown = text(typeset(parse_term("f(x) + g(x)", dict.fromkeys(templates, 1)), templates))
    assert "ℙ" in shown
    assert not {"P", "β"} & set(shown)


def test_prose_is_not_read_as_markdown():
    assert not re.search(r"(?<!\\)[*_|<`\[\n]", Markdown().text("t*/2 |x|\n<b> r_n `a` [b](c)"))
