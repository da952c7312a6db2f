"""Claims with no experiment of their own."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from scipy import stats

from checks.falsify.automatic.evaluate import Evaluator
from checks.falsify.automatic.experiment import with_own_experiment
from checks.falsify.automatic.hypotheses import Unsupported, facts, unfolded
from checks.falsify.automatic.shapes import Atoms, Normal, Variable, point
from checks.falsify.instances import Subject
from checks.falsify.runner import Runner
from checks.falsify.saved import State
from checks.falsify.strategies import laws, models, point_sets
from theory.formula.parse import declare, parse_formula, parse_term
from theory.ledger.statement import Statement
from theory.models import arrays

STEPS = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/steps.jsonl").read_bytes().splitlines()]
FAMILY = {"X": "random[]", "n": "integer"}
INDEPENDENT = "independent(X[i] for i in range(n))"
NORMALS = [INDEPENDENT, "all(normal(X[i], 0, 1) for i in range(n))"]
SUM, SQUARES = "sum(X[i] for i in range(n))", "sum(X[i]**2 for i in range(n))"
FAR = ["20 <= n <= 25", "16 <= x <= 20"]


def search(sorts, assume, claim, failure=None):
    names, integers = declare(sorts)
    *hypotheses, conclusion = (parse_formula(text, names=names, integers=integers) for text in (*assume, claim))
    statement = Statement(tuple(hypotheses), conclusion, None if failure is None else parse_term(failure), {})
    runner = Runner([with_own_experiment(Subject("own", statement, {}, "holds", None, integers))], State(0, 1, []), 1)
    runner.work(rounds=1)
    return runner.snapshot().claims[0]


@pytest.mark.parametrize("step", [step for step in STEPS if "model" not in step], ids=lambda step: step["claim"][:40])
def test_a_true_step_is_measured_and_spared(step):
    assert (
        search(step["given"], step["assume"] + ["n <= 20"] * ("n" in step["given"]), step["claim"]).status
        == "not falsified"
    )


@pytest.mark.parametrize(
    ("assume", "claim", "failure", "false", "true"),
    [
        ([*FAR, *NORMALS], SQUARES + " <= n + 2*sqrt(n*x) + {}*x", "exp(-x)", 0, 2),
        ([*FAR, *NORMALS], f"Pr({SQUARES} <= n + 2*sqrt(n*x) + {{}}*x) >= 1 - exp(-x)", None, 0, 2),
        (["30 <= n <= 40", *NORMALS], "E(max(X[i] for i in range(n))) <= sqrt({}*log(n))", None, 1, 2),
        (
            ["50 <= n <= 60", "15 <= x <= 20", INDEPENDENT, "all(0 <= X[i] <= 1 for i in range(n))"],
            f"{SUM} - E({SUM}) <= sqrt(n*x/{{}})", "exp(-x)", 4, 2,
        ),
        (
            [*FAR, INDEPENDENT, "all(E(exp(l*X[i])) <= exp(l**2/2) for i in range(n) for l in reals)"],
            SUM + " <= sqrt({}*n*x)", "exp(-x)", 1, 2,
        ),
    ],
)  # fmt: skip
def test_a_tail_bound_breaks_only_with_the_wrong_constant(assume, claim, failure, false, true):
    assert search(FAMILY, assume, claim.format(false), failure).falsified
    assert search(FAMILY, assume, claim.format(true), failure).status == "not falsified"


@pytest.mark.parametrize(
    ("assume", "claim"),
    [
        (["X > 0", "E(X) == 1"], "E(X*log(X)) >= 0"),
        (["X > 0", "E(X) == 1"], "E(X*log(X)) <= E((X - 1)**2)"),
        (["X >= 1", "E(X) == 1"], "X <= 1"),
        (["E(X) == 1", "E(X**2) == 1"], "X <= 1"),
        (["E(X**2) == E(X)**2"], "X <= E(X)"),
        (["E(X**2) == v", "E(X) == m"], "Var(X) <= v - m**2"),
        (["m == a/3", "E(X) == 0"], "3*m - a <= 0"),
    ],
)
def test_an_equation_that_holds_only_to_rounding_raises_no_alarm(assume, claim):
    assert search({"X": "random"}, assume, claim).status not in ("falsified", "error")


@pytest.mark.parametrize(
    "step",
    [step for step in STEPS if "n" in step["given"] and "X" not in step["given"]],
    ids=lambda step: step["claim"][:40],
)
def test_the_model_finders_values_lie_in_the_intervals(step):
    names, integers = declare(step["given"])
    random = np.random.default_rng(0)
    tables = {name: random.normal(size=(9, 3) if "vector" in sort else 9) for name, sort in step["given"].items()}
    tables |= {"n": 7, "g": random.normal(size=3), "m": 0.7, "q": 0.3, "c": 1.5}
    values = {name: point(table) for name, table in tables.items()}
    for name in (name for name, sort in step["given"].items() if sort.endswith("[]")):
        values[name] = lambda indices, name=name: point(tables[name].reshape(9, -1)[indices[0][..., 0]])
    for side in parse_formula(step["claim"], names=names, integers=integers).args:
        low, high = Evaluator(values, 3)(side)
        assert low <= arrays.evaluate(side, {name: tables[name] for name in side.variables()}) <= high < low + 1e-12


def test_a_vector_that_an_equation_defines_is_set_from_it():
    sorts, assume = dict.fromkeys("uvw", "vector"), ["w == u + c*v"]
    assert search(sorts, assume, "norm(w) <= norm(u) + abs(c)*norm(v)").status == "not falsified"
    assert search(sorts, assume, "norm(w) <= norm(u) + c*norm(v)").falsified


def test_a_counterexample_says_what_its_model_is():
    result = search({"X": "random"}, ["1 <= X <= 4"], "E(1/X) <= 1/E(X)")
    assert result.worst_ratio == pytest.approx(25 / 16, rel=1e-2) and "4 with probability" in result.model
    assert set(result.meanings) == set(result.point)


def test_a_claim_that_cannot_be_evaluated_is_refused_with_the_reason():
    with pytest.raises(Unsupported, match="infinite set"):
        search({"a": "real[]"}, [], "sum(a[i] for i in range(inf)) <= 1")


SORTS = {**FAMILY, "Y": "random", "Z": "random", "a": "real[]", "K": "set", "u": "vector"}
VALUES = {
    "X": Variable(Atoms(np.array([-1.0, 2.0]), np.array([0.75, 0.25]))),
    "Y": Variable(Atoms(np.array([0.0, 3.0]), np.array([0.5, 0.5]))),
    "Z": Variable(Normal(lambda _: point(1.0), lambda _: point(2.0))),
    "a": lambda indices: point(indices[0] + 0.5),
    "K": point(np.array([[3.0, 4.0], [1.0, 0.0], [0.0, -2.0]])),
    "u": point(np.array([1.0, 1.0])),
    "n": point(4),
}


def read(text):
    names, integers = declare(SORTS)
    return unfolded(parse_formula(text, names=names, integers=integers))


@pytest.mark.parametrize(
    ("term", "value", "error"),
    [
        ("sum(sum(a[i]*j for j in range(i)) for i in range(n))", 13, 1e-12),
        ("product(a[i] for i in range(n + 1))", 0.5 * 1.5 * 2.5 * 3.5 * 4.5, 1e-12),
        ("sup(dot(u, w) for w in K if norm(w) <= 3) - min(norm(w) for w in K)", 0, 1e-12),
        (f"Var({SUM})", 4 * 1.6875, 1e-10),
        (f"Pr({SUM} > 0)", stats.binom(4, 0.25).sf(1), 1e-12),
        ("E(X[0]*X[1]) + E(X[2]*X[2])", 0.0625 + 1.75, 1e-11),
        ("sum(E(X[i]*X[j]) for i in range(2) for j in range(2))", 2 * 0.0625 + 2 * 1.75, 1e-11),
        ("E(log(Y) if Y > 0 else 1)", (1 + math.log(3)) / 2, 1e-12),
        ("E(Z**4*Y)", 73 * 1.5, 1e-9),
        ("E(exp(Z))", math.exp(3), 0.2),
        ("Pr(Z > 13.1)", stats.norm.sf(6.05), 1e-10),
        ("gamma(3/2) + Phi(1) + sin(2)", math.gamma(1.5) + stats.norm.cdf(1) + math.sin(2), 1e-10),
    ],
)
def test_a_term_is_tightly_enclosed(term, value, error):
    with np.errstate(all="ignore"):
        low, high = Evaluator(VALUES, 2)(read(f"{term} > 0").args[0])
    assert value - error <= low <= value <= high <= value + error


@pytest.mark.parametrize(
    "hypothesis",
    [
        *("Z >= -1000", "Z == 1", "E(abs(Z - 1)) == 1.5958", "integrable(exp(Z**2))", "integrable(1/Y)"),
        *("Y <= 0 or log(Y) > 0", "normal(Z, 1, 2)", "normal(Y, 1.5, 2.25)", "rademacher(X[0])", "u in K"),
        *("independent(Y, Y + Z)", "independent(X[i] + Y for i in range(n))", "E(Y) == 1.5000001"),
        *("independent(X[i] + X[i + 1] for i in range(n))", "sup(norm(w) for w in K if norm(w) > 9) <= 99"),
    ],
)
def test_a_false_or_undefined_hypothesis_is_never_taken_to_hold(hypothesis):
    with np.errstate(all="ignore"):
        assert sum(fact.shortfall(Evaluator(VALUES, 2)) for fact in facts(read(hypothesis))) > 0


@given(laws("E(X) == 0", "abs(X) <= 2"), point_sets("all(norm(u) <= 1 for u in K)"))
def test_the_strategies_meet_their_assumptions(draw, points):
    drawn = draw(1000, rng=0)
    assert abs(drawn).max() <= 2 and abs(drawn.mean()) < 0.4
    assert points.ndim == 2 and np.linalg.norm(points, axis=1).max() <= 1


@given(
    models(
        {**FAMILY, "w": "real[]"},
        ["1 <= n <= 9", "all(w[i] >= 0 for i in range(n))", "sum(w[i] for i in range(n)) == 1"],
    )
)
def test_a_model_gives_arrays(model):
    assert model.members("w", model["n"]).sum() == pytest.approx(1)
    assert model.sample("X", 5, model["n"]).shape == (5, model["n"])
