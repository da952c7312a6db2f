"""All that is known of each smooth function of one argument. Adding a function is adding an entry.

Text is a formula in `x`. The checker trusts every field but `floating` and `latex`, and tests/prover/test_functions.py
compares each with mpmath. The laws of powers, `exp` and `log` are in theory/proof/normal.py.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import exp, inf
from typing import Any

# Takes `tree.make` and the argument. It is not text because the parser itself asks for domains.
Conditions = Callable[[Callable[..., Any], Any], list[Any]]


@dataclass(frozen=True)
class Function:
    """Either `means` gives it in terms of others, or it has a `ball` and a `slope`. It is continuous on its domain."""

    domain: Conditions = lambda f, x: []
    means: str = ""
    # The method of Arb's balls and series that encloses it, or a function of a ball.
    ball: str | Callable[[Any], Any] = ""
    slope: str = ""
    # What else it needs to be infinitely differentiable.
    smooth: tuple[str, ...] = ()
    # Closed intervals on which, where it is defined, it rises (1) or falls (-1); and bounds on all its values.
    monotone: tuple[tuple[float, float, int], ...] = ()
    bounds: tuple[float, float] = (-inf, inf)
    # A linear term with the same sign; or open intervals on which it has one sign, and may be zero only at the ends.
    sign: str = ""
    arches: tuple[tuple[str, str, int], ...] = ()
    values: Mapping[str, str] = field(default_factory=dict)
    # Other forms of it: in terms of -x; for x > 0; a step, then in terms of x - step and of x + step.
    mirror: str = ""
    if_positive: str = ""
    shift: tuple[str, str, str] | None = None
    # Whether it is singular at 0. Its argument is then shifted away from there, which shows the singular part.
    pole: bool = False
    # Forms of it for x > 0 and for x < 0 that show its limit as x grows in size.
    far: tuple[str, str] | None = None
    # The argument in terms of the value y, and further axioms by name, in a and b.
    inverse: str = ""
    axioms: Mapping[str, str] = field(default_factory=dict)
    # A function of NumPy or, after "special.", of scipy.special. Without one, `means` is evaluated.
    floating: str | Callable[[Any, Any], Any] = ""
    # With #1 for the argument. Without one, the name is set upright.
    latex: str = ""


def _where(relation: str, end: int) -> Conditions:
    return lambda f, x: [f(relation, x, end)]


def _sized(relation: str) -> Conditions:
    return lambda f, x: [f(relation, f("abs", x), 1)]


def _between(relation: str) -> Conditions:
    return lambda f, x: [f(relation, -1, x), f(relation, x, 1)]


def _not_zero(name: str) -> Conditions:
    return lambda f, x: [f("!=", f(name, x), 0)]


def _off_poles(f: Callable[..., Any], x: Any) -> list[Any]:
    return [f("or", f(">", x, 0), f("!=", f("floor", x), x))]


def _series(name: str, rest: str, *terms: str) -> dict[str, str]:
    """For a > 0 the remainder of Stirling's series has the sign of the first omitted term, and is smaller than it."""
    axioms = {}
    for count, term in enumerate(terms, 1):
        axioms[f"{name} series {count}"] = f"0 < {'-' * (count % 2 == 0)}({rest}) < {term}"
        rest += f" {'-' if count % 2 else '+'} {term}"
    return axioms


def _applied(command: str) -> str:
    return command + r"\left(#1\right)"


_RISES, _FALLS = ((-inf, inf, 1),), ((-inf, inf, -1),)
_LEAST_GAMMA = ((0, 1.46, -1), (1.47, inf, 1))

TABLE: dict[str, Function] = {
    "sqrt": Function(
        _where(">=", 0), ball="sqrt", slope="1/(2*sqrt(x))", smooth=("x > 0",), floating="sqrt", latex=r"\sqrt{#1}"
    ),
    "exp": Function(ball="exp", slope="exp(x)", monotone=_RISES, bounds=(0, inf), sign="1", floating="exp"),
    "log": Function(_where(">", 0), ball="log", slope="1/x", monotone=_RISES, sign="x - 1", floating="log"),
    "log2": Function(_where(">", 0), "log(x)/log(2)", floating="log2", latex=_applied(r"\log_{2}")),
    "log10": Function(_where(">", 0), "log(x)/log(10)", floating="log10", latex=_applied(r"\log_{10}")),
    "log1p": Function(_where(">", -1), "log(1 + x)", ball="log1p", floating="log1p"),
    "expm1": Function(means="exp(x) - 1", ball="expm1", floating="expm1"),
    "lambertw": Function(
        lambda f, x: [f(">=", x, -f("exp", -1))],
        ball="lambertw",
        slope="exp(-lambertw(x))/(1 + lambertw(x))",
        smooth=("x > -exp(-1)",),
        monotone=_RISES,
        bounds=(-1, inf),
        sign="x",
        values={"0": "0", "e": "1", "-1/e": "-1"},
        inverse="y*exp(y)",
        floating=lambda special, x: special.lambertw(x).real + 0 * (x + exp(-1)) ** 0.5,
        latex=_applied("W"),
    ),
    # The normal distribution.
    "erfc": Function(
        ball="erfc",
        slope="-2*exp(-x**2)/sqrt(pi)",
        monotone=_FALLS,
        bounds=(0, 2),
        sign="1",
        values={"0": "1"},
        mirror="2 - erfc(-x)",
        floating="special.erfc",
    ),
    "erf": Function(means="1 - erfc(x)", ball="erf", floating="special.erf"),
    "Phi": Function(means="erfc(-x/sqrt(2))/2", floating="special.ndtr", latex=_applied(r"\Phi")),
    # The gamma function.
    "gamma": Function(
        _off_poles,
        ball="gamma",
        slope="gamma(x)*digamma(x)",
        monotone=_LEAST_GAMMA,
        if_positive="exp(loggamma(x))",
        shift=("1", "(x - 1)*gamma(x - 1)", "gamma(x + 1)/x"),
        axioms={"gamma is factorial": "gamma(a + 1) == factorial(a)"},
        floating="special.gamma",
        latex=_applied(r"\Gamma"),
    ),
    "loggamma": Function(
        _where(">", 0),
        ball="lgamma",
        slope="digamma(x)",
        monotone=_LEAST_GAMMA,
        bounds=(-0.125, inf),
        values={"1": "0", "1/2": "log(pi)/2"},
        shift=("1", "loggamma(x - 1) + log(x - 1)", "loggamma(x + 1) - log(x)"),
        pole=True,
        axioms=_series(
            "loggamma", "loggamma(a) - (a - 1/2)*log(a) + a - log(2*pi)/2", "1/(12*a)", "1/(360*a**3)", "1/(1260*a**5)"
        ),
        floating="special.loggamma",
        latex=_applied(r"\log\Gamma"),
    ),
    "digamma": Function(
        _off_poles,
        ball="digamma",
        slope="trigamma(x)",
        monotone=((0, inf, 1),),
        values={"1/2": "digamma(1) - 2*log(2)"},
        shift=("1", "digamma(x - 1) + 1/(x - 1)", "digamma(x + 1) - 1/x"),
        pole=True,
        axioms=_series("digamma", "log(a) - 1/(2*a) - digamma(a)", "1/(12*a**2)", "1/(120*a**4)", "1/(252*a**6)"),
        floating="special.digamma",
        latex=_applied(r"\psi"),
    ),
    # The derivative of digamma. Its own derivative is not known to the checker.
    "trigamma": Function(
        _where(">", 0),
        ball=lambda x: (0 * x + 2).zeta(x) if x > 0 and x.is_finite() else x.nan(),
        monotone=((0, inf, -1),),
        bounds=(0, inf),
        sign="1",
        values={"1": "pi**2/6", "1/2": "pi**2/2"},
        shift=("1", "trigamma(x - 1) - 1/(x - 1)**2", "trigamma(x + 1) + 1/x**2"),
        pole=True,
        axioms=_series("trigamma", "trigamma(a) - 1/a - 1/(2*a**2)", "1/(6*a**3)", "1/(30*a**5)", "1/(42*a**7)"),
        floating=lambda special, x: special.polygamma(1, x),
        latex=_applied(r"\psi'"),
    ),
    # The trigonometric functions and their inverses.
    "sin": Function(
        ball="sin",
        slope="cos(x)",
        monotone=((-4.712, -1.571, -1), (-1.5707, 1.5707, 1), (1.571, 4.712, -1)),
        bounds=(-1, 1),
        arches=(("0", "pi", 1), ("-pi", "0", -1), ("pi", "2*pi", -1)),
        values={"0": "0", "pi/6": "1/2", "pi/4": "sqrt(2)/2", "pi/3": "sqrt(3)/2"},
        mirror="-sin(-x)",
        shift=("pi/2", "cos(x - pi/2)", "-cos(x + pi/2)"),
        axioms={"sine of a sum": "sin(a + b) == sin(a)*cos(b) + cos(a)*sin(b)"},
        floating="sin",
    ),
    "cos": Function(
        ball="cos",
        slope="-sin(x)",
        monotone=((-3.1415, 0, 1), (0, 3.1415, -1), (3.1416, 6.283, 1)),
        bounds=(-1, 1),
        arches=(("-pi/2", "pi/2", 1), ("pi/2", "3*pi/2", -1)),
        values={"0": "1", "pi/6": "sqrt(3)/2", "pi/4": "sqrt(2)/2", "pi/3": "1/2"},
        mirror="cos(-x)",
        shift=("pi/2", "-sin(x - pi/2)", "sin(x + pi/2)"),
        axioms={"cosine of a sum": "cos(a + b) == cos(a)*cos(b) - sin(a)*sin(b)"},
        floating="cos",
    ),
    "tan": Function(_not_zero("cos"), "sin(x)/cos(x)", floating="tan"),
    "cot": Function(_not_zero("sin"), "cos(x)/sin(x)"),
    "sec": Function(_not_zero("cos"), "1/cos(x)"),
    "csc": Function(_not_zero("sin"), "1/sin(x)"),
    "asin": Function(
        _between("<="),
        ball="asin",
        slope="1/sqrt(1 - x**2)",
        smooth=("x > -1", "x < 1"),
        monotone=_RISES,
        bounds=(-1.5708, 1.5708),
        sign="x",
        values={"0": "0", "1/2": "pi/6", "sqrt(2)/2": "pi/4", "sqrt(3)/2": "pi/3", "1": "pi/2"},
        mirror="-asin(-x)",
        inverse="sin(y)",
        floating="arcsin",
        latex=_applied(r"\arcsin"),
    ),
    "atan": Function(
        ball="atan",
        slope="1/(1 + x**2)",
        monotone=_RISES,
        bounds=(-1.5708, 1.5708),
        sign="x",
        values={"0": "0", "sqrt(3)/3": "pi/6", "1": "pi/4", "sqrt(3)": "pi/3"},
        mirror="-atan(-x)",
        far=("pi/2 - atan(1/x)", "-pi/2 - atan(1/x)"),
        inverse="tan(y)",
        floating="arctan",
        latex=_applied(r"\arctan"),
    ),
    "acos": Function(_between("<="), "pi/2 - asin(x)", ball="acos", floating="arccos", latex=_applied(r"\arccos")),
    "acot": Function(_where("!=", 0), "atan(1/x)"),
    "asec": Function(_sized(">="), "acos(1/x)"),
    "acsc": Function(_sized(">="), "asin(1/x)"),
    # The hyperbolic functions and their inverses.
    "cosh": Function(means="(exp(x) + exp(-x))/2", ball="cosh", slope="sinh(x)", floating="cosh"),
    "sinh": Function(means="(exp(x) - exp(-x))/2", ball="sinh", slope="cosh(x)", floating="sinh"),
    "tanh": Function(means="1 - 2/(exp(2*x) + 1)", ball="tanh", slope="1 - tanh(x)**2", floating="tanh"),
    "coth": Function(_where("!=", 0), "1/tanh(x)"),
    "sech": Function(means="1/cosh(x)"),
    "csch": Function(_where("!=", 0), "1/sinh(x)"),
    "asinh": Function(means="log(x + sqrt(x**2 + 1))", ball="asinh", slope="1/sqrt(1 + x**2)", floating="arcsinh"),
    "acosh": Function(_where(">=", 1), "log(x + sqrt(x**2 - 1))", ball="acosh", floating="arccosh"),
    "atanh": Function(_between("<"), "(log(1 + x) - log(1 - x))/2", ball="atanh", floating="arctanh"),
    "acoth": Function(_sized(">"), "atanh(1/x)"),
    "asech": Function(lambda f, x: [f(">", x, 0), f("<=", x, 1)], "acosh(1/x)"),
    "acsch": Function(_where("!=", 0), "asinh(1/x)"),
}
# Other names that the parser reads.
SPELLINGS = {f"arc{name[1:]}": name for name in TABLE if name.startswith("a")} | {"lgamma": "loggamma"}
