# ruff: noqa: E501
"""One or two claims for each method of the search, and false neighbours that no method may prove."""

import pytest

from theory import prove

TRUE = """
difference substitution | (a*b+b*c+c*a)*(1/(a+b)^2+1/(b+c)^2+1/(c+a)^2) >= 9/4 | a>0, b>0, c>0
difference substitution | a*b/(a^5+b^5+a*b)+b*c/(b^5+c^5+b*c)+c*a/(c^5+a^5+c*a) <= 1 | a>0, b>0, c>0, a*b*c==1
difference substitution | 1/a^2+1/b^2+1/c^2+1/d^2 >= a^2+b^2+c^2+d^2 | a>0, b>0, c>0, d>0, a+b+c+d==4
difference substitution | sqrt(a^2+b*c)+sqrt(b^2+c*a)+sqrt(c^2+a*b) <= 3/2*(a+b+c) | a>0, b>0, c>0
a chart centred where the goal is tight | 1/a+1/b+4/c+16/d >= 64/(a+b+c+d) | a>0, b>0, c>0, d>0
shares of radicals | a/sqrt(a+2*b)+b/sqrt(b+2*c)+c/sqrt(c+2*a) >= sqrt(a+b+c) | a>0, b>0, c>0
shares of radicals | sqrt(a^3/(a^3+(b+c)^3))+sqrt(b^3/(b^3+(c+a)^3))+sqrt(c^3/(c^3+(a+b)^3)) >= 1 | a>0, b>0, c>0
sums of squares | (a*x+b*y+c*z+d*w)^2 <= (a^2+b^2+c^2+d^2)*(x^2+y^2+z^2+w^2) |
Lagrange multipliers | -a*log(a)-b*log(b)-c*log(c) <= log(3) | a>0, b>0, c>0, a+b+c==1
Stirling's series | gamma(x+1)/gamma(x+1/2) <= sqrt(x+1/2) | x>=0
Stirling's series | log(x)-1/x < digamma(x) < log(x)-1/(2*x) | x>0
Stirling's series | gamma(x+1)/gamma(x+s) < (x+1)^(1-s) | x>0, 0<s<1
an inverse as the variable | lambertw(x) <= log((x+y)/(1+log(y))) | x>=0, y>=1
tails | log(Phi(x)) >= -x^2/2-log(1-x)-1 | x<=0
tails | 1-Phi(x) >= x/(1+x^2)*exp(-x^2/2)/sqrt(2*pi) | x>0
angles | sin(3*x) == 3*sin(x)-4*sin(x)^3 |
angles | 3+4*cos(x)+cos(2*x) >= 0 |
Taylor models | abs(log(1+x)-(0.99949556*x-0.49190896*x^2+0.28947478*x^3-0.13606275*x^4+0.03215845*x^5)) <= 1.1e-5 | 0<=x<=1
contact | (sin(x)/x)^3 > cos(x) | 0<x<pi/2
branches | exp(y) <= exp(2) | y^2==x, 0<=x<=4
poles that cancel | 1/sin(x)^2 <= 1/x^2 + 1/(x - pi)^2 + 1/(x + pi)^2 + 1/4 | 0 < x < 1.5
Padé approximants | p*log(p/q) + (1-p)*log((1-p)/(1-q)) >= 2*(p-q)^2 + 0.4*(p-q)^4 | 0 < p <= q, q < 1
variable powers | 2*p*x^p + x^(2*p) >= p^2*x^2 | x > 0, 1 < p <= 2
powers too large to expand | (x + y + z)^33 < (x + y + z + 2)^55 | x > 0, y > 0, z > 0
"""
FALSE = """
the other branch | s + c >= -1.2 | s^2 + c^2 == 1
the other root | exp(y) >= 1 | y^2 == x, 0 <= x <= 4
a gamma ratio | gamma(x + 1)/gamma(x + 1/2) <= sqrt(x + 0.3) | x >= 0
gamma on the left | gamma(x) > 0 | -1 < x < 0
radicals | a/sqrt(a + 2*b) + b/sqrt(b + 2*c) + c/sqrt(c + 2*a) >= 1.001*sqrt(a + b + c) | a > 0, b > 0, c > 0
an inverse off its range | asin(sin(x)) == x | 0 <= x <= 2
"""


def rows(table):
    cells = [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]
    return [pytest.param(claim, [assume] if assume else [], id=name) for name, claim, assume in cells]


@pytest.mark.parametrize(("claim", "assume"), rows(TRUE))
def test_a_true_claim_is_proved_and_explained(claim, assume):
    result = prove(claim, assume, timeout=120)
    assert result.verdict == "proved", result.reason
    assert result.steps()


@pytest.mark.parametrize(("claim", "assume"), rows(FALSE))
def test_a_false_claim_is_refuted(claim, assume):
    assert prove(claim, assume, timeout=120).verdict == "refuted"


@pytest.mark.parametrize("claim", ["tan(x) <= 0", "sec(x) >= 1", "asin(x) <= 0", "gamma(x) != 0", "lambertw(x) <= 0"])
def test_a_function_outside_its_domain_makes_a_claim_undefined(claim):
    assert prove(claim, ["-pi/2 <= x <= 0"], timeout=120).verdict == "undefined"
