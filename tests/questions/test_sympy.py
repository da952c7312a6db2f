import subprocess
import sys
from fractions import Fraction

import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from sympy.stats import Expectation, Normal, Probability
from sympy.stats.rv import RandomSymbol

from theory import Ledger, Paper, best_constant, from_latex, prove, to_sympy
from theory.bridges.inputs import question_as_text
from theory.formula.floating import evaluate
from theory.formula.parse import declare, parse_term
from theory.formula.tree import FUNCTIONS
from theory.ledger.catalogue import catalogue_of

x, y = sp.symbols("x y")
p, c = sp.symbols("p c", positive=True)
n = sp.Symbol("n", integer=True, positive=True)


def read(expr, given=None):
    text, _, _, sorts = question_as_text(expr, [], [], given)
    return parse_term(text, names=declare(sorts)[0], sort=None)


def test_a_symbols_assumptions_are_assumed():
    result = prove(sp.log(p) <= p - 1, timeout=60)
    assert (result.verdict, [str(a) for a in result.problem.assumptions]) == ("proved", ["p > 0"])
    assert prove(sp.log(x) <= x - 1, timeout=60).verdict == "undefined"
    assert prove(n**2 >= n, timeout=60).verdict == "proved"
    assert prove(n**2 <= 2**n, [n > 0, "n >= 2"], timeout=60).witness == {"n": 3}
    odd = sp.Symbol("k", odd=True)
    assert prove(sp.Ge(odd**2, 1, evaluate=False), timeout=60).verdict == "proved"


def test_symbols_name_constants_and_integers():
    assert prove(x**2 >= x, integers=[x], timeout=60).verdict == "proved"
    assert to_sympy(best_constant(2 * x <= c + x**2, c, timeout=600)) == 1


def test_a_papers_claim():
    claim = Paper("mine").claim("growth", claim=n * p <= (1 + p) ** n, assume=[p <= 1])
    assert (claim.integers, [str(h) for h in claim.statement.hypotheses]) == (["n"], ["n > 0", "p > 0", "p <= 1"])
    assert to_sympy(claim, [n, p]) == sp.Le(n * p, (1 + p) ** n)
    assert to_sympy(Ledger(timeout=60).result(Paper("mine").claim("square", claim=x**2 >= 0))) == (x**2 >= 0)


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        (p**2 > 0, "already reduced"),
        (x + 1 == 1 + x, "use Eq"),
        (x / 3 <= (1 / 3) * x, "rounded"),
        (sp.Symbol("e") > 2, "rename"),
        (sp.Symbol("q", prime=True) > x, "cannot be stated"),
        (sp.Symbol("q", rational=True) > x, "cannot be stated"),
        (x < sp.Symbol("x", positive=True), "both named"),
        (sp.besselj(0, x) <= 1, "besselj"),
        (sp.Eq(x, sp.I), "no counterpart"),
        (sp.Piecewise((1, x > 0), (y, x < 0)) <= 1, "leave something out"),
        (Expectation(Normal("Z", 0, 1)) <= 1, "distribution"),
    ],
)
def test_what_is_refused(claim, cause):
    with pytest.raises(ValueError, match=cause):
        prove(claim)


def test_how_expressions_are_read():
    X, k = RandomSymbol("X"), sp.Symbol("k", integer=True, positive=True)
    pairs = {
        0.1 * x - y / (2 * sp.sqrt(x)) - 3: "0.1*x - 3 - y/(2*sqrt(x))",
        sp.Symbol(r"\sigma_{1}") ** -2: "1/sigma_1**2",
        sp.Sum(sp.IndexedBase("a")[k] / k, (k, 1, n)): "sum(a[k]/k for k in range(1, n + 1))",
        sp.Integral(sp.exp(-(x**2)), (x, 0, sp.oo)): "integral(exp(-x**2), x, 0, inf)",
        Probability(X > 1) <= Expectation(X**2): "Pr(X > 1) <= E(X**2)",
        sp.Contains(x, sp.Interval.open(0, sp.oo), evaluate=False): "0 < x",
        sp.Q.positive(x + y): "x + y > 0",
    }
    for expr, text in pairs.items():
        assert sp.simplify(to_sympy(read(expr))) == sp.simplify(to_sympy(text, given={"a": "real[]", "X": "random"}))


@pytest.mark.parametrize(
    "text",
    [
        "sum(a[i]**2 for i in range(1, inf)) <= product(a[i] for i in range(n))",
        "Var(X) <= E(X**2)",
        "E(Y[0]) <= Pr(X > 1)",
        "sup(dot(u, v) for v in K if norm(v) <= 1) <= norm(u)",
        "all(a[i] >= 0 for i in range(n))",
        "independent(Y[i] for i in range(n))",
        "normal(X, 0, 1)",
        "(1 if x > 0 else x) <= integral(t, t, 0, x)",
        "implies(x > 0, u in K)",
    ],
)
def test_the_whole_language_goes_there_and_back(text):
    sorts = {"a": "real[]", "X": "random", "Y": "random[]", "u": "vector", "K": "set"}
    assert str(read(to_sympy(text, given=sorts), sorts)) == text


@pytest.mark.parametrize("name", FUNCTIONS)
def test_sympy_agrees_on_every_function(name):
    values = (
        (5, 2)
        if FUNCTIONS[name] == 2
        else (3,)
        if name in ("factorial", "acosh", "asec", "acsc", "acoth")
        else (Fraction(3, 10),)
    )
    term = parse_term(f"{name}({', '.join('xy'[: len(values)])})")
    point = dict(zip("xy", values, strict=False))
    ours = evaluate(term, {key: float(value) for key, value in point.items()})
    assert float(to_sympy(term).subs(point)) == pytest.approx(ours)
    assert evaluate(read(to_sympy(term)), {key: float(value) for key, value in point.items()}) == pytest.approx(ours)


TERMS = st.recursive(
    st.sampled_from([x, y, sp.Integer(2), sp.Rational(1, 3), sp.pi]),
    lambda part: (
        st.builds(lambda a, b, f: f(a, b), part, part, st.sampled_from([sp.Add, sp.Mul, lambda a, b: a - b]))
        | st.builds(lambda a, b: a / (1 + b**2), part, part)
        | st.builds(lambda a, f: f(1 + a**2), part, st.sampled_from([sp.sqrt, sp.log, sp.tanh, lambda a: sp.exp(-a)]))
    ),
    max_leaves=5,
)


@given(TERMS)
def test_sympy_as_an_oracle_for_both_bridges(expr):
    point = {"x": 0.7, "y": -1.3}
    value = pytest.approx(float(expr.subs(point)))
    assert evaluate(read(expr), point) == value
    assert evaluate(parse_term(from_latex(sp.latex(expr))), point) == value


@given(TERMS, TERMS)
def test_sympy_as_an_oracle_for_the_prover(left, right):
    result = prove(sp.Le(left, right, evaluate=False), timeout=0.5)
    gap = right - left
    if result.verdict == "refuted":
        assert gap.subs({name: to_sympy(value) for name, value in result.witness.items()}).evalf(60, maxn=3000) < 0
    elif result.verdict == "proved":
        assert all(gap.subs({x: a, y: b}).evalf(30) > -1e-20 for a in (-9, 0, 1) for b in (-1, 0, 30))


def test_sympy_is_not_loaded_for_text():
    code = "import sys, theory; theory.prove('x^2 >= 0'); theory.from_latex('x'); assert 'sympy' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_results_claims_and_papers_are_typeset():
    paper = Paper("mine", title="<script>$x$ *")
    claim = paper.claim("half", claim="sqrt(x) <= x/2", assume=["x > 0"])
    shown = [prove("sqrt(x) <= x/2", ["x > 0"], timeout=60), claim, paper, Ledger(timeout=60).result(claim)]
    shown.append(catalogue_of([claim]))
    for thing in shown:
        assert r"\sqrt{x} \le \frac{x}{2}" in thing._repr_latex_()
        assert r"$\sqrt{x} \le \frac{x}{2}$" in thing._repr_markdown_()
    assert shown[0]._repr_markdown_().startswith("**refuted")
    assert not any(text in paper._repr_markdown_() for text in ("<script", "$x$", " * "))
    assert "c = 1" in best_constant("2*x <= c + x^2", "c", timeout=600)._repr_latex_()
