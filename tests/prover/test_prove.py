"""`prove` as users call it."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest

from theory import Certificate, check, prove
from theory.formula.parse import parse_term
from theory.prover import read_problem
from theory.search import solve as processes

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/inequalities.jsonl").read_text().splitlines()]
# Generous, so that a busy machine does not change a verdict.
PATIENCE = 120


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_labelled_claims(case, oracle):
    result = prove(case["claim"], case["assume"], case["integers"], timeout=PATIENCE)
    assert result.verdict == ("proved" if case["truth"] else "undefined" if case["undefined"] else "refuted")
    assert check(Certificate.from_json(json.loads(json.dumps(result.certificate.to_json())))) == result.verdict
    assert result.steps()
    if result.witness:
        point = {name: oracle.value(parse_term(str(value)), {}) for name, value in result.witness.items()}
        assert oracle.outcome(result.problem.goal, point) is not True
        assert all(oracle.outcome(assumption, point) in (True, "unclear") for assumption in result.problem.assumptions)


@pytest.mark.parametrize(
    ("claim", "assume", "integers", "verdict", "witness"),
    [
        ("log(x-3) < 2", ["x <= 4"], [], "undefined", None),
        ("1/(x+5)**4 >= 0", [], [], "undefined", {"x": -5}),
        ("log(x) < 700", ["x > 0"], [], "refuted", None),
        ("exp(x) <= 1+x", ["2**-52 <= x <= 2**-52"], [], "refuted", {"x": Fraction(1, 2**52)}),
        ("u**5 + 1/2 >= 0", ["-1 <= u <= 1"], [], "refuted", {"u": -1}),
        ("min(x,1) <= 1.5819767*(1-exp(-x))", ["x >= 0"], [], "refuted", {"x": 1}),
        ("n < 3000000000", ["n >= 1"], ["n"], "refuted", None),
        ("x/x == 1", [], [], "undefined", {"x": 0}),
        ("exp(log(x)) == x", [], [], "undefined", None),
        ("sqrt(x**2) == x", [], [], "refuted", {"x": -1}),
        ("log(x) <= 0", [], [], "refuted", None),
        ("x <= 0 or log(x) <= x", [], [], "undefined", None),
        ("exp(x) > 1 + x", [], [], "refuted", {"x": 0}),
        ("exp(x) > 1 + x", ["x != 0"], [], "proved", None),
        ("exp(t) > 2", ["t >= log(2)"], [], "refuted", {"t": parse_term("log(2)")}),
        ("log(1 + 10^-20) > 0", [], [], "proved", None),
        ("0.1 + 0.2 = 0.3", [], [], "proved", None),
        ("e^pi < pi^e", [], [], "refuted", {}),
        ("0 < ln(1+λ) ≤ λ", ["0 < λ ≤ 1"], [], "proved", None),
        ("E*I + N*S >= gamma*lambda", ["E = gamma", "I = lambda", "N = S"], [], "proved", None),
        ("n^2 >= n", [], ["n"], "proved", None),
        ("n^2 >= n", [], [], "refuted", {"n": Fraction(1, 2)}),
        ("factorial(x) >= 1", ["x >= 0"], [], "undefined", None),
        ("(-1)^(2*n) == 1", [], ["n"], "proved", None),
        ("floor(a*x) >= floor(a)*floor(x)", ["a >= 0", "x >= 0"], [], "proved", None),
        ("floor(sqrt(floor(x))) == floor(sqrt(x))", ["x >= 0"], [], "proved", None),
        ("floor(x) + floor(y) + floor(x+y) <= floor(2*x) + floor(2*y)", [], [], "proved", None),
        ("log(b/(b-a)*exp(s*a) - a/(b-a)*exp(s*b)) <= s^2*(b-a)^2/7.9999", ["a < 0 < b"], [], "proved", None),
        ("log(1 - erfc(x)) <= -exp(-x^2)/(sqrt(pi)*(x + 1))", ["x > 0"], [], "proved", None),
        ("u <= sqrt(2*x) + 2*x/3", ["u >= 0", "(1+u)*log(1+u) - u <= x"], [], "proved", None),
        ("q <= p + sqrt(2*q*c)", ["0 < p < q < 1", "p*log(p/q) + (1-p)*log((1-p)/(1-q)) <= c"], [], "proved", None),
        ("exp(-x^2)/erfc(x) <= sqrt(pi)*x + 1", ["x >= 0"], [], "proved", None),
        ("(x^2 - 2)^2 > 0", [], [], "refuted", {"x": parse_term("sqrt(2)")}),
        ("x*log(x) > -1/e", ["x > 0"], [], "refuted", None),
        ("(1+t/n)^(n/2)*exp(-t/2) <= exp(-min(t^2/n,t)/8)", ["n >= 1", "t >= 0"], ["n"], "proved", None),
        ("x >= 1", ["x^3 + x == 3"], [], "proved", None),
        ("binomial(n+1,k+1) == binomial(n,k) + binomial(n,k+1)", ["k >= 0", "n >= 0"], ["n", "k"], "proved", None),
        ("binomial(M+m-1,m) <= binomial(2*M,m) <= (2*e*M/m)^m", ["1 <= m <= M"], ["m", "M"], "proved", None),
        ("binomial(M+m-1,m) <= binomial(2*M,m)", ["m >= 1", "M >= 1"], ["m", "M"], "refuted", None),
    ],
)
def test_known_pitfalls(claim, assume, integers, verdict, witness):
    result = prove(claim, assume, integers, timeout=PATIENCE)
    assert result.verdict == verdict
    assert witness is None or result.witness == witness


@pytest.mark.parametrize(
    ("template", "assume", "integers", "sharp", "nudged"),
    [
        ("cosh(x) <= exp({}*x^2)", [], [], "1/2", "0.499999999"),
        ("log(1-p+p*exp(t)) - p*t <= t^2/{}", ["0 <= p <= 1"], [], "8", "8.0000001"),
        ("p*log(p/q) + (1-p)*log((1-p)/(1-q)) >= {}*(p-q)^2", ["0 < p < 1", "0 < q < 1"], [], "2", "2.0000001"),
        ("(1+u)*log(1+u) - u >= u^2/(2 + {}*u)", ["u >= 0"], [], "2/3", "0.666666666"),
        ("erfc(x) <= {}*exp(-x^2)/(x*sqrt(pi))", ["x > 0"], [], "1", "0.999999999"),
        ("erfc(x) >= {}*exp(-2*x^2)", ["x >= 0"], [], "0.7861192", "0.7861193"),
        ("factorial(n) >= {}*sqrt(2*pi*n)*(n/e)^n", ["n >= 1"], ["n"], "1", "1.000000001"),
        ("x <= {}*a*log(a)", ["a >= e", "x > 0", "x <= a*log(x)"], [], "e/(e-1)", "1.58197"),
        ("floor(x) >= {}*x", ["x >= 1"], [], "1/2", "0.500000000001"),
        ("N >= a*log(N)", ["a > 0", "N > 0", "N >= {}*a*log(a)"], [], "e/(e-1)", "1.58197"),
        ("x*y <= x*log(x) - x + exp(y) - {}", ["x > 0"], [], "0", "10^-30"),
    ],
)
def test_a_true_claim_nudged_until_false(template, assume, integers, sharp, nudged):
    true, false = (
        prove(template.format(c), [a.format(c) for a in assume], integers, PATIENCE) for c in (sharp, nudged)
    )
    assert (true.verdict, false.verdict) == ("proved", "refuted")
    with pytest.raises(ValueError, match=r"."):
        check(Certificate(false.problem, "proved", proof=true.certificate.proof))


@pytest.mark.parametrize("assume", [["x > 1", "x < 0"], ["exp(x) < 1 + x"], ["0 < n < 1", "x >= n"], ["log(-x^2) > 0"]])
def test_contradictory_assumptions_are_reported_and_not_used(assume):
    result = prove("x >= n + 5", assume, ["n"], timeout=PATIENCE)
    assert (result.verdict, result.certificate) == ("undecided", None)
    assert "contradict" in result.reason


def test_a_refutation_shows_both_sides_in_enough_digits():
    report = prove("exp(x) <= 1 + x", ["x == 2^-52"], timeout=PATIENCE).to_json()
    [sides] = report["sides"]
    assert Fraction(sides["left"]) > Fraction(sides["right"])


def test_a_witness_may_be_too_long_to_write_out():
    result = prove("y < x^5000", ["x >= 9", "y <= x^5000"], timeout=PATIENCE)
    assert result.verdict == "refuted"
    assert len(str(result.witness["y"])) < 30


def test_undecided_names_what_is_left():
    result = prove("exp(exp(exp(exp(100)))) - exp(exp(exp(exp(100)) + 10^-300)) >= 1", timeout=PATIENCE)
    assert result.verdict != "proved"
    hard = prove("x^y + y^x > 1", ["x > 0", "y > 0"], timeout=1)
    assert hard.verdict == "proved" or "remains to show" in hard.reason


def test_a_proof_states_a_side_condition_once():
    steps = prove("log(1-p+p*exp(t)) - p*t <= t^2/8", ["0 <= p <= 1"], timeout=PATIENCE).steps()
    assert sum("z3" in line for line in steps) <= 1
    assert len(steps) <= 8


def test_a_result_is_no_truth_value():
    with pytest.raises(TypeError, match="verdict"):
        bool(prove("1 > 2", timeout=PATIENCE))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"claim": "2x > 0"}, "in the claim, an operator is missing"),
        ({"claim": "x > 0", "assume": ["x > 1", "sine(x) > 0"]}, "in assumption 2, sine is not a known function"),
        ({"claim": "x^(10^9) > 0"}, "exponent"),
        ({"claim": "9^9^9^9^9 > 0"}, "exponent"),
        ({"claim": "(" * 500 + "x" + ")" * 500 + " > 0"}, "nested"),
        ({"claim": "x + " * 10**5 + "1 > 0"}, "characters"),
        ({"claim": "x > 0", "assume": ["x > 1"] * 201}, "limit is 200"),
        ({"claim": "+".join(f"x{i}" for i in range(51)) + " > 0"}, "limit is 50"),
        ({"claim": "n > 0", "integers": ["N"]}, "'N' is declared an integer but is not a variable"),
        ({"claim": "x > 0", "assume": [True]}, "list of strings"),
        ({"claim": 3}, "must be text"),
        ({"claim": "x > 0", "timeout": 0}, "timeout"),
        ({"claim": "x > 0", "timeout": float("nan")}, "timeout"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, complaint):
    with pytest.raises(ValueError, match=complaint):
        prove(**arguments)


def test_a_search_that_does_not_answer_is_killed_and_replaced(monkeypatch):
    problem = read_problem("x^2 >= 0", [], [])
    assert processes.solve(problem, PATIENCE).verdict == "proved"
    silent = processes.searchers.idle[-1]
    # It never hears of the request, so it is as silent as one that is stuck in a library.
    monkeypatch.setattr(silent, "send", lambda request: None)
    outcome = processes.solve(problem, 0.05)
    assert (outcome.verdict, silent.process.poll() is None) == ("undecided", False)
    assert "time limit" in outcome.reason
    assert processes.solve(problem, PATIENCE).verdict == "proved"


def test_a_search_process_that_has_grown_is_replaced(monkeypatch):
    problem = read_problem("x^2 >= 0", [], [])
    while not processes.searchers.idle:
        processes.solve(problem, PATIENCE)
    grown = processes.searchers.idle[-1]
    monkeypatch.setattr("theory.children.MAX_BLOCKS", 1000)
    assert processes.solve(problem, PATIENCE).verdict == "proved"
    assert grown.process.poll() is not None


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda k: prove(f"x^2 + 1 >= {k}*x", timeout=PATIENCE).verdict, range(5)))
    assert results == ["proved"] * 3 + ["refuted"] * 2


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("from theory import prove\nprint(prove('log(1+x) <= x', ['x > -1'], timeout=120).verdict)\n")
    # A user's file of the same name as a module of ours must not reach the search process.
    (tmp_path / "work").mkdir()
    (tmp_path / "work/flint.py").write_text("raise SystemExit")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, cwd=tmp_path / "work")
    assert (done.stdout, done.stderr, done.returncode) == ("proved\n", "", 0)
