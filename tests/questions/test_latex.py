import pytest

from theory import from_latex
from theory.bridges.latex.reading import claim_from_latex
from theory.formula.parse import parse_formula, parse_term

READ = [
    (r"\log(1+x) \le x", "log(1+x) <= x"),
    (r"$$2xy \leq x^2+y^2.$$", "2*x*y <= x**2 + y**2"),
    (r"\[ \frac12 \ge \tfrac{1}{3}, \]", "1/2 >= 1/3"),
    (r"t_*^2 = 31\sigma R \sqrt{\frac{\log\left(\frac{eM\sigma}{R\sqrt{n}}\right)}{n}} \quad (14)",
     "t_star**2 == 31*sigma*R*sqrt(log(e*M*sigma/(R*sqrt(n)))/n)"),
    (r"64(3/2 + \log(4\gamma)) \leq \gamma^2/4", "64*(3/2 + log(4*gamma)) <= gamma**2/4"),
    (r"\sqrt{\log(en(s^2 \wedge 1))} \wedge (s\sqrt{n})", "min(sqrt(log(e*n*min(s**2, 1))), s*sqrt(n))"),
    (r"a \vee 2b \vee c^2", "max(a, 2*b, c**2)"),
    (r"\log^2 n + \log^{3/2}(en) + \log\log n", "log(n)**2 + log(e*n)**(3/2) + log(log(n))"),
    (r"\log n \log p + \log n^2 + \ln(n)^2", "log(n)*log(p) + log(n**2) + log(n)**2"),
    (r"\log \frac{1}{\delta} + \log|x| + \log{2n}", "log(1/delta) + log(abs(x)) + log(2*n)"),
    (r"\log n / \log\log n", "log(n)/log(log(n))"),
    (r"\log_b x", "log(x)/log(b)"),
    (r"2e^{-t^2/(2\sigma^2)} + \mathrm{e}^x", "2*exp(-t**2/(2*sigma**2)) + exp(x)"),
    (r"\exp\Big\{-\frac{nt^2}{2v + 2bt/3}\Big\}", "exp(-(n*t**2/(2*v + 2*b*t/3)))"),
    (r"\bigl||x|-|y|\bigr| \le \lvert x-y\rvert", "abs(abs(x) - abs(y)) <= abs(x - y)"),
    (r"||x|-|y|| \le 2|x||y|", "abs(abs(x) - abs(y)) <= 2*abs(x)*abs(y)"),
    (r"\left|\frac{a}{b}\right|^p", "abs(a/b)**p"),
    (r"\binom{n}{k} \le \left(\frac{en}{k}\right)^k", "binomial(n, k) <= (e*n/k)**k"),
    (r"{n \choose k} = \frac{n!}{k!\,(n-k)!}", "binomial(n, k) == factorial(n)/(factorial(k)*factorial(n - k))"),
    (r"\lfloor x \rfloor \left\lceil y \right\rceil \sqrt[3]{z}", "floor(x)*ceil(y)*z**(1/3)"),
    (r"\hat\theta_n - \theta^* + \bar{x} + x' + \sigma_{\max}^2 + b_\infty",
     "theta_hat_n - theta_star + x_bar + x_prime + sigma_max**2 + b_inf"),
    (r"c_1 x_{12}^2 + x^2_0 + \varepsilon\lambda + a_{n+1}", "c_1*x_12**2 + x_0**2 + epsilon*lambda + a_n_plus_1"),
    (r"p(1-p) \le 1/4", "p*(1 - p) <= 1/4"),
    (r"(x-t)_+ + \max\{a, b\} + \min\left(1, r^2/R^2\right)", "max(x - t, 0) + max(a, b) + min(1, r**2/R**2)"),
    (r"1.5 \times 10^{-3} + 10{,}000 + 1\,000n", "1.5*10**(-3) + 10000 + 1000*n"),
    (r"α ≤ 2π·σ", "alpha <= 2*pi*sigma"),
    (r"\begin{align*} a &\leq b + c \nonumber \\ &\quad + d \\[2pt] &< 1. \label{eq:x} \end{align*}",
     "a <= b + c + d < 1"),
    (r"\begin{aligned} a &\le b, \\ &\le c. \end{aligned}", "a <= b <= c"),
    (r"\begin{gather} a \le 1, \\ c \le 2 \end{gather}", "a <= 1 and c <= 2"),
    (r"a \left( b \right. \\ \left. + c \right) > 0 % a comment", "a*(b + c) > 0"),
    (r"a, b > 0", "a > 0 and b > 0"),
    (r"\delta \in (0, 1]", "0 < delta and delta <= 1"),
    (r"x \in [1, +\infty)", "1 <= x"),
    (r"x < 0 \text{ or } x \geqslant 1", "x < 0 or x >= 1"),
    (r"(x > 0) \wedge (y > 0)", "x > 0 and y > 0"),
    (r"\operatorname{erfc}(x) \le \cosh x", "erfc(x) <= cosh(x)"),
]  # fmt: skip
REFUSED = [
    (r"1/2n", "a/bc"),
    (r"e^{-t^2/2\sigma^2}", "a/bc"),
    (r"\log 2n", "argument of"),
    (r"\log p/n", "argument of"),
    (r"\log(1+x)^2", "power may belong"),
    (r"\log_+ x", "different ways"),
    (r"\tanh^{-1} x", "may not be a power"),
    (r"a \vee b + c", "how far"),
    (r"a \vee b \wedge c", "how far"),
    (r"x > 0 \wedge y > 0", "two formulas"),
    (r"f(x) \le 1", "function or a product"),
    (r"\psi(x + y) \le 1", "function or a product"),
    (r"c(q, L) \le 1", "function or a product"),
    (r"2\frac{1}{2}", "mixed number"),
    (r"x^23", "one digit"),
    (r"x^2^3", "second"),
    (r"x2", "product"),
    (r"x^{(k)}", "index"),
    (r"a \lesssim b", "hides a constant"),
    (r"a \le O(n)", "hides a constant"),
    (r"a \pm b", "two formulas"),
    (r"a_1 + \cdots + a_n", "sum"),
    (r"0 < a, b < 1", "comma"),
    (r"n \in \mathbb{N}", "holds 0"),
    (r"\mathbf{x} \le x", "both be named"),
    (r"\epsilon \le \varepsilon", "both be named"),
    (r"x \le y, \quad x > 0", "condition"),
    (r"\norm{x}", "macro"),
    (r"\frac{a}", "lacks"),
    (r"(a + b", "never closed"),
    (r"a + \\ + b", "both sides"),
    (r"n!! > 1", "double factorial"),
    (r"2 sigma", "product of letters"),
    ("\frac{1}{2}", "control character"),
    ("(" * 200 + "x" + ")" * 200, "nested"),
    (r"x \le", "missing"),
    ("$ $", "empty"),
]


def canonical(text):
    return str((parse_formula if set("<=>") & set(text) else parse_term)(text))


@pytest.mark.parametrize(("latex", "text"), READ)
def test_what_is_read(latex, text):
    assert from_latex(latex) == canonical(text)


@pytest.mark.parametrize(("latex", "cause"), REFUSED)
def test_what_is_refused(latex, cause):
    with pytest.raises(ValueError, match=cause):
        from_latex(latex)


def test_conditions_after_a_claim_are_assumed():
    claim = r"\log(1+x) \le x \qquad \text{for all } x > -1."
    assert claim_from_latex(claim, [r"x \le 2, \quad y > 0"]) == ("log(1 + x) <= x", ["x > -1", "x <= 2 and y > 0"])


def test_an_assumption_can_show_that_a_letter_is_no_function():
    assert claim_from_latex(r"h(t/2) \le 1", ["h > 0"])[0] == "h*(t/2) <= 1"
