"""Facts about the functions themselves. Each holds wherever it is defined."""

from math import inf

from theory.formula.functions import TABLE
from theory.formula.parse import parse_formula

_REST = "log(factorial(a)) - (a + 1/2)*log(a) + a - log(2*pi)/2"
AXIOMS = {
    name: parse_formula(text)
    for name, text in {
        "exp is convex": "exp(a) >= 1 + a",
        "exp rises": "(a < b and exp(a) < exp(b)) or (a > b and exp(a) > exp(b)) or (a == b and exp(a) == exp(b))",
        "erfc falls": "(a > b or erfc(a) >= erfc(b)) and (a < b or erfc(a) <= erfc(b))",
        "floor": "floor(a) <= a < floor(a) + 1",
        "factorial rises": "a > b or factorial(a) <= factorial(b)",
        "binomial rises": "a > b or binomial(a, c) <= binomial(b, c)",
        # The remainder of Stirling's series has the sign of the first omitted term and is smaller than it.
        "Stirling bounds": f"0 < {_REST} < 1/(12*a)",
        "Stirling series": f"0 < {_REST} - 1/(12*a) + 1/(360*a**3) < 1/(1260*a**5)",
        **{name: text for function in TABLE.values() for name, text in function.axioms.items()},
        **{
            f"{name} is an inverse": function.inverse.replace("y", f"{name}(a)") + " == a"
            for name, function in TABLE.items()
            if function.inverse
        },
        **{
            f"{name} is monotone": "a > b or "
            + (f"a < {low} or " if low > -inf else "")
            + f"{name}(b) {'>=' if side > 0 else '<='} {name}(a)"
            for name, function in TABLE.items()
            for low, high, side in function.monotone
            if len(function.monotone) == 1 and high == inf
        },
    }.items()
}
