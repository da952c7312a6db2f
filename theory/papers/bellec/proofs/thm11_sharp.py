"""The steps behind our sharper form of Theorem 11. They are model-derived."""

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold, units
from theory.ledger.steps import Step
from theory.papers.bellec.densities import paper
from theory.papers.bellec.proofs import eq12, functions, grid_maxima, lattice, prop10_sharp, rademacher, thm11, thm13
from theory.papers.bellec.proofs.grid_maxima import GRID
from theory.papers.bellec.proofs.hulls import each_norm
from theory.papers.bellec.proofs.lattice import entropy
from theory.papers.bellec.proofs.thm11 import HULL
from theory.papers.bellec.statements import theorem_11
from theory.papers.bellec.statements.theorem_11 import FITTED, PEAK, SHARP_TAIL
from theory.papers.bellec.statements.theorem_13 import EXCESS, MODEL, SPACE
from theory.papers.textbook import concentration, finite_sets, hulls, maurey, multisets, pivoting, samples


def mixed(weights: str) -> str:
    return f"mixture({weights}, mu, M)"


def offset(u: str) -> str:
    return f"2*drift(value, {u} - p_star, p_0, Z, n) - norm({u} - p_star)**2"


def affine(u: str) -> str:
    """The offset, without the squared norm of u."""
    return f"2*drift(value, {u} - p_star, p_0, Z, n) + 2*dot({u}, p_star) - norm(p_star)**2"


def on_the_grid(variable: str) -> str:
    return f"any({variable} <= {offset(mixed('nu'))} for nu in {GRID})"


AFFINE = f"[{affine(mixed('y'))} for y in families(reals)]"

convexity = paper.claim(
    "thm11.sharp.rounding",
    place="sharper results",
    says="Apart from -Q(θ), the offset is affine in the weights, so rounding costs only its variance.",
    assume=[SPACE, "n >= 1"],
    integers=["M", "n"],
    claim=f"convex_function({AFFINE}, M)",
    uses=[
        Have(
            f"{affine(mixed('z'))} <= (1 - t)*({affine(mixed('x'))}) + t*({affine(mixed('y'))})",
            fix={**dict.fromkeys("xyz", "real[]"), "t": "real"},
            assume=["0 <= t <= 1", grid_maxima.MIXED],
            by=[
                Let(u=mixed("x"), v=mixed("y"), w=mixed("z")),
                grid_maxima.segment,
                functions.drift_linear.at(w="w - p_star", u="u - p_star", v="v - p_star", s="1 - t"),
                Have("dot(w, p_star) == (1 - t)*dot(u, p_star) + t*dot(v, p_star)", using=["w == (1 - t)*u + t*v"]),
            ],
        ),
        Have(f"defined({AFFINE})", by=[Unfold("drift", "sample_mean")]),
        Unfold("convex_function"),
    ],
)


def _rounded(error: str, found: str, lemma: Step) -> dict[str, object]:
    """The fields of the claim that the offset at p̂ is within `error` of one on the grid. `lemma` gives `found`."""
    return {
        "place": "sharper results",
        "assume": [SPACE, f"p_hat in {HULL}", "largest_norm(mu, M) <= S", "n >= 1", "m >= 1"],
        "integers": ["M", "n", "m"],
        "claim": on_the_grid(f"{offset('p_hat')} - {error}"),
        "uses": [
            each_norm,
            convexity,
            hulls.weights("theta", "p_hat"),
            lemma,
            Obtain(f"any({found} for point in {GRID})"),
            Let(u=mixed("theta"), v=mixed("point")),
            Have(
                "drift(value, p_hat - p_star, p_0, Z, n) == drift(value, u - p_star, p_0, Z, n)",
                using=["p_hat == u", "n >= 1"],
            ),
            Have("norm(p_hat - p_star)**2 == norm(u)**2 - 2*dot(u, p_star) + norm(p_star)**2", using=["p_hat == u"]),
            Have(f"{offset('p_hat')} - {error} <= {offset('v')}"),
            Have(on_the_grid(f"{offset('p_hat')} - {error}"), at=["point"]),
        ],
    }


def _value(weights: str, factor: str = "") -> str:
    return f"{affine(mixed(weights))} - {factor}{grid_maxima.form(weights)}"


by_sampling = paper.claim(
    "thm11.sharp.sampling",
    says="Maurey's sampling has variance at most S²/m.",
    **_rounded(
        "S**2/m",
        f"{_value('theta', '1*')} - 1*S**2/m <= {_value('point', '1*')}",
        maurey.greedy.at(F=AFFINE, eta=1, R="S"),
    ),
)

by_pivoting = paper.claim(
    "thm11.sharp.pivoting",
    says="On a fine grid, rounding each weight to a neighbour has less variance: S²M/(2m²).",
    **_rounded(
        "S**2*M/(2*m**2)",
        f"{_value('theta')} - S**2*M/(2*m**2) <= {_value('point')}",
        pivoting.rounding.at(F=AFFINE, R="S"),
    ),
)

SLOPE = ["b > 0", "u > 0", "exp(u) <= 1 + 2*u"]

parabola = paper.claim(
    "thm11.sharp.curve",
    place="sharper results",
    says="Bennett's parabola above the exponential, up to 2b, at the slope u/(2b).",
    assume=[*SLOPE, "y <= 2*b"],
    example={"u": 1},
    claim="exp(u/(2*b)*y) <= 1 + u/(2*b)*y + u/(4*b**2)*y**2",
    uses=[
        Let(w="u/(2*b)*y"),
        Have("w <= u"),
        concentration.bennett_curve.at(u="w", c="u"),
        Have("(exp(u) - 1 - u)*w**2/u**2 <= u*w**2/u**2", using=SLOPE),
        Have("u*w**2/u**2 == u/(4*b**2)*y**2", using=["b > 0", "u > 0"]),
    ],
)

BOUNDS = [*MODEL, "sup_norm(value, p_0) <= b", f"class_peak(value, {HULL}) <= b", f"p_star in {HULL}", *SLOPE, "n >= 1"]

bennett = paper.claim(
    "thm11.sharp.moments",
    place="sharper results",
    says="At each function of the hull, the square in the offset pays for its exponential moment.",
    given={"q": "vector"},
    assume=[*BOUNDS, f"q in {HULL}"],
    integers=["M", "n"],
    claim=f"E(exp(n*u/(4*b)*({offset('q')}))) <= 1",
    uses=[
        Let(lam="u/(2*b)", k="u/(4*b**2)", W="value(q - p_star, Z_0)", size="norm(q - p_star)**2"),
        Let(mean="dot(q - p_star, p_0)", c="lam*mean + k*(b*size)", S="sum(value(q - p_star, Z[i]) for i in range(n))"),
        rademacher.sample,
        Have(
            "all(value(q - p_star, z) <= 2*b for z in vectors)",
            by=[
                functions.value_map,
                functions.of_two.at(ell=functions.AT_POINT, w="q - p_star", u="q", v="p_star", s=1, t=-1),
                *(functions.member_peak.at(T=HULL, u=each) for each in ("q", "p_star")),
            ],
        ),
        parabola.at(y="W"),
        functions.first_moment.at(u="q - p_star"),
        functions.second_moment.at(u="q - p_star", p="b"),
        Have("abs(exp(lam*W)) <= 1 + lam*W + k*W**2", using=["exp(lam*W) <= 1 + lam*W + k*W**2", "b > 0"]),
        Have("integrable(exp(lam*W))"),
        Pointwise("E(exp(lam*W)) <= 1 + lam*E(W) + k*E(W**2)"),
        Have("lam*E(W) + k*E(W**2) <= c", using=["E(W) == mean", "E(W**2) <= b*size", "b > 0", "u > 0"]),
        Have("1 + c <= exp(c)", using=["b > 0"]),
        samples.generating.at(P="Z_0", f="[value(q - p_star, z) for z in vectors]", s="lam"),
        Have("drift(value, q - p_star, p_0, Z, n) == S/n - mean", by=[Unfold("drift", "sample_mean")]),
        Let(Y=f"n*u/(4*b)*({offset('q')})", shrink="exp(-(n*c))"),
        Have("Y == -(n*c) + lam*S", using=["drift(value, q - p_star, p_0, Z, n) == S/n - mean", "b > 0", "n >= 1"]),
        Have("exp(Y) == shrink*exp(lam*S)", using=["Y == -(n*c) + lam*S"]),
        Have("integrable(exp(Y))", using=["exp(Y) == shrink*exp(lam*S)"]),
        Pointwise("E(exp(Y)) == shrink*E(exp(lam*S))"),
        Have("shrink*E(exp(lam*S)) <= 1", using=["E(exp(lam*S)) <= exp(n*c)"]),
    ],
)

union_bound = paper.claim(
    "thm11.sharp.union",
    place="sharper results",
    says="The largest offset on a grid of N points is at most (4/u)·b(log N + x)/n, for any u with exp(u) ≤ 1 + 2u.",
    given={"Y": "random"},
    assume=[*BOUNDS, "M >= 1", "m >= 1", on_the_grid("Y")],
    integers=["M", "n", "m"],
    claim="Y <= 4/u*b*(log(grid_size(M, m)) + x)/n",
    failure="exp(-x)",
    uses=[
        grid_maxima.finite,
        Let(k="n*u/(4*b)", N="grid_size(M, m)"),
        Have("k > 0"),
        Have(
            f"all(E(exp(k*({offset(mixed('y'))}))) <= 1 for y in {GRID})",
            by=[
                multisets.grid_inside.at(theta="y"),
                Have(f"{mixed('y')} in {HULL}", by=[Unfold("hull")], at=["y"]),
                bennett.at(q=mixed("y")),
            ],
        ),
        Have(
            f"any(k*Y <= k*({offset(mixed('y'))}) for y in {GRID})",
            by=[
                Obtain(on_the_grid("Y")),
                Have(f"k*Y <= k*({offset(mixed('nu'))})", using=[f"Y <= {offset(mixed('nu'))}", "k > 0"]),
            ],
            at=["nu"],
        ),
        Have(f"defined([{offset(mixed('y'))} for y in families(reals)])", by=[Unfold("drift", "sample_mean")]),
        finite_sets.tail.at(S=GRID, X=f"[k*({offset(mixed('y'))}) for y in families(reals)]", Y="k*Y", c=1, t="x"),
        Have("Y <= 4/u*b*(log(N) + x)/n", using=["k*Y <= log(N*1) + x", "N >= 1", "b > 0", "u > 0", "n >= 1"]),
    ],
)

on_grid = paper.claim(
    "thm11.sharp.grid",
    place="sharper results",
    says="For every m, the excess risk is at most the rounding error v plus the price of the grid.",
    assume=[*FITTED, f"{PEAK} <= b", "m >= 1", on_the_grid(f"{offset('p_hat')} - v")],
    integers=["M", "n", "m"],
    constants=SHARP_TAIL,
    too_tight={"tail": "3.18"},
    claim=f"{EXCESS} <= v + tail*b*(log(grid_size(M, m)) + x)/n",
    failure="exp(-x)",
    uses=[thm11.dictionary, thm13.offset.at(T=HULL), union_bound.at(u="4/tail", Y=f"{offset('p_hat')} - v")],
)

entropy_rises = paper.claim(
    "thm11.sharp.lattice",
    place="sharper results",
    says="The bound m·G(M/m) on the logarithm of the grid's size is positive, and rises with m.",
    assume=["M > 0", "0 < j <= m"],
    claim=f"0 <= j*{entropy('M/j')} <= m*{entropy('M/m')}",
)

grid_entropy = paper.claim(
    "thm11.sharp.entropy",
    place="sharper results",
    says="For any real m ≥ j, the grid of order j has at most exp(m·G(M/m)) points.",
    assume=["M >= 1", "0 <= j <= m", "m > 0"],
    integers=["M", "j"],
    let={"G": entropy("M/m"), "N": "binomial(M + j - 1, j)"},
    claim="N >= 1 and log(N) <= m*G",
    uses=[
        Have("N >= 1"),
        Cases(
            "j >= 1",
            then=[prop10_sharp.stirling.at(m="j"), entropy_rises, Have("log(N) <= log(2*N)", using=["N >= 1"])],
            otherwise=[Have("j == 0"), Have("N == 1", using=["j == 0", "M >= 1"]), entropy_rises.at(j="m")],
        ),
    ],
)

IN_HULL = Have(f"p_hat in {HULL}", by=[Unfold("is_estimate")])

theorem_11.sharp.derive(
    [
        IN_HULL,
        Have("L >= 0"),
        Let(m="3*M", G=entropy("M/m"), log_N="log(grid_size(M, m))", rate="max(by_dimension, by_width)"),
        Have("G <= 0.7498", using=["M >= 1"]),
        Have("log_N <= 3*0.7498*M", by=[grid_entropy.at(j="m"), eq12.count]),
        Have("R**2*n <= 7.39*M**2*b", using=["R*sqrt(n) <= e*M*sqrt(b)", "R > 0", "n >= 1", "b > 0"]),
        Let(v="(2*R)**2*M/(2*m**2)"),
        Have("v <= 2/9*7.39*by_dimension", using=["R**2*n <= 7.39*M**2*b", "M >= 1", "n >= 1"]),
        by_pivoting.at(S="2*R"),
        on_grid,
        Have(f"{EXCESS} <= c*by_dimension + tail*b*x/n"),
    ],
    too_tight={"c": "8.8", "tail": "3.18"},
    spare=["x > 0"],
)

one_more = paper.claim(
    "thm11.fast.step",
    place="sharper results",
    says="One more vertex multiplies the size of the grid by at most M.",
    assume=["M >= 1", "j >= 0"],
    integers=["M", "j"],
    claim="1 <= grid_size(M, j + 1) <= M*binomial(M + j - 1, j)",
    uses=[eq12.count.at(m="j + 1"), Have("1 <= binomial(M + (j + 1) - 1, j + 1) <= M*binomial(M + j - 1, j)")],
)

theorem_11.fast.derive(
    [
        thm11.dictionary,
        IN_HULL,
        # The balance is that of Theorem 6, for this noise level.
        Let(sigma="sqrt(tail*b/(2*n))", m="2*R/(1.3*sigma*sqrt(L))", j="floor(m)", G=entropy("M/m")),
        Let(log_N="log(grid_size(M, j + 1))", log_M="log(M)"),
        Have("L >= 1"),
        Have("sigma > 0 and 2*sigma**2 == tail*b/n"),
        Have(f"log(e*(M*sigma/(2*R))) <= {theorem_11.LOGARITHM}", using=["M >= 1", "R > 0", "n >= 1", "b > 0"]),
        lattice.tuning.at(R="2*R"),
        Have("0 <= j <= m <= j + 1", using=["m > 0"]),
        one_more,
        Have(
            "log_N <= log_M + m*G",
            by=[
                grid_entropy,
                Have(
                    "log_N <= log(M) + log(binomial(M + j - 1, j))",
                    using=["1 <= grid_size(M, j + 1) <= M*binomial(M + j - 1, j)", "M >= 1"],
                ),
            ],
        ),
        Let(v="(2*R)**2/(j + 1)"),
        Have("v <= (2*R)**2/m", using=["0 < m <= j + 1"]),
        by_sampling.at(S="2*R", m="j + 1"),
        Have(
            f"{lattice.tuning.constants['coefficient']}*sigma*(2*R)*sqrt(L) <= c*by_width",
            using=["L >= 1", "R > 0", "n >= 1", "b > 0"],
        ),
        Have("tail*b*log_N/n <= tail*b*log_M/n + 2*sigma**2*m*G"),
        on_grid.at(m="j + 1"),
    ],
    too_tight={"c": "9.4", "tail": "3.18"},
    spare=["x > 0"],
)
fast_units = units(theorem_11.fast, {"b": 2, "R": 1}, 2)
