"""The standard normal law is log-concave: Prékopa-Leindler, Anderson's inequality, and isoperimetry."""

from theory import Cases, Have, Let
from theory.papers.textbook import gaussian, suprema, wills
from theory.papers.textbook.gaussian import STANDARD
from theory.papers.textbook.letters import cite, lemma

prekopa_leindler = cite(
    "prekopa_leindler",
    "The Prékopa-Leindler inequality, written for the standard normal law.",
    reference="Gardner, The Brunn-Minkowski inequality (2002), Section 7; in this form, Cordero-Erausquin, McCann and "
    "Schmuckenschläger, Prékopa-Leindler type inequalities on Riemannian manifolds (2006)",
    assume=[
        STANDARD,
        "0 < t < 1",
        "all(F(y) >= 0 and G(y) >= 0 for y in vectors)",
        "all(H((1 - t)*y + t*z) >= exp(-t*(1 - t)*norm(y - z)**2/2)*F(y)**(1 - t)*G(z)**t "
        "for y in vectors for z in vectors)",
        "integrable(F(g)) and integrable(G(g)) and integrable(H(g))",
    ],
    claim="E(H(g)) >= E(F(g))**(1 - t)*E(G(g))**t",
)

isoperimetry = cite(
    "gaussian.isoperimetry",
    "The Gaussian isoperimetric inequality: no set's neighbourhoods grow more slowly than those of a half-space.",
    reference="Borell (1975); Sudakov and Tsirelson (1974); Ledoux, The Concentration of Measure Phenomenon (2001), "
    "Section 2.1",
    assume=[STANDARD, "Pr(g in A) >= Phi(a)", "r >= 0", "all(y in C for z in A for y in vectors if norm(y - z) <= r)"],
    claim="Pr(g in C) >= Phi(a + r)",
)

mean_of_roots = lemma(
    "prekopa_leindler.roots",
    "The hypothesis of Prékopa and Leindler at the midpoint, without its roots.",
    assume=["x >= 0", "s >= 0", "m >= 0", "x*s <= exp(D/4)*m**2"],
    claim="m >= exp(-(1/2)*(1 - 1/2)*D/2)*x**(1 - 1/2)*s**(1/2)",
    uses=[
        Let(p="sqrt(x*s)", q="exp(D/8)"),
        Have("q > 0 and q**2 == exp(D/4)", using=[]),
        Have("p <= q*m", using=["x*s <= q**2*m**2", "q > 0", "m >= 0", "x*s >= 0"]),
        Have("exp(-(1/2)*(1 - 1/2)*D/2)*x**(1 - 1/2)*s**(1/2) == p/q", using=["x >= 0", "s >= 0"]),
    ],
)

symmetrised = lemma(
    "prekopa_leindler.reflected",
    "That inequality for a function and its reflection, which have the same mean.",
    assume=[
        STANDARD,
        "all(F(y) >= 0 and H(y) >= 0 for y in vectors)",
        "all(F(y)*F(z) <= exp(norm(y + z)**2/4)*H((1/2)*(y - z))**2 for y in vectors for z in vectors)",
        "integrable(F(g)) and integrable(H(g))",
    ],
    claim="E(F(g)) <= E(H(g))",
    uses=[
        gaussian.opposite,
        gaussian.same_law.at(h="-g"),
        Have(
            "all(H((1 - 1/2)*y + (1/2)*z) >= exp(-(1/2)*(1 - 1/2)*norm(y - z)**2/2)*F(y)**(1 - 1/2)*F(-z)**(1/2) "
            "for y in vectors for z in vectors)",
            by=[
                Let(m="H((1 - 1/2)*y + (1/2)*z)"),
                Have("F(y) >= 0 and F(-z) >= 0 and m >= 0"),
                Have("F(y)*F(-z) <= exp(norm(y + -z)**2/4)*H((1/2)*(y - -z))**2", at=["y", "-z"]),
                Have("(1/2)*(y - -z) == (1 - 1/2)*y + (1/2)*z and norm(y + -z)**2 == norm(y - z)**2", using=[]),
                Have("H((1/2)*(y - -z)) == m"),
                mean_of_roots.at(x="F(y)", s="F(-z)", D="norm(y - z)**2"),
            ],
        ),
        prekopa_leindler.at(G="[F(-z) for z in vectors]", t="1/2"),
        Let(x="E(F(g))", s="E(F(-g))"),
        Have("x >= 0"),
        Have("x**(1 - 1/2)*s**(1/2) == x", using=["x >= 0", "s == x"]),
    ],
)

anderson = lemma(
    "anderson",
    "Anderson's inequality: a shift cannot make a symmetric convex set more likely.",
    assume=[STANDARD, "all((1/2)*(u - v) in A for u in A for v in A)"],
    claim="Pr(c + sigma*g in A) <= Pr(sigma*g in A)",
    uses=[
        Let(F="[(1 if c + sigma*y in A else 0) for y in vectors]", H="[(1 if sigma*y in A else 0) for y in vectors]"),
        Have(
            "all(F(y)*F(z) <= exp(norm(y + z)**2/4)*H((1/2)*(y - z))**2 for y in vectors for z in vectors)",
            by=[
                Have("exp(norm(y + z)**2/4) >= 1", using=[]),
                Let(u="c + sigma*y", v="c + sigma*z"),
                Cases(
                    "u in A and v in A",
                    then=[
                        Have("(1/2)*(u - v) in A", at=["u", "v"]),
                        suprema.same_member.at(K="A", u="(1/2)*(u - v)", v="sigma*((1/2)*(y - z))"),
                        Have("F(y)*F(z) == 1 and H((1/2)*(y - z)) == 1"),
                    ],
                    otherwise=[Have("F(y)*F(z) == 0"), Have("H((1/2)*(y - z))**2 >= 0", using=[])],
                ),
            ],
        ),
        symmetrised,
        Have("E(F(g)) == Pr(c + sigma*g in A) and E(H(g)) == Pr(sigma*g in A)", using=[]),
    ],
)

square_moment = lemma(
    "gaussian.square_moment",
    "The squared length of a standard normal vector has its exponential moments below 1/2.",
    assume=[STANDARD, "0 <= r < 1/2"],
    claim="integrable(exp(r*norm(g)**2))",
    uses=[
        Let(k="r/(1 - 2*r)", F="[exp(-k*norm(z)**2) for z in vectors]"),
        Have("k >= 0"),
        Have("0 < F(g) <= 1", using=["k >= 0"]),
        Have("E(F(g)) > 0"),
        Have(
            "all(F(z)*exp(r*norm(y)**2) <= exp(norm(y - z)**2/2) for z in vectors for y in vectors)",
            by=[
                Have("norm((1 - 2*r)*y - z)**2 >= 0"),
                Let(p="norm(y)**2", q="norm(z)**2", x="dot(y, z)", D="norm(y - z)**2"),
                Have("(1 - 2*r)**2*p - 2*(1 - 2*r)*x + q >= 0 and D == p - 2*x + q"),
                Have(
                    "r*p - k*q <= D/2", using=["(1 - 2*r)**2*p - 2*(1 - 2*r)*x + q >= 0", "D == p - 2*x + q", "r < 1/2"]
                ),
                Have("exp(-k*q)*exp(r*p) <= exp(D/2)", using=["r*p - k*q <= D/2", "r < 1/2"]),
            ],
        ),
        wills.santalo.at(G="[exp(r*norm(y)**2) for y in vectors]"),
    ],
)
