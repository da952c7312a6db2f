"""Each rule used outside its conditions, on a false goal. It must refuse, or leave a goal that is false too."""

from contextlib import suppress

import flint
import pytest

from theory.formula.parse import parse_formula, parse_term
from theory.proof.certificate import Certificate, Step
from theory.proof.checker import CertificateError, arithmetic, check
from theory.proof.problem import Problem
from theory.proof.rules import apply
from theory.proof.sequent import Sequent

# What is ignored | goal | facts | rule | terms | formulas. The variable n is an integer.
FALLACIES = """
a pole on the way          | -1/x >= 1                | x >= -1, x != 0     | increasing    | x | x >= -1
a corner on the way        | sqrt(x^2) >= 1           | -1 <= x <= 1        | concave       | x | x >= -1; x <= 1
a corner of a power        | (x^2)^(1/2) >= 1         | -1 <= x <= 1        | concave       | x | x >= -1; x <= 1
a corner of abs            | abs(x) >= 1              | -1 <= x <= 1        | concave       | x | x >= -1; x <= 1
a jump                     | floor(x) <= 0            | x >= 0              | increasing    | x | x >= 0
a jump at the first end    | y^x >= 1                 | x >= 0, y == 0      | increasing    | x | x >= 0
a jump at the last end     | 0^(1-x) <= 1/2           | 1/2 <= x <= 1       | increasing    | x | x >= 1/2; x <= 1
an undefined end           | log(x) >= 0              | x > 0               | increasing    | x | x >= 0
an infinite limit          | log(x) >= 0              | x > 0               | increasing    | x | x > 0
a limit at -infinity       | x >= 0                   | x <= 1              | increasing    | x | x <= 1
a limit at +infinity       | x <= 0                   | x >= -1             | decreasing    | x | x >= -1
a growing exponential      | exp(y*x) <= 2            | x >= 0, y > 0       | decreasing    | x | x >= 0
slow decay                 | x^2*exp(-y*log(x)) <= 2  | x >= 1, 0 < y <= 1  | decreasing    | x | x >= 1
erfc at -infinity          | erfc(x) <= 1             | x <= 1              | increasing    | x | x <= 1
division by erfc           | 1/erfc(x) <= 2           | x >= 0              | decreasing    | x | x >= 0
a pole at the limit        | 1/log(1+x) <= 1          | x > 0               | increasing    | x | x > 0
a root in the expansion    | sqrt(log(1+x))/x <= 1    | x > 0               | increasing    | x | x > 0
the sign of log near 0     | exp(-log(x)^3) <= 1/2    | x > 0               | increasing    | x | x > 0
a bound that moves         | x >= -1                  | x <= 0              | increasing    | x | x > x - 1
strictness at an end       | x > 0                    | x >= 0              | increasing    | x | x >= 0
strictness of a limit      | 0*x > 0                  | x > 0               | increasing    | x | x > 0
an open end as closed      | x > 0                    | x >= 0              | increasing    | x | x > 0
a bound that is not given  | x >= 1                   | x >= 0              | increasing    | x | x >= 1
a bound on another name    | x >= 1                   | y >= 1              | increasing    | x | y >= 1
an equation as a bound     | x >= 2                   | x == 1              | decreasing    | x | x == 1
a term as the variable     | x >= 1                   | x >= 0              | increasing    | x + 0 | x + 0 >= 0
a fact as a constant       | y >= 1                   | 1 <= x, y >= 2 - x  | increasing    | x | x >= 1
an empty interior          | x >= 1                   | x == 0              | concave       | x | x >= 0; x <= 0
only whole steps           | (4*n^2 - 5*n)*n + 1/2 >= 0 | n >= 0              | increasing    | n | n >= 0
the wrong direction        | 1 - x >= 0               | x >= 0              | increasing    | x | x >= 0
the wrong end              | x >= 1                   | 0 <= x <= 1         | decreasing    | x | x >= 0; x <= 1
convexity                  | x^2 >= 1                 | -1 <= x <= 1        | concave       | x | x >= -1; x <= 1
the second end             | x <= 1/2                 | 0 <= x <= 1         | concave       | x | x >= 0; x <= 1
a missing end              | x >= 0                   | x <= 1              | concave       | x | x <= 1
a real variable            | floor(x) == x            | x >= 0              | induction     | x | x >= 0
a start that is not whole  | n != 1                   | n >= 1/2            | induction     | n | n >= 1/2
an open start              | n >= 1                   | n > -1              | induction     | n | n > -1
no start                   | n >= 0                   | n <= 3              | induction     | n | n <= 3
the first case             | n >= 1                   | n >= 0              | induction     | n | n >= 0
an undefined first case    | n + 0/n >= 2             | n >= 1              | induction     | n | n >= 0
the last step              | n <= 2                   | 0 <= n <= 3         | induction     | n | n >= 0; n <= 3
a start that is not given  | n >= 1                   | n >= 0              | induction     | n | n >= 1
an undefined step          | n + 0/(n - 1) <= 0       | n >= 0, n != 1      | induction     | n | n >= 0
a fact about n             | y >= 1                   | n >= 0, y >= 1 - n  | induction     | n | n >= 0
a negative side            | x >= 1                   | x <= -2             | raise         | x; 1; 2 |
a negative power           | x >= 2                   | 0 < x < 1           | raise         | x; 2; -1 |
the power 0                | x >= 2                   | 0 < x < 1           | raise         | x; 2; 0 |
other sides                | x >= 2                   | 0 < x < 1           | exponentiate  | 2; x |
strictness of the image    | x > 1                    | x >= 1              | take logs     | x; 1 |
a negative logarithm       | x >= 1                   | x < 0               | take logs     | x; 1 |
a negative factor          | x >= 0                   | x < 0               | reduce        | x; 1 |
a negative core            | x >= 0                   | x < 0               | reduce        | 1; x |
a factor of 0              | x > 0                    | x >= 0              | reduce        | x; 1 |
an undefined factor        | x >= 0                   | x < 0               | reduce        | sqrt(x); sqrt(x) |
an undefined case          | x >= 0                   | x < 0               | cases         |   | sqrt(x) >= 0
an undefined lemma         | x >= 0                   | x < 0               | have          |   | sqrt(x) >= 0
a new fact                 | x >= 1                   | x >= 0              | restate       |   | x >= 1
alternatives not given     | x >= 1                   | x >= 0              | either        |   | x >= 1 or x >= 2
an undefined instance      | x >= 0                   | x < 0               | exp is convex | log(x) |
Stirling at 0              | n >= 1                   | n >= 0              | Stirling bounds | n |
a factorial of a real      | floor(x) == x            | x >= 0              | factorial rises | x; x |
an undefined value         | x >= 0                   | x < 0               | let           | u; sqrt(x); 1; 1 |
a name in the goal         | x >= 1                   | 0 <= 0              | let           | x; 1; 1; 1 |
a name in the facts        | y >= 1                   | y >= x              | let           | x; 1; 1; 1 |
a name in its value        | x >= 1                   | x >= 0              | let           | u; u + 1; 1; 1 |
a term as the name         | x >= 1                   | x >= 0              | let           | 2; 1; 1; 1 |
a name that was whole      | x != 1/2                 | x >= 0              | let           | n; x; x; n |
a power that is not whole  | 2^n != 1/2               | n <= 0              | let           | u; 2^n; 2^n; u |
another replacement        | x >= 0                   | x < 0               | let           | u; x; x; u^2 |
an unequal term            | x >= 1                   | x >= 0              | rewrite       | x; 1 |
an undefined equal         | x >= 0                   | x < 0               | rewrite       | x; sqrt(x)^2 |
a real as an integer       | x*x >= x                 | x >= 0              | integer arithmetic |   |
division by zero           | x != 0                   | x == 0 or x*y == 1  | real arithmetic |   |
an odd root's sign         | (x^2)^(1/2) == x         | x <= 1              | real arithmetic |   |
a root of a product        | x >= 0                   | sqrt(x*y^2) >= 0    | real arithmetic |   |
a log of a product         | x > 0                    | log(x*y) >= 0       | real arithmetic |   |
a negative base            | x^n >= 0                 | n >= 1              | real arithmetic |   |
0 to the 0                 | x^y == 0                 | x == 0, y >= 0      | real arithmetic |   |
a binomial beyond its top  | binomial(2, n) > 0       | n >= 0              | integer arithmetic |   |
a factorial at 0           | factorial(n) < factorial(n + 1) | n >= 0              | integer arithmetic |   |
a factorial of -1          | factorial(n + 1) < 1     | n == -1             | real arithmetic |   |
a base of 0                | x^y > 0                  | x >= 0, y > 0       | real arithmetic |   |
the top of a floor's step  | floor(x) == 0            | 0 <= x <= 1         | real arithmetic |   |
a reciprocal as whole      | floor(1/n) == 1/n        | n >= 1              | real arithmetic |   |
a root as whole            | sqrt(n) <= 1 or sqrt(n) >= 2 | n >= 0              | integer arithmetic |   |
the sign under a square    | x >= 0                   | x^2*y >= 0, y > 0   | real arithmetic |   |
a negative part            | x >= 0                   | x < 0               | split         | x; 0 |
parts that are too large   | x >= 1                   | x >= 0              | split         | x; 1 |
a last part of 0           | x > 0                    | x >= 0              | split         | 0; x |
an undefined part          | x >= 0                   | x < 0               | split         | sqrt(x)^2 |
a quotient by zero         | x != 0                   | x == 0 or x*y == 1  | arithmetic as written | |
the root of a square       | sqrt(x^2) == x           | x <= 1              | arithmetic as written | |
a range that is not given  | x >= 0                   | x <= 1              | differences   | 50; 0 | x >= 0
an equation that is false  | x >= 1                   | x >= 0              | differences   | 50; 0 | x == 1
an undefined unknown       | x >= 0                   | x <= 1 | differences | 50; 0; t; sqrt(x) | x == t^2
a wave at infinity         | x + sin(x) >= -2         | x <= 0              | increasing    | x | x <= 0
a pole of gamma            | digamma(x) >= digamma(-1/2) | -1/2 <= x <= 1   | increasing    | x | x >= -1/2; x <= 1
the lower limit of atan    | atan(x) >= 0             | x <= 1              | increasing    | x | x <= 1
a limit of unknown sign    | atan(y*x) >= -1          | x >= 0, y < 0       | decreasing    | x | x >= 0
a shifted tail             | erfc(1 - x) <= 1         | x >= 0              | decreasing    | x | x >= 0
digamma on the left        | digamma(-1/2) <= digamma(x) | x == 1/4         | digamma is monotone | -1/2; x |
a series on the left       | x >= 0                   | x == -1/2           | digamma series 1 | x |
a pole of tan in a box     | tan(x) >= 0              | 1 <= x <= 2         | bisect        | 200 |
a zero inside a box        | x^2 > 0                  | -1 <= x <= 1        | bisect        | 500 |
a pole inside a box        | 1/x <= 1                 | -1 <= x <= 1        | bisect        | 500 |
a corner inside a box      | sqrt(x^2) >= 1/2         | -1 <= x <= 1        | bisect        | 500 |
a tail                     | log(x) <= 2              | x >= 1              | bisect        | 500 |
no boxes                   | x >= 1                   | 0 <= x <= 1         | bisect        | 0 |
"""
ROWS = [[cell.strip() for cell in line.split("|")] for line in FALLACIES.strip().splitlines()]


def is_false(sequent, oracle):
    points = oracle.points(sequent.facts, sequent.integers, sorted(sequent.variables()))
    return any(oracle.outcome(sequent.goal, point) is False for point in points)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_a_fallacy_is_refused_or_leaves_a_false_goal(row, oracle):
    _, goal, facts, rule, terms, formulas = row
    sequent = Sequent.of(Problem(parse_formula(goal), (parse_formula(facts),), frozenset("n")))
    step = Step(
        rule,
        tuple(parse_term(text) for text in terms.split(";") if text),
        tuple(parse_formula(text) for text in formulas.split(";") if text),
    )
    assert is_false(sequent, oracle)
    with arithmetic(), suppress(CertificateError):
        assert any(is_false(left, oracle) for left in apply(sequent, step))


@pytest.mark.parametrize("rule", ["claim", "have", "real arithmetic"])
def test_a_proof_may_not_skip_definedness(rule):
    with pytest.raises(CertificateError):
        check(Certificate(Problem(parse_formula("sqrt(x) >= 0")), "proved", proof=Step(rule)))


def test_work_cached_at_another_precision_does_not_narrow_an_interval():
    problem = Problem(parse_formula("x^4 + y^2 <= 2"), (parse_formula("-1 - 2^-100 <= x <= 1, 0 <= y <= 1"),))
    with arithmetic():
        known = Sequent.of(problem).context
        with flint.ctx.workprec(53):
            assert not known.shows(problem.goal)
    with pytest.raises(CertificateError, match="not evident"):
        check(Certificate(problem, "proved", proof=Step("claim")))
