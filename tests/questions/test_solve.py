from contextlib import nullcontext

import numpy as np
import pytest
import sympy as sp

from checks.cli.main import main
from theory import Answer, CertificateError, check, prove, side_condition, solve_for, to_sympy
from theory.formula.floating import evaluate
from theory.formula.parse import parse_formula, parse_term


def solved(claim, name, assume=(), integers=()):
    solution = solve_for(claim, name, assume, integers, timeout=600)
    assert check(Answer.from_json(solution.certificate.to_json())) == solution.verdict
    return solution


@pytest.mark.parametrize(
    ("claim", "name", "assume", "integers", "condition"),
    [
        ("r^2 >= a*r + b", "r", ["a > 0", "b > 0", "r > 0"], [], "r >= a/2 + sqrt(a**2 + 4*b)/2"),
        ("r^2 == a*r + b", "r", ["a > 0", "b > 0", "r > 0"], [], "r == a/2 + sqrt(a**2 + 4*b)/2"),
        ("2*exp(-2*n*t^2) <= d", "t", ["0 < d < 1", "n >= 1", "t > 0"], [], "t >= sqrt(log(2/d)/(2*n))"),
        ("(1-p)^n <= d", "n", ["0 < p < 1", "0 < d < 1"], ["n"], "n >= log(d)/log(1 - p)"),
        ("r^2 >= max(a*r, b)", "r", ["a > 0", "b > 0", "r > 0"], [], "r >= a and r >= sqrt(b)"),
        ("r^2 >= b", "r", [], [], "r >= sqrt(max(b, 0)) or r <= -sqrt(max(b, 0))"),
        ("x^2 - 3*x + 2 < 0", "x", [], [], "x > 1 and x < 2"),
        ("1/x <= 2", "x", [], [], "x >= 1/2 or x < 0"),
        ("n^3 <= 2^n", "n", ["n >= 0"], ["n"], "n <= 1 or n >= 10"),
        ("x^2 >= 0", "x", [], [], "1 >= 0"),
        ("x^2 < 0", "x", [], [], "0 >= 1"),
    ],
)
def test_closed_forms(claim, name, assume, integers, condition):
    solution = solved(claim, name, assume, integers)
    assert solution.exact
    assert sp.simplify_logic(sp.Equivalent(to_sympy(solution), to_sympy(condition))) == sp.true


def test_the_radius_of_lemma_14():
    t, p, d, n = sp.symbols("t p d n", positive=True)
    solution = solved(t * sp.sqrt(p * d / n) <= t**2 / 16, t)
    assert solution.exact
    assert to_sympy(solution, [t, p, d, n]).rhs ** 2 == 256 * p * d / n


def test_the_fixed_point_of_proposition_5_up_to_its_constant():
    setting = ["sigma > 0", "R > 0", "n >= 1", "M >= 2", "R*sqrt(n) <= M*sigma", "t > 0"]
    solution = solved("4*sigma*R*sqrt(log(4*e*M*t^2/R^2)/n) <= t^2/2", "t", setting)
    sigma, R, n, M = symbols = sp.symbols("sigma R n M", positive=True)
    printed = sigma * R * sp.sqrt(sp.log(sp.E * M * sigma / (R * sp.sqrt(n))) / n)
    ratios = [sp.simplify(bound.rhs**2 / printed) for bound in to_sympy(solution, symbols).atoms(sp.GreaterThan)]
    assert not solution.exact
    assert any(ratio.is_number and ratio <= 100 for ratio in ratios)


@pytest.mark.parametrize(
    ("claim", "name", "assume", "slack"),
    [
        ("d*log(e*n/d)/n <= eps^2", "n", ["0 < eps < 1", "1 <= d <= n"], 4),
        ("r^2 >= sqrt(r/n) + r*sqrt(x/n) + x/n", "r", ["n >= 1", "r > 0", "x > 0"], 6),
        ("exp(r) - 1 - r <= eps", "r", ["0 < eps < 1", "r > 0"], 1 / 4),
        ("64*(3/2 + log(4*g)) <= g^2/4", "g", ["g >= 1"], 1.0001),
    ],
)
def test_a_sufficient_condition_is_within_a_constant_of_the_truth(claim, name, assume, slack):
    solution = solved(claim, name, assume)
    assert (solution.verdict, solution.exact) == ("sufficient", False)
    goal, condition = parse_formula(claim), parse_formula(solution.condition)
    random = np.random.default_rng(1)
    points = {other: 10 ** random.uniform(-4, 7, 20_000) for other in solution.problem.variables()}
    allowed = evaluate(parse_formula(" and ".join(assume)), points)
    holds = evaluate(goal, points)
    assert holds[allowed & evaluate(condition, points)].all()
    assert evaluate(condition, points | {name: slack * points[name]})[allowed & holds].all()


def test_no_condition_comes_from_contradictory_assumptions():
    solution = solve_for("r >= 1", "r", ["r > 1", "r < 0"], timeout=600)
    assert (solution.verdict, solution.condition, solution.exact) == ("undecided", None, False)


def test_a_sufficient_condition_cannot_be_passed_off_as_exact():
    document = solved("x^3 - x >= 1", "x").certificate.to_json()
    for forgery in (
        {"verdict": "equivalent"},
        {"condition": "x >= 1"},
        {"condition": f"{document['condition']} or x < 0"},
    ):
        with pytest.raises(CertificateError):
            check(Answer.from_json(document | forgery))


def test_a_lemma_counts_only_where_it_is_proved():
    leaning = prove("x >= 1", ["x >= 0", "x >= 2"], timeout=60).certificate
    elsewhere = prove("x >= 2", ["x >= 3"], timeout=60).certificate
    problem = prove("x >= 1", timeout=60).problem
    answer = Answer(
        problem, "solve", "sufficient", ("x",), condition=parse_formula("x >= 0"), proofs=(elsewhere, leaning)
    )
    with pytest.raises(CertificateError):
        check(answer)


@pytest.mark.parametrize(("integers", "value", "valid"), [([], "2*x", True), (["k"], "2*x", False), ([], "3*x", False)])
def test_a_lemma_is_used_only_at_real_values_that_meet_its_assumption(integers, value, valid):
    steps = [
        ("k^2 >= k", ["k >= 1"], integers),
        ("2*x >= 1", ["x >= 1"], []),
        ("x^2 >= x", ["x >= 1", "(2*x)^2 >= 2*x"], []),
    ]
    proofs = tuple(prove(*step, timeout=60).certificate for step in steps)
    problem, values = prove("x^2 >= x", timeout=60).problem, {"k": parse_term(value)}
    answer = Answer(
        problem, "solve", "sufficient", ("x",), values=values, condition=parse_formula("x >= 1"), proofs=proofs
    )
    with nullcontext() if valid else pytest.raises(CertificateError):
        assert check(answer) == "sufficient"


@pytest.mark.parametrize(
    ("claim", "assume", "condition"),
    [
        ("log(1+x) <= x", [], "x > -1"),
        ("sqrt(x) <= x", ["x > 0"], "x >= 1"),
        ("log(2*n) <= 2*log(n)", ["n >= 1"], "n >= 2"),
        ("d/n <= sqrt(d/n)", ["d >= 1", "n >= 1"], "d <= n"),
        ("x <= y", [], None),
    ],
)
def test_the_missing_side_condition(claim, assume, condition):
    repair = side_condition(prove(claim, assume, timeout=60), timeout=300)
    assert (None if repair is None else repair.condition) == condition


def test_a_failed_proof_comes_with_its_side_condition(capsys):
    words = ["prove", "sqrt(x) <= x", "--assume", "x > 0", "--timeout", "300"]
    assert main(words) == 1
    assert "proved under the further assumption x >= 1." in capsys.readouterr().out
    assert main([*words, "--no-suggest"]) == 1
    assert "further" not in capsys.readouterr().out
