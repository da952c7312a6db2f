"""Sums, products and integrals of explicit terms, and what the checker asks of their limits and refutations."""

from dataclasses import replace

import pytest

from theory import Certificate, check, prove, solve_for
from theory.formula.parse import declare, parse_formula, parse_term
from theory.formula.tree import conjunction, make
from theory.proof import normal
from theory.proof.answer import Answer
from theory.proof.checker import arithmetic, broken_at
from theory.proof.limits import limit
from theory.proof.logic.lines import Lines
from theory.proof.logic.statement import statement
from theory.proof.logic.theorem import Theorem
from theory.proof.problem import CertificateError, Problem
from theory.prover import read_problem

HARMONIC = "sum(1/k for k in range(1, n + 1))"


def decided(claim, *assume, **options):
    result = prove(claim, assume, ["n"] * ("n + 1" in claim), timeout=60, **options)
    stored = type(result.certificate).from_json(result.certificate.to_json())
    assert check(stored) == result.verdict
    return result


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("sum(1/k**2 for k in range(1, inf)) == pi**2/6", []),
        ("sum(k**(-p) for k in range(1, inf)) <= p/(p - 1)", ["p > 1"]),
        ("sum(k*r**k for k in range(1, n + 1)) <= r/(1 - r)**2", ["0 < r < 1", "n >= 1"]),
        ("sum(1/k**3 for k in range(1, n + 1)) <= 1.21", ["n >= 1"]),
        ("sum(exp(-4**j*t) for j in range(inf)) <= 2*exp(-t)", ["t >= 1"]),
        ("sum(binomial(n + 1, k) for k in range(4)) <= (e*(n + 1)/3)**3", ["n >= 2"]),
        ("sum(binomial(n, k)*p**k*(1 - p)**(n - k) for k in range(n + 1)) == 1", ["0 < p < 1", "n >= 0"]),
        ("sum(2**k*exp(-2**k*x) for k in range(inf)) <= 3/x", ["x > 0"]),
        ("product(1 - c/k for k in range(1, n + 1)) <= (n + 1)**(-c)", ["0 < c < 1", "n >= 1"]),
        ("product(1 + 1/2**k for k in range(1, inf)) <= 2.4", []),
        ("integral(sqrt(d*log(1/u)), u, 0, 1) == sqrt(pi*d)/2", ["d > 0"]),
        ("integral(sqrt(log(1 + 2*r/u)), u, 0, r) <= 1.4*r", ["r > 0"]),
        ("integral(min(1, t/x**2), x, 0, inf) == 2*sqrt(t)", ["t > 0"]),
        ("integral(x*log(1 + x), x, 0, 1) == 1/4", []),
        ("integral(exp(-x**4), x, 0, inf) <= 0.91", []),
    ],
)
def test_a_true_claim_is_proved_with_no_help(claim, assume):
    assert decided(claim, *assume).verdict == "proved"


def test_eulers_integral_is_reported_as_cited():
    result = decided("integral(x**(s - 1)*exp(-2*x), x, 0, inf) == gamma(s)/2**s", "s > 0")
    assert (result.verdict, result.rests_on) == ("derived", ["textbook.gamma_integral"])


def test_an_assumed_bound_on_the_terms_is_summed():
    risks = "all(Pr(A[k]) <= d/(2*k**2) for k in range(1, n + 1))"
    result = decided("Pr(any(A[k] for k in range(1, n + 1))) <= d", "n >= 1", "d > 0", risks, given={"A": "event[]"})
    assert result.verdict == "proved"


def test_questions_take_sums():
    assert decided("sum(1/sqrt(k) for k in range(1, n + 1)) <= C*sqrt(n)", "n >= 1", exists=["C"]).constants == {"C": 2}
    assert decided(f"{HARMONIC} <= C", "n >= 1", exists=["C"]).verdict == "refuted"
    assert decided(f"{HARMONIC} <= sqrt(n)", "n >= 1", eventually="n").constants == {"n": 7}
    ratio = solve_for("sum(r**k for k in range(1, inf)) <= d", "r", ["0 < r < 1", "d > 0"])
    assert (ratio.condition, ratio.exact) == ("r <= d/(d + 1)", True)


def test_a_constant_is_found_beside_a_random_variable_but_cannot_depend_on_anything():
    result = decided("E(X)**2 <= C*E(X**2) + y**2", "integrable(X**2)", given={"X": "random"}, exists=["C"])
    assert (result.verdict, result.constants) == ("proved", {"C": 1})
    names = declare({"X": "random"})[0]
    for text in ("1 + y**2", "1 + X**2", "1 + E(X**2)"):
        with pytest.raises(CertificateError):
            replace(result.certificate, values={"C": parse_term(text, names=names)}).obligations()
    with pytest.raises(CertificateError, match="numbers"):
        check(replace(result.certificate, question="least", verdict="best"))


def found_limit(term, *facts):
    """The limit as t falls to 0 under the facts, or None if the checker gives none or its provisos do not follow."""
    known = tuple(map(parse_formula, ("0 < t", "t < 1/2", *facts)))
    with arithmetic():
        try:
            value, provisos = limit(parse_term(term), "t", normal.context(known, frozenset()))
        except CertificateError:
            return None
    needs = str(conjunction(make("<=", 0, 1), *provisos))
    return str(value) if prove(needs, facts, timeout=60).verdict == "proved" else None


@pytest.mark.parametrize(
    ("term", "facts", "value"),
    [
        ("t*sqrt(log(A/t))", ["A > 1"], "0"),
        ("2 + erfc(sqrt(log(A/t)))", ["A > 1"], "2"),
        ("t**p*log(t)", ["p > 0"], "0"),
        ("sqrt(log(1/t))", [], None),
        ("sqrt(log(1/t))/t", [], None),
        ("t**p*log(t)", [], None),
        ("t**p*log(t)", ["p >= 0"], None),
        ("t**p/t", ["p > 0"], None),
        ("erfc(sqrt(log(1/t)))/t**2", [], None),
        ("erfc(sqrt(log(1/t)))**(-1)", [], None),
        ("erfc(k*sqrt(log(1/t)))", [], None),
        ("erfc(sqrt(1 + c*log(t)))", ["c <= 0"], None),
        ("erfc(sqrt(1 + c*log(t)))", ["c > 0"], None),
        ("erfc(1/sqrt(log(1/t)))", [], None),
        ("erfc(-sqrt(log(1/t)))", [], "2"),
    ],
)
def test_roots_of_logarithms_have_a_limit_only_where_they_should(term, facts, value):
    assert found_limit(term, *facts) == value


@pytest.fixture(scope="module")
def too_long():
    return decided(f"{HARMONIC} <= 20", "n >= 1")


def test_what_no_model_reaches_is_refuted_by_a_proof(too_long):
    assert too_long.verdict == "refuted" and too_long.witness["n"] > 10**8
    assert "the opposite is proved" in too_long.to_json()["steps"][0]
    assert decided("integral(sqrt(log(1/u)), u, 0, 1) <= 0.886226").verdict == "refuted"


def test_a_refutation_serves_only_its_own_problem_and_witness(too_long):
    certificate = too_long.certificate
    narrower = read_problem(f"{HARMONIC} <= 20", ["1 <= n <= 5"], ["n"])
    for change in ({"problem": narrower}, {"witness": {"n": parse_term("3")}}, {"witness": {}}, {"verdict": "proved"}):
        with pytest.raises(CertificateError):
            check(replace(certificate, **change))


@pytest.mark.parametrize("value", ["1/2", "0", "1/0"])
def test_a_witness_must_be_whole_defined_and_allowed(value):
    problem = read_problem("n >= 2", ["n > 0"], ["n"])
    assert prove(str(broken_at(problem, {"n": parse_term("1")}).goal), timeout=60).verdict == "proved"
    assert prove(str(broken_at(problem, {"n": parse_term(value)}).goal), timeout=60).verdict != "proved"


@pytest.mark.parametrize("rule", ["premise", "assume"])
def test_neither_a_refutation_nor_an_answer_takes_anything_on_trust(rule):
    def lines(problem):
        return Lines.of(Theorem(rule, terms=(statement(problem),)))

    true = read_problem("sum(1/k**2 for k in range(1, inf)) <= 2", [], [])
    with pytest.raises(CertificateError):
        check(Certificate(true, "refuted", witness={}, lines=lines(broken_at(true, {}))))
    claimed = Answer(
        read_problem(f"{HARMONIC} <= C", [], ["n"]), "exists", "proved", ("C",), values={"C": parse_term("1")}
    )
    for verdict in ("proved", "derived"):
        proofs = tuple(Certificate(need, verdict, lines=lines(need)) for need in claimed.obligations())
        with pytest.raises(CertificateError):
            check(replace(claimed, proofs=proofs))


def test_a_witness_beside_lines_needs_variables_that_are_numbers():
    problem: Problem = read_problem("E(X) <= 1", [], [], {"X": "random"})
    with pytest.raises(CertificateError, match="numbers"):
        broken_at(problem, dict.fromkeys(problem.variables(), parse_term("2")))
