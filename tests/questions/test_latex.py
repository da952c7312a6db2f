import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checks.cli.main import main
from theory import from_latex
from theory.bridges.latex.reading import Reading, read_latex
from theory.formula.parse import FormulaError, parse_formula, parse_term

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
GENERAL = [
    (r"\sum_{k=1}^n \frac1k \le 1 + \log n", "sum(1/k for k in range(1, n + 1)) <= 1 + log(n)"),
    (r"\sum_{t \ge 1} 2/t^2 + 1", "sum(2/t**2 for t in range(1, inf)) + 1"),
    (r"\sum\limits_{i=0}^{n-1} a_i b_{i+1} - a_0", "sum(a[i]*b[i + 1] for i in range(n)) - a[0]"),
    (r"\prod_{j \in [m]} (1 - p_j)", "product(1 - p[j] for j in range(1, m + 1))"),
    (r"\sum_{i=1}^n \sum_{j=1}^3 a_{ij}", "sum(sum(a[i][j] for j in range(1, 4)) for i in range(1, n + 1))"),
    (r"\max_{1 \le j \le M} |g_j|", "max(abs(g[j]) for j in range(1, M + 1))"),
    (r"\inf_{\lambda > 0} e^{\lambda^2 - \lambda t}",
     "inf(exp(lambda**2 - lambda*t) for lambda in reals if lambda > 0)"),
    (r"\sup_{u \in K : \|u\|_2 \le s} \langle g, u \rangle", "sup(dot(g, u) for u in K if norm(u) <= s)"),
    (r"\int_0^1 \sqrt{\log(1/u)}\,du", "integral(sqrt(log(1/u)), u, 0, 1)"),
    (r"\int_1^{+\infty} \frac{dx}{x^2}", "integral(1/x**2, x, 1, inf)"),
    (r"\int_{-\infty}^t d u^2 \mathrm{d}u + 1", "integral(d*u**2, u, -inf, t) + 1"),
    (r"\int_0^1 d\, b \, \mathrm{d}i_{1}", "integral(d*b, i_1, 0, 1)"),
    (r"\mathbf{1}\left\{x > 0\right\} \le a\, \operatorname{log1p}(x)", "(1 if x > 0 else 0) <= a*log1p(x)"),
    (r"1 - \Phi(x) \le \Gamma(x) \arcsin x + \log_2 \gamma", "1 - Phi(x) <= gamma(x)*asin(x) + log2(gamma)"),
    (r"\sum_{i=1}^n a_i \sum_{i=1}^n b_i", "sum(a[i] for i in range(1, n + 1))*sum(b[i] for i in range(1, n + 1))"),
    (r"\max_{j=1,\dots,M} a_j / \sum_{i<n} a_i", "max(a[j] for j in range(1, M + 1))/sum(a[i] for i in range(1, n))"),
    (r"\sum_{i<n} a_i \sum_{j<i} a_j", "sum(a[i]*sum(a[j] for j in range(1, i)) for i in range(1, n))"),
    (r"t := \underbrace{a + b}_{\text{bias}} \overset{\text{(i)}}{\le} 1", "t == a + b and a + b <= 1"),
    (r"\int_0^1 \int_0^x xy \,dy\,dx", "integral(integral(x*y, y, 0, x), x, 0, 1)"),
    (r"\mathbb{P}(|X - \mathbb{E} X| \ge t) \le \operatorname{Var}(X)/t^2", "Pr(abs(X - E(X)) >= t) <= Var(X)/t**2"),
    (r"\mathbb E XY - \mathbb{E}X\, \mathbb{E}Y", "E(X*Y) - E(X)*E(Y)"),
    (r"\mathbb{E}[X]^2 \le \E |X|^2 + {\mathbb E}\left[e^{\lambda X}\right]",
     "E(X)**2 <= E(abs(X)**2) + E(exp(lambda*X))"),
    (r"P\{X > 0, Y > 0\} \le E[X \mathbf{1}_{\{Y > 0\}}]", "Pr(X > 0 and Y > 0) <= E(X*(1 if Y > 0 else 0))"),
    (r"|u^\top v| \le \|u\|_2 ||v||", "abs(dot(u, v)) <= norm(u)*norm(v)"),
    (r"\begin{cases} x^2/2 & \text{if } |x| \le 1, \\ |x| & \text{otherwise}. \end{cases}",
     "x**2/2 if abs(x) <= 1 else abs(x)"),
]  # fmt: skip
SYMBOLS = r"""x y 2 d e E ( ) [ ] { } | \| ^ _ + - / , . ! ' = \le \in \frac \sqrt \log \sum \int \max \hat \mathbb{E}
\vee \\ \quad & \infty \{ \} _{i=1} ^n (x) {x} {} \dots \top \mathbf \text{and} \text{if} \Phi"""
REFUSED = [
    (r"\sum_{i=1}^n a_i + b_i", "belong to"),
    (r"\sum_i a_i", "range"),
    (r"\max_{t \le T} t", "runs over"),
    (r"\mathbb{E}(X - \mu)^2", "where the expectation ends"),
    (r"\mathbb{E}[X \mid Y]", "onditioning"),
    (r"\mathbb{E}[X | Y]", "onditioning"),
    (r"\|u\|_1", "Euclidean"),
    (r"u^T v", "transpose"),
    (r"\int_0^1 x", "dx"),
    (r"\begin{cases} 1 & x > 0 \\ 2 & x < 0 \end{cases}", "leave something out"),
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
    (r"r_n^2(\gamma) \le 1", "function or a product"),
    (r"\frac{d}{dx} x^2", "derivative"),
    (r"1e-3", "Euler"),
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


@pytest.mark.parametrize(("latex", "text"), GENERAL)
def test_binders_vectors_and_probability(latex, text):
    assert from_latex(latex) == text


@pytest.mark.parametrize(("latex", "cause"), REFUSED)
def test_what_is_refused(latex, cause):
    with pytest.raises(ValueError, match=cause):
        from_latex(latex)


def test_conditions_after_a_claim_are_assumed():
    reading = read_latex(r"\log(1+x) \le x \qquad \text{for all } x > -1.", [r"x \le 2, \quad y > 0"])
    assert reading == Reading("log(1 + x) <= x", ["x > -1", "x <= 2 and y > 0"], {})


def test_an_assumption_can_show_that_a_letter_is_no_function():
    assert read_latex(r"h(t/2) \le 1", ["h > 0"]).claim == "h*(t/2) <= 1"


def test_sorts_are_read_from_the_notation_and_never_guessed():
    reading = read_latex(r"\Big\|\sum_{i=1}^n \mathbf{u}_i\Big\| \le c \sup_{v \in K} \|v\|")
    assert {name: reading.given[name] for name in "nuK"} == {"n": "integer", "u": "vector[]", "K": "set"}
    with pytest.raises(ValueError, match="which of c, u is a vector"):
        read_latex(r"\|cu\| \ge 0")
    assert read_latex(r"\|cu\| \ge 0", given={"u": "vector"}).given == {"u": "vector"}
    assert from_latex(r"f(x)^2 \ge 0", given={"f": "real -> real"}) == "f(x)**2 >= 0"


def test_the_command_prints_back_what_it_read(capsys):
    assert main(["prove", "--latex", r"\frac{2ab}{a+b} \le \sqrt{ab}.", "--assume", "a, b > 0", "--timeout", "60"]) == 0
    assert "read as: 2*a*b/(a + b) <= sqrt(a*b)\n  assuming: a > 0 and b > 0\nproved" in capsys.readouterr().out
    assert main(["best", "--latex", r"2x \le \kappa + x^2", "--constant", r"\kappa", "--timeout", "600"]) == 0
    assert main(["prove", "--latex", r"1/2n \le 1"]) == 2


@given(st.lists(st.sampled_from(SYMBOLS.split()), min_size=1, max_size=9))
@settings(max_examples=400)
def test_any_text_is_read_or_refused(pieces):
    try:
        text = from_latex(" ".join(pieces))
    except FormulaError as error:
        assert str(error)
    else:
        assert "\\" not in text
