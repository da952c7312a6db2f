"""The Wills functional, and the bounds on it and on the Gaussian width that Santaló and Šidák give for M points."""

from theory import Cases, Have, Let, Pointwise, Unfold
from theory.papers.textbook import concentration, gaussian, independence, normal, sums, suprema, vectors
from theory.papers.textbook.gaussian import STANDARD
from theory.papers.textbook.letters import cite, define, lemma
from theory.papers.textbook.suprema import BOUNDED


def weight(c: str, y: str) -> str:
    return f"exp(offset_sup(K, {c}, sigma*{y})/(2*sigma**2))"


define(
    "log_wills(K, sigma, g)",
    f"log(E({weight('0', 'g')}))",
    "the logarithm of the Wills functional of K/σ",
    r"\log \mathcal{W}(#1/#2)",
)

santalo = cite(
    "santalo",
    "The functional Santaló inequality, for the standard normal law: Maurey's symmetric property (τ).",
    reference="Artstein, Klartag and Milman, The Santaló point of a function, and a functional form of the Santaló "
    "inequality (2004); Lehec, The symmetric property (τ) for the Gaussian measure (2008)",
    assume=[
        STANDARD,
        "all(F(z) >= 0 and G(z) >= 0 and F(-z) == F(z) for z in vectors)",
        "all(F(z)*G(y) <= exp(norm(y - z)**2/2) for z in vectors for y in vectors)",
        "E(F(g)) > 0",
    ],
    claim="E(F(g))*E(G(g)) <= 1",
)

sidak = cite(
    "sidak",
    "Šidák's lemma: symmetric slabs are positively correlated.",
    reference="Šidák, Rectangular confidence regions for the means of multivariate normal distributions (1967)",
    given={"t": "real[]"},
    assume=[STANDARD],
    claim="Pr(all(abs(dot(g, mu[j])) <= t[j] for j in range(M))) "
    ">= product(Pr(abs(dot(g, mu[j])) <= t[j]) for j in range(M))",
)

SYMMETRIC = "all(-z in A for z in A)"

blow_up = lemma(
    "santalo.set",
    "What grows no faster than exp(distance²/2) away from a symmetric set has a mean of at most 1/Pr(set).",
    assume=[
        STANDARD,
        SYMMETRIC,
        "0 < p <= Pr(g in A)",
        "all(G(y) <= norm(y - z)**2/2 for z in A for y in vectors)",
    ],
    claim="E(exp(G(g))) <= 1/p",
    uses=[
        Let(F="[(1 if z in A else 0) for z in vectors]"),
        Have(
            "all(F(z) >= 0 and exp(G(z)) >= 0 and F(-z) == F(z) for z in vectors)",
            by=[
                Have("implies(z in A, -z in A)"),
                Have(
                    "implies(-z in A, z in A)",
                    by=[Have("-(-z) in A", at=["-z"]), suprema.same_member.at(K="A", u="-(-z)", v="z")],
                ),
                Cases("z in A", then=[Have("-z in A")], otherwise=[Cases("-z in A", then=[Have("z in A")])]),
            ],
        ),
        Have(
            "all(F(z)*exp(G(y)) <= exp(norm(y - z)**2/2) for z in vectors for y in vectors)",
            by=[
                Cases(
                    "z in A",
                    then=[
                        Have("G(y) <= norm(y - z)**2/2"),
                        Have("exp(G(y)) <= exp(norm(y - z)**2/2)"),
                        Have("F(z) == 1"),
                    ],
                    otherwise=[Have("F(z) == 0"), Have("exp(norm(y - z)**2/2) > 0", using=[])],
                )
            ],
        ),
        Have("E(F(g)) == Pr(g in A)"),
        santalo.at(G="[exp(G(y)) for y in vectors]"),
        Let(x="E(F(g))", m="E(exp(G(g)))"),
        Have("m <= 1/p", using=["x*m <= 1", "0 < p <= x"]),
    ],
)

transport = lemma(
    "transport",
    "Talagrand's transport inequality for a symmetric set: the mean squared distance to it is at most -2 log Pr(set).",
    assume=[
        STANDARD,
        SYMMETRIC,
        "0 < p <= Pr(g in A)",
        "all(H(y)**2 <= norm(y - z)**2 for z in A for y in vectors)",
    ],
    claim="E(H(g)**2) <= -2*log(p) and E(H(g)) <= sqrt(-2*log(p))",
    uses=[
        blow_up.at(G="[(1/2)*H(y)**2 for y in vectors]"),
        Have("abs(H(g)**2) <= 2*exp((1/2)*H(g)**2)", using=[]),
        Have("integrable(H(g)**2)"),
        concentration.tangent.at(X="H(g)**2", r="1/2"),
        Let(x="E(H(g)**2)", m="E(exp((1/2)*H(g)**2))"),
        Have("x <= -2*log(p)", using=["exp((1/2)*x) <= m", "m <= 1/p", "p > 0"]),
        Have("E(H(g))**2 <= x"),
        Have("E(H(g)) <= sqrt(-2*log(p))", using=["E(H(g))**2 <= x", "x <= -2*log(p)", "p > 0"]),
    ],
)

one_slab = lemma(
    "gaussian.slab",
    "The chance of leaving one slab.",
    assume=[STANDARD, "norm(u) <= S", "S > 0", "tau > 0"],
    claim="Pr(abs(dot(g, u)) > tau*S) <= erfc(tau/sqrt(2))",
    uses=[
        Cases(
            "norm(u) > 0",
            then=[
                Let(r="norm(u)", t="tau*S"),
                gaussian.along,
                gaussian.along.at(u="-u"),
                Have("normal(dot(g, -u), 0, r**2)"),
                normal.law.at(X="dot(g, u)", m=0, v="r**2", s="t"),
                normal.law.at(X="dot(g, -u)", m=0, v="r**2", s="t"),
                Let(k="(t - 0)/sqrt(r**2)"),
                Have("k >= tau", using=["0 < r <= S", "tau > 0"]),
                Have("2*(1 - Phi(k)) <= erfc(tau/sqrt(2))", using=["k >= tau"]),
                Have("Pr(abs(dot(g, u)) > t) <= Pr(dot(g, u) > t) + Pr(dot(g, -u) > t)", using=[]),
            ],
            otherwise=[
                vectors.cauchy_schwarz.at(u="g", v="u"),
                Have("abs(dot(g, u)) <= tau*S"),
                Have("Pr(abs(dot(g, u)) > tau*S) == 0"),
                Have("erfc(tau/sqrt(2)) >= 0", using=[]),
            ],
        )
    ],
)

POINTS = ["M >= 0", "all(norm(mu[j]) <= S for j in range(M))", "S > 0", "tau > 0"]
LOG_SLAB = "log(1 - erfc(tau/sqrt(2)))"
SLABS = {"A": "{z for z in vectors if all(abs(dot(z, mu[j])) <= tau*S for j in range(M))}"}

many_slabs = lemma(
    "gaussian.slabs",
    "The chance of staying in M slabs.",
    assume=[STANDARD, *POINTS],
    let=SLABS,
    claim=f"Pr(g in A) >= exp(M*{LOG_SLAB})",
    uses=[
        Have("1 - erfc(tau/sqrt(2)) > 0", using=["tau > 0"]),
        Let(k=LOG_SLAB),
        Have("exp(k) == 1 - erfc(tau/sqrt(2))", using=["tau > 0"]),
        Have(
            "all(0 <= exp(k) <= Pr(abs(dot(g, mu[j])) <= tau*S) for j in range(M))",
            by=[
                one_slab.at(u="mu[j]"),
                Have("Pr(abs(dot(g, mu[j])) <= tau*S) == 1 - Pr(abs(dot(g, mu[j])) > tau*S)", using=[]),
            ],
        ),
        sums.product_monotone.at(
            a=0, b="M", f="[exp(k) for j in integers]", g="[Pr(abs(dot(g, mu[j])) <= tau*S) for j in integers]"
        ),
        sums.product_exp.at(a=0, b="M", f="[k for j in integers]"),
        Have("sum(k for j in range(M)) == M*k", using=["M >= 0"]),
        sidak.at(t="[tau*S for j in integers]"),
    ],
)

HULL = ["in_absolute_hull(K, mu, M)", *POINTS]
INSIDE = Have("dot(z, v) <= tau*S", by=[Have("tau*S > 0"), Unfold("in_absolute_hull")], at=["z", "tau*S", "v"])

bound = lemma(
    "wills.bound",
    "A bound on the Wills functional of any part of the hull of 2M points ±μ_j.",
    assume=[STANDARD, "u in K", *HULL, "sigma > 0"],
    claim=f"log_wills(K, sigma, g) <= tau*S/sigma - M*{LOG_SLAB}",
    uses=[
        many_slabs,
        Let(**SLABS, k=f"M*{LOG_SLAB}"),
        Have(
            "all(offset_sup(K, 0, sigma*y) <= norm(sigma*y)**2 for y in vectors)",
            by=[suprema.offset_member.at(c="0", y="sigma*y")],
        ),
        Let(G="[offset_sup(K, 0, sigma*y)/(2*sigma**2) - tau*S/sigma for y in vectors]"),
        Have(
            "all(G(y) <= norm(y - z)**2/2 for z in A for y in vectors)",
            by=[
                Let(B="2*sigma*(tau*S) + sigma**2*norm(y - z)**2"),
                Have("all(dot(z, v) <= tau*S + dot(z, 0) for v in K)", by=[INSIDE]),
                suprema.offset_near.at(c="0", B="tau*S"),
                Have("G(y) <= norm(y - z)**2/2", using=["offset_sup(K, 0, sigma*y) <= B", "sigma > 0"]),
            ],
        ),
        blow_up.at(p="exp(k)"),
        Have(f"{weight('0', 'g')} == exp(tau*S/sigma)*exp(G(g))"),
        Have(f"E({weight('0', 'g')}) == exp(tau*S/sigma)*E(exp(G(g)))"),
        Let(W=f"E({weight('0', 'g')})", m="E(exp(G(g)))"),
        Have("W > 0"),
        Have(
            "log(W) <= tau*S/sigma - k",
            using=["W > 0", "W == exp(tau*S/sigma)*m", "m <= 1/exp(k)", "sigma > 0", "tau > 0"],
        ),
        Unfold("log_wills"),
    ],
)

slabs = lemma(
    "width.slabs",
    "A bound on the Gaussian width of any part of that hull within the distance s of 0.",
    assume=[STANDARD, *BOUNDED, "s > 0", *HULL],
    claim=f"gaussian_width(K, g) <= tau*S + s*sqrt(-2*M*{LOG_SLAB})",
    uses=[
        many_slabs,
        gaussian.width_defined,
        Let(**SLABS, k=f"M*{LOG_SLAB}"),
        Have("all(support_function(K, y) <= s*norm(y) for y in vectors)", by=[suprema.support_member]),
        Let(H="[max(support_function(K, y) - tau*S, 0)/s for y in vectors]"),
        Have(
            "all(H(y)**2 <= norm(y - z)**2 for z in A for y in vectors)",
            by=[
                Have("all(dot(z, v) <= tau*S for v in K)", by=[INSIDE]),
                suprema.support_bound.at(y="z", B="tau*S"),
                suprema.support_lipschitz,
                Let(x="support_function(K, y)", r="norm(y - z)"),
                Have("H(y)**2 <= r**2", using=["x <= tau*S + s*r", "s > 0", "r >= 0"]),
            ],
        ),
        transport.at(p="exp(k)"),
        Pointwise("E(support_function(K, g)) <= tau*S + s*E(H(g))"),
        Have(f"-2*log(exp(k)) == -2*M*{LOG_SLAB}", using=["tau > 0"]),
        Have(f"E(H(g)) <= sqrt(-2*M*{LOG_SLAB})"),
    ],
)

moment_finite = lemma(
    "wills.finite",
    "The offset of a bounded set has every exponential moment.",
    assume=[STANDARD, *BOUNDED, "sigma > 0", "r >= 0"],
    claim="integrable(exp(r*offset_sup(K, c, sigma*g)))",
    uses=[
        Let(B="2*sigma*(s + norm(c))*norm(g)"),
        Have(
            "all(2*dot(sigma*g, v - c) - norm(v - c)**2 <= B for v in K)",
            by=[
                suprema.support_member.at(u="v", y="g"),
                vectors.cauchy_schwarz.at(u="g", v="c"),
                Have("dot(g, v - c) <= (s + norm(c))*norm(g)"),
                Have("2*dot(sigma*g, v - c) <= B", using=["dot(g, v - c) <= (s + norm(c))*norm(g)", "sigma > 0"]),
            ],
        ),
        suprema.offset_bound.at(y="sigma*g"),
        Let(k="2*r*sigma*(s + norm(c))", Z="offset_sup(K, c, sigma*g)"),
        gaussian.norm_integrable.at(r="k"),
        Have("r*Z <= k*norm(g)", using=["Z <= B", "r >= 0"]),
        Have("abs(exp(r*Z)) <= exp(k*norm(g))", using=["r*Z <= k*norm(g)"]),
    ],
)

shift = lemma(
    "wills.shift",
    "No shift changes the Wills functional.",
    assume=[STANDARD, *BOUNDED, "sigma > 0"],
    claim=f"E({weight('c', 'g')}) == exp(log_wills(K, sigma, g))",
    uses=[
        Let(r="1/(2*sigma**2)", w="(1/sigma)*c"),
        Have(
            "all(offset_sup(K, 0, sigma*y) <= norm(sigma*y)**2 for y in vectors)",
            by=[suprema.offset_member.at(c="0", y="sigma*y")],
        ),
        Have(
            "all(offset_sup(K, c, sigma*y) <= norm(sigma*y)**2 for y in vectors)",
            by=[suprema.offset_member.at(y="sigma*y")],
        ),
        Let(F=f"[{weight('0', 'y')}*exp(norm(w)**2/2 - dot(y, w)) for y in vectors]"),
        Have("c + sigma*g == sigma*(g + w)", using=["sigma > 0"]),
        suprema.offset_moved.at(y="sigma*g", w="0", z="sigma*(g + w)"),
        suprema.offset_moved.at(c="0", y="sigma*(g + w)", w="c", z="sigma*g"),
        Let(Z="offset_sup(K, c, sigma*g)", Y="offset_sup(K, 0, sigma*(g + w))", x="norm(w)**2/2 - dot(g + w, w)"),
        Have("norm(sigma*g)**2 - norm(sigma*(g + w))**2 == 2*sigma**2*x", using=["sigma > 0"]),
        Have("Z == Y + 2*sigma**2*x"),
        Have(f"F(g + w) == {weight('c', 'g')}", using=["Z == Y + 2*sigma**2*x", "sigma > 0"]),
        moment_finite,
        Have("F(g + w) == exp(r*Z)", using=[f"F(g + w) == {weight('c', 'g')}", "sigma > 0"]),
        Have("integrable(F(g + w))", using=["F(g + w) == exp(r*Z)", "integrable(exp(r*Z))"]),
        gaussian.cameron_martin.at(h="g", c="w"),
        Let(V="F(g)*exp(dot(g, w) - norm(w)**2/2)"),
        Have(f"{weight('0', 'g')} == V", using=["sigma > 0"]),
        Pointwise(f"E({weight('0', 'g')}) == E(V)"),
        Pointwise(f"E({weight('c', 'g')}) == E(F(g + w))"),
        Let(W=f"E({weight('0', 'g')})"),
        Have("W > 0", using=[]),
        Have("exp(log(W)) == W", using=["W > 0"]),
        Unfold("log_wills"),
    ],
)

markov = lemma(
    "wills.markov",
    "The Wills functional bounds the offset around any centre.",
    assume=[STANDARD, *BOUNDED, "sigma > 0"],
    claim="offset_sup(K, c, sigma*g) <= 2*sigma**2*(log_wills(K, sigma, g) + x)",
    failure="exp(-x)",
    uses=[
        shift,
        Let(Z="offset_sup(K, c, sigma*g)", L="log_wills(K, sigma, g)", X="Z/(2*sigma**2)"),
        Have("E(exp(1*X)) <= exp(L)"),
        independence.chernoff.at(s=1, c="L", t="L + x"),
        Have("Pr(Z > 2*sigma**2*(L + x)) <= Pr(X >= L + x)", using=["sigma > 0"]),
        Have("exp(L - 1*(L + x)) == exp(-x)", using=[]),
    ],
)
