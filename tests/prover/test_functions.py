"""Every field of every entry in the table of functions, against mpmath."""

import math
from fractions import Fraction
from itertools import pairwise

import pytest
from flint import arb

from theory.formula.domain import conditions
from theory.formula.floating import evaluate
from theory.formula.functions import SPELLINGS, TABLE
from theory.formula.latex import to_latex
from theory.formula.parse import parse_formula, parse_term
from theory.formula.tree import conjuncts, number
from theory.proof.calculus import derivative, smoothness
from theory.proof.checker import CertificateError, arithmetic
from theory.proof.interval import Box, Interval
from theory.proof.normal import context
from theory.proof.point import is_defined, value_of
from theory.proof.poly import Atom, to_fmpq
from theory.proof.taylor import taylor_enclosure

GRID = sorted({*(Fraction(k, 8) for k in range(-56, 57)), *(s * Fraction(v) for v in ("1/512", 19.5) for s in (1, -1))})
PLAIN = context((), frozenset())


@pytest.fixture(autouse=True)
def precision():
    with arithmetic():
        yield


@pytest.fixture(scope="module", params=TABLE)
def sampled(request, oracle):
    """A function's name, its call at x, and its values on the part of the grid where it has one."""
    call = parse_term(f"{request.param}(x)")
    outcomes = {x: oracle.outcome(call, {"x": x}) for x in GRID}
    return request.param, call, {x: oracle.real(y) for x, y in outcomes.items() if not isinstance(y, str)}


def is_close(oracle, value, expected):
    return abs(oracle.real(value) - expected) < 1e-30 * (1 + abs(expected))


def test_domain_and_values(sampled, oracle):
    _, call, values = sampled
    for x in GRID:
        closed = call.substitute({"x": number(x)})
        assert is_defined(closed) == (x in values), closed
        if x in values:
            assert is_close(oracle, oracle.mp.mpf(arb(value_of(closed)).mid().str(50, radius=False)), values[x]), closed
            assert evaluate(call, {"x": float(x)}) == pytest.approx(float(values[x]), rel=1e-9, abs=1e-12), closed


def test_normal_forms_and_signs(sampled, oracle):
    name, call, _ = sampled
    arguments = ["x", "-x", "x + 2", "x - 3/2", "x + pi/2", "2*pi/3 - x", "5*pi/6", "7/2", "-1", *TABLE[name].values]
    for facts in ("x > 0", "0 <= x <= 1", "-1 < x < 0", "2 <= x <= 4", "4 < x < 6", "x == 0", "x != 0"):
        known = context(tuple(conjuncts(parse_formula(facts))), frozenset())
        points = oracle.points([parse_formula(facts)], names="x")[::2] or [{"x": Fraction(5)}]
        for term in (call.substitute({"x": parse_term(argument)}) for argument in arguments):
            poly = known.normal(term)
            for point in points:
                if not isinstance(value := oracle.outcome(term, point), str):
                    same, value = oracle.outcome(poly.expr, point), oracle.real(value)
                    assert same == "unclear" or is_close(oracle, same, value), (term, facts, point)
                    assert 0 < abs(value) < 1e-40 or oracle.mp.sign(value) in known.sign(poly), (term, facts, point)


def test_enclosures(sampled, generator):
    _, call, values = sampled
    poly = PLAIN.normal(call)
    for _ in range(150):
        start = generator.rng.randrange(len(GRID))
        inside = GRID[start : start + generator.rng.choice([1, 2, 3, 8, 30])]
        span = Interval(arb(to_fmpq(inside[0])), arb(to_fmpq(inside[-1])))
        unbounded = Interval(span.low, arb.pos_inf()) if start % 2 else Interval(arb.neg_inf(), span.high)
        boxes = [Box({Atom("var", name="x"): bounds}).enclose(poly) for bounds in (span, unbounded)]
        for low, high in (*boxes, taylor_enclosure(poly, span)):
            for y in (float(values[x]) for x in inside if x in values):
                assert float(low) - 1e-12 * abs(y) <= y <= float(high) + 1e-12 * abs(y), (call, inside)


def test_slopes(sampled, oracle):
    name, call, values = sampled
    if name == "trigamma":
        with pytest.raises(CertificateError):
            derivative(call, "x")
        return
    step, slope = Fraction(1, 10**22), derivative(call, "x")
    smooth = [x for x in values if all(oracle.outcome(c, {"x": x}) is True for c in smoothness(call, "x"))]
    assert len(smooth) >= len(values) - 2
    # Every point near the ends of the usual domains, and some of the rest.
    for x in {*smooth[::7], *(x for x in smooth if abs(x) in (0, 1))}:
        if (exact := oracle.outcome(slope, {"x": x})) != "unclear" and (name != "digamma" or x > 0):
            above, below = (oracle.real(oracle.value(call, {"x": x + shift})) for shift in (step, -step))
            assert is_close(oracle, exact, (above - below) / oracle.real(2 * step)), (name, x)


def test_monotone_pieces_and_other_forms(sampled, oracle):
    name, _, values = sampled
    function = TABLE[name]
    for low, high, side in function.monotone:
        assert all(side * (b - a) > 0 for a, b in pairwise(y for x, y in values.items() if low <= x <= high))
    for text, side in zip(function.far or (), (1, -1), strict=False):
        assert all(
            is_close(oracle, oracle.value(parse_term(text), {"x": x}), y) for x, y in values.items() if side * x > 0
        )
    assert all(function.bounds[0] <= y <= function.bounds[1] for y in values.values())


@pytest.mark.parametrize("name", ["sin", "cos", "gamma", "loggamma"])
def test_monotone_pieces_stop_short_of_the_turning_points(name, oracle):
    slope = derivative(parse_term(f"{name}(x)"), "x")
    for low, high, side in TABLE[name].monotone:
        for end in (Fraction(end) for end in (low, high) if end and math.isfinite(end)):
            assert side * oracle.value(slope, {"x": end}) > 0


def test_taylor_enclosures_of_random_formulas(oracle, generator):
    finite = 0
    for _ in range(400):
        term = generator.term(names="x")
        centre, radius = Fraction(generator.rng.randint(-12, 24), 8), Fraction(1, 2 ** generator.rng.randint(0, 6))
        if (poly := PLAIN.normal(term)).names:
            low, high = taylor_enclosure(poly, Interval(*(arb(to_fmpq(centre + s * radius)) for s in (-1, 1))))
            finite += low.is_finite()
            for share in (-1, Fraction(-1, 3), 0, Fraction(1, 2), 1):
                if not isinstance(y := oracle.outcome(term, {"x": centre + share * radius}), str):
                    slack = 1e-12 * (1 + abs(float(y)))
                    assert float(low) - slack <= float(y) <= float(high) + slack, (term, centre, radius)
    assert finite > 100


def test_other_spellings_and_printing():
    assert SPELLINGS["arctan"] == "atan"
    assert parse_term("arcsinh(x) + lgamma(x)") == parse_term("asinh(x) + loggamma(x)")
    assert to_latex(parse_term("Phi(gamma(x))")) == r"\Phi\left(\Gamma\left(x\right)\right)"
    assert [str(c) for c in conditions(parse_term("tan(x) + asin(y)"))] == ["cos(x) != 0", "-1 <= y", "y <= 1"]
