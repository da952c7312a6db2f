"""The trusted evaluation: against plain enumeration, against mpmath, and against models that cheat."""

import json
import random
from fractions import Fraction as F
from itertools import product
from math import comb, prod

import mpmath
import numpy as np
import pytest

from tests.models.reading import GIVEN, read
from theory.formula.binding import always
from theory.formula.domain import conditions
from theory.formula.parse import declare, parse_term
from theory.formula.sorts import Signature, free_variables
from theory.models.arrays import evaluate
from theory.proof.checker import arithmetic
from theory.proof.models.evaluate import Evaluation
from theory.proof.models.growth import Unclear
from theory.proof.models.judge import judge
from theory.proof.models.model import Family, FiniteSet, Model, Normal, Rule, Table
from theory.proof.models.scalars import Undefined, as_expr
from theory.proof.problem import CertificateError

NAMES = declare(GIVEN)[0]
HALF = (F(1, 2), F(1, 2))
SIGN = Table(0, (F(-1), F(1)))
STANDARD = Normal(0, F(0), F(1))


def enclosure(text, model, cuts=300):
    with arithmetic():
        evaluation = Evaluation(model, cuts, lambda _: None)
        found = evaluation.value(parse_term(text, names=NAMES), {})
        return [float(end) for end in evaluation.scalars.region.interval(as_expr(found))]


def verdict(claim, assume=(), sources=(HALF,), dimension=1, **values):
    return judge(*read(claim, assume), Model(values, sources, dimension))


def random_term(rng, depth, indices=(), drawn=False):
    def term(**changes):
        return random_term(rng, depth - 1, **{"indices": indices, "drawn": drawn, **changes})

    def event(**changes):
        return f"{term(**changes)} {rng.choice(['<', '<=', '==', '>='])} {term(**changes)}"

    index, fresh = rng.choice(["0", "1", *indices * 3]), f"i{depth}"
    if depth <= 0:
        return rng.choice(["1", "2", "t", f"a[{index}]", *["X", "Y", f"Z[{index}]", f"Z[{index}]"] * 2 * drawn])
    over = f"for {fresh} in range({rng.choice(['n', 'n', *indices])})"
    makers = [
        lambda: f"({term()} {rng.choice('+-*+-*/')} {term()})",
        lambda: f"max({term()}, {term()})",
        lambda: f"{rng.choice(['abs', 'abs', 'floor'])}({term()})",
        lambda: f"({term()} if {event()} else {term()})",
        lambda: f"{rng.choice(['sum', 'product', 'max', 'inf'])}({term(indices=(*indices, fresh))} {over})",
        lambda: f"min({term(indices=(*indices, fresh))} {over} if {event(indices=(*indices, fresh))})",
        lambda: f"{rng.choice(['E', 'E', 'Var'])}({term(drawn=True)})",
        lambda: f"Pr({event(drawn=True)})",
        lambda: f"Pr(any({event(drawn=True, indices=(*indices, fresh))} {over}))",
    ]
    return rng.choice(makers)()


@pytest.mark.parametrize("seed", range(6))
def test_laws_agree_with_the_enumeration_of_all_outcomes(seed):
    rng = random.Random(seed)
    compared = 0
    for _ in range(60):
        sources = ((F(1, 4), F(3, 4)), HALF, (F(1, 8), F(7, 8)))
        tables = [Table(rng.randrange(3), tuple(F(x) for x in rng.sample(range(-2, 4), 2))) for _ in range(5)]
        a = [F(rng.randint(-2, 2)) for _ in range(3)]
        values = {"X": tables[0], "Y": tables[1], "Z": Family(tuple(tables[2:]), F(0)), "a": Family(tuple(a), F(0))}
        model = Model({**values, "n": F(3), "t": F(1, 2)}, sources)
        outcomes = list(product(range(2), repeat=3))
        columns = np.array([[table.values[w[table.source]] for table in tables] for w in outcomes], dtype=float)
        arrays = {"X": columns[:, 0], "Y": columns[:, 1], "Z": columns[:, 2:], "a": a, "n": 3, "t": 0.5}
        weights = [prod(chances[atom] for chances, atom in zip(sources, w, strict=True)) for w in outcomes]
        text = f"E(X + {random_term(rng, 3, drawn=True)})"
        expected = float(evaluate(parse_term(text, names=NAMES), arrays, weights))
        try:
            found = enclosure(text, model)[0]
        except Undefined:
            found = np.nan
        assert found == pytest.approx(expected, abs=1e-9, nan_ok=True), text
        compared += not np.isnan(found)
        if "inf(" not in text and "min(" not in text and " for " not in text:
            needs = conditions(always(read(f"{text} > 0")[0]))
            with arithmetic():
                evaluation = Evaluation(model, 0, lambda _: None)
                assert all(evaluation.value(need, {}) for need in needs) != np.isnan(found), text
    assert compared > 25


@pytest.mark.parametrize("n", [5, 40, 400])
def test_a_long_family_has_the_binomial_law(n):
    model = Model({"Z": Family((), Table(0, (F(0), F(1)), own=True)), "n": F(n)}, ((F(2, 3), F(1, 3)),))
    tail = sum(F(comb(n, k) * 2 ** (n - k), 3**n) for k in range(-(-n // 2), n + 1))
    assert enclosure("Pr(sum(Z[i] for i in range(n)) >= n/2)", model) == pytest.approx([float(tail)] * 2, rel=1e-12)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Var(sum(Z[i] for i in range(20)))", 20),
        ("Var(sum(Z[i] + Z[0] for i in range(20)))", 21**2 + 19),
        ("Var(Z[0] + sum(Z[i] for i in range(20)))", 23),
        ("Var(sum(Z[i] + W[i] for i in range(20)))", 80),
        ("Var(sum(i*Z[i] for i in range(17)))", sum(i * i for i in range(17))),
        ("Var(sum(X*Z[i] + X for i in range(20)))", 420),
        ("E(product(2 + Z[i] for i in range(20)))", 2**20),
        ("Pr(all(Z[i] > 0 for i in range(20)))", 2**-20),
    ],
)
def test_members_are_taken_for_independent_copies_only_when_they_are(text, value):
    family = Family((), Table(0, SIGN.values, own=True))
    assert enclosure(text, Model({"Z": family, "W": family, "X": SIGN}, (HALF,))) == pytest.approx([value] * 2)


ENCLOSED = {
    "integral(exp(-x**2), x, -inf, inf)": mpmath.sqrt(mpmath.pi),
    "integral(x**3*exp(-2*x), x, 0, inf)": 6 / 16,
    "integral(exp(x), x, -inf, 1)": mpmath.e,
    "integral(1/sqrt(x), x, 0, 4)": 4,
    "integral(log(x), x, 0, 1)": -1,
    "integral(min(1, 1/x**2), x, 0, inf)": 2,
    "integral(exp(-sqrt(x)), x, 0, inf)": 2,
    "integral(log(x)/x**2, x, 1, inf)": 1,
    "integral(abs(x - 1), x, -1, log(20))": 2 + (mpmath.log(20) - 1) ** 2 / 2,
    "sum(1/k**2 for k in range(1, inf))": mpmath.zeta(2),
    "sum(-1/(k*2**k) for k in range(1, inf))": -mpmath.log(2),
    "sum(k*0.9**k for k in range(inf))": 90,
    "sum(3**k/factorial(k) for k in range(inf))": mpmath.exp(3),
    "sum(exp(-2**k/9) for k in range(inf))": mpmath.nsum(lambda k: mpmath.exp(-(2**k) / 9), [0, 20]),
    "E(X**4)": 3,
    "E(exp(2*X))": mpmath.exp(2),
    "E(exp(X**2/4))": mpmath.sqrt(2),
    "Var(abs(X))": 1 - 2 / mpmath.pi,
    "Pr(X > 9)": mpmath.ncdf(-9),
    "Pr(X + 2*Y > 3)": mpmath.ncdf(-3 / mpmath.sqrt(5)),
    "Pr(X**2 + Y**2 > 2)": mpmath.exp(-1),
}


@pytest.mark.parametrize("text", ENCLOSED)
def test_an_enclosure_holds_the_value_and_is_of_use(text):
    low, high = enclosure(text, Model({"X": STANDARD, "Y": Normal(1, F(0), F(1))}), cuts=400)
    value = float(ENCLOSED[text])
    assert low - 1e-14 * abs(value) <= value <= high + 1e-14 * abs(value)
    assert high - low < abs(value) / 4


@pytest.mark.parametrize(
    "text",
    [
        "sum(1/k for k in range(1, inf))",
        "sum(1 for k in range(inf))",
        "sum(1/(k - 500)**2 for k in range(inf))",
        "sum(1.001**k/k**9 for k in range(1, inf))",
        "integral(1/x, x, 0, 1)",
        "integral(1/x, x, -1, 1)",
        "integral(x, x, -inf, inf)",
        "integral(0*log(x - 1/3), x, 0, 1)",
        "integral(exp(-x)*sqrt(10**6 - x), x, 0, inf)",
        "E(exp(X**2/2))",
        "E(exp(X**3/1000))",
        "E(1/X)",
        "Pr(log(X + 100) > 0)",
        "sup(x for x in reals)",
        "E(a[floor(X)])",
    ],
)
def test_what_diverges_or_is_somewhere_undefined_gets_no_value(text):
    with pytest.raises(Unclear):
        enclosure(text, Model({"X": STANDARD, "a": Family((F(1),), F(0))}), cuts=100)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("E(1/(X + 1)) > 0", "undefined"),
        ("E(1/(X + 1) if X > 0 else 0) > 1", "refuted"),
        ("X <= 0 or log(X) > 1", "undefined"),
        ("implies(X > 0, log(X) > 1)", "refuted"),
        ("max(X for i in range(0)) > 0", "undefined"),
        ("sum(1/(X - X) for i in range(0)) > 0", "refuted"),
        ("integral(E(X), x, 1, 0) == 0", "undefined"),
        ("X >= 0", "refuted"),
        ("independent(X, X**3)", "refuted"),
        ("not independent(X, X**2)", "refuted"),
        ("not rademacher(X)", "refuted"),
        ("sqrt(2)**2 > E(2*X**2)", "refuted"),
        ("sup(y for y in {x*E(X**2) for x in {1, 2}}) > 2", "refuted"),
    ],
)
def test_definedness_and_truth_at_a_fair_sign(claim, expected):
    assert verdict(claim, X=SIGN) == expected


@pytest.mark.parametrize(
    ("assume", "values", "message"),
    [
        (["X >= 0"], {"X": SIGN}, "does not meet"),
        (["log(X) >= 0 or X < 0"], {"X": SIGN}, "does not meet"),
        (["independent(X, Y)"], {"X": SIGN, "Y": SIGN}, "does not meet"),
        (["independent(Z[i] for i in range(30))"], {"Z": Family((), SIGN)}, "does not meet"),
        (["independent(X, Y)"], {"X": STANDARD, "Y": STANDARD}, "cannot be told"),
        (["independent(Z[i] for i in range(2))"], {"Z": Family((SIGN, SIGN), F(0))}, "does not meet"),
        (["independent(Z[i] + Z[0] for i in range(2))"], {"Z": Family((SIGN, F(0)), F(0))}, "does not meet"),
        (["independent(Z, X)"], {"Z": Family((F(0),), SIGN), "X": SIGN}, "no value"),
        (["normal(X, 0, 2)"], {"X": STANDARD}, "does not meet"),
        (["normal(X, 0, 1)"], {"X": SIGN}, "cannot be computed"),
        (["X <= 1000"], {"X": STANDARD}, "no certificate"),
        (["all(a[k] > 0 for k in range(inf))"], {"a": Family((F(1),) * 5, F(0))}, "does not meet"),
        (["all(x*t < 10**9 for x in reals)"], {"t": F(1)}, "no certificate"),
        (["t > 0"], {"t": SIGN}, "not of its sort"),
        (["t > 0"], {"t": parse_term("log(0)")}, "not of its sort"),
        (["n > 0"], {"n": F(1, 2)}, "not of its sort"),
        (["norm(u) > 0"], {"u": (F(1), F(1))}, "not of its sort"),
        (["f(1) > 0"], {"f": Rule((parse_term("1/x0"),))}, "not of its sort"),
        (["u in K"], {"u": (F(1),), "K": FiniteSet(())}, "does not meet"),
        (["E(X) == 0"], {"X": Normal(0, F(0), F(-1))}, "not of its sort"),
        (["E(X) == 0"], {"X": SIGN, "sources": ((F(1), F(1)),)}, "add up to 1"),
        (["E(X) == -1"], {"X": SIGN, "sources": ((F(1), F(0)),)}, "positive"),
        (["t > 0"], {}, "each variable"),
    ],
)
def test_a_model_that_cheats_is_refused(assume, values, message):
    with pytest.raises(CertificateError, match=message):
        verdict("0 >= 1", assume, **values)


def test_a_defined_term_needs_its_arguments_even_if_it_ignores_them():
    terms = {"one": Signature(("real",), meaning=parse_term("[1 for x in reals]", sort=None))}
    assert judge(*read("one(1/t) > 2", terms=terms), Model({"t": F(0)})) == "undefined"
    assert judge(*read("one(1/t) > 2", terms=terms), Model({"t": F(1)})) == "refuted"


STORED = """{"format": "hullcheck-model", "version": 1, "sources": [["8/9", "1/9"]], "dimension": 2, "lemmas": [],
"values": {"X": {"kind": "table", "source": 0, "values": ["0", "3"], "own": false}, "t": "log(2)",
"Y": {"kind": "normal", "source": 0, "mean": "0", "variance": "1"},
"f": {"kind": "rule", "formulas": ["x0**2"], "reads": 0},
"K": {"kind": "set", "elements": [["1", "-1/2"]]}, "a": {"kind": "family", "members": ["2"], "rest": "0"}}}"""


def test_a_stored_model_of_version_1_is_read_whole():
    model = Model.from_json(json.loads(STORED))
    goal, _, integers = read("E(f(X) + Y) + a[0] + a[1] + sup(norm(u)**2 for u in K) < 4 + t/3")
    assert set(model.values) == set(free_variables(goal))
    assert judge(goal, [], integers, model) == "refuted"
    assert model.to_json() == json.loads(STORED)


@pytest.mark.parametrize(("old", "new"), [('"version": 1', '"version": 2'), ('"set"', '"bag"'), ('"3"', '"3 +"')])
def test_a_damaged_model_is_refused(old, new):
    with pytest.raises(CertificateError, match="cannot be read"):
        Model.from_json(json.loads(STORED.replace(old, new)))
