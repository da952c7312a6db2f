"""The small cases on which each premise is tried, and every outcome of their samples."""

from dataclasses import replace

import numpy as np

from checks.papers.mendelson.premises import TERMS, classes, processes, variables
from checks.papers.mendelson.premises.classes import Law, Sample, class_of
from checks.papers.mendelson.premises.variables import Variable
from checks.papers.premises import assert_holds, premises, truth, value
from theory.papers.mendelson import paper

PREMISES = premises("mendelson")
UNTESTED = {
    "thm1_11": "its constant and its procedure are unspecified, so no finite case can contradict it",
    "thm1_13": "its constant and its procedure are unspecified",
    "thm4_2": "its constants are unspecified",
    "count.no_segments": "it is about all points of a triangle, and a small case has finitely many",
}
CASES = 12
QUADRATURE_ERROR = 2e-3
# Textbook constants are loose on three points, so only a bound that is wrong by this factor is sure to be caught.
REACH = 20

PROCEDURES = [
    lambda F, D1, D2: classes.erm(D2, classes.midpoints(classes.screened(D1, F, 1, 0.1, 0.0075))),
    lambda F, D1, D2: classes.mid(F.points[0], F.points[-1]),
    lambda F, D1, D2: classes.level(0.9 + D1.y.mean()),
]


def pick(rng, options):
    return options[rng.integers(len(options))]


def functions(rng, n):
    return rng.integers(-4, 5, (n, 3)) / 2


def law(rng, _):
    chances = pick(rng, [(1 / 3, 1 / 3, 1 / 3), (0.9, 0.06, 0.04), (0.5, 0.49, 0.01)])
    return Law(tuple(zip(range(3), (rng.normal(size=3) / np.sqrt(chances) / 2).tolist(), chances, strict=True)))


def variable(rng, _):
    chances = pick(rng, [(1 / 3, 1 / 3, 1 / 3), (0.9, 0.06, 0.04), (0.6, 0.39, 0.01)])
    return Variable(tuple(pick(rng, [(0, 1, -2), (-1, 1, 5), (0.1, -0.5, 3)])), chances)


def star(rng, _):
    return classes.star(class_of(functions(rng, 3)))


def sphere(rng, case):
    """Near neighbours on the sphere of radius 1, where a net has work to do."""
    members = functions(rng, 1) + 0.1 + rng.normal(size=(5, 3)) / 3
    return class_of(members / case["P"].norms(members)[:, None])


def pair(rng, _):
    return class_of([(0, 1, 0.5), functions(rng, 1)[0] + 0.25])


def segment(rng, case):
    return replace(pair(rng, case), shape="segment")


def some_of(name):
    return lambda rng, case: class_of(rng.permutation(case[name].array)[: rng.integers(1, 4)])


def one_of(*names):
    """A member of the first of these classes that the case has."""

    def choose(rng, case):
        owner = next((case[name] for name in names if name in case), None)
        return tuple(functions(rng, 1)[0]) if owner is None else pick(rng, owner.points)

    return choose


def midpoint(rng, case):
    return pick(rng, classes.midpoints(case.get("F", classes.levels(0, 1))).points)


def formula(text):
    return lambda _, case: value(paper.terms.term(text, {}), case, TERMS)


def just_above(radius):
    return formula(f"1.01*max({radius}, {processes.RADII[0]})")


def least_l(rng, case):
    if "Z" in case:
        return variables.norm(case["Z"], case["q"]) / variables.norm(case["Z"], 2)
    P, members = case["P"], case["K"].array[case["K"].array.any(axis=1)]
    return max(P.norms(members, case["q"]) / P.norms(members), default=1)


def subgaussian_l(rng, case):
    return max(1, (2 * case["P"].design.min()) ** -0.5)


# How each variable is drawn unless a premise says otherwise, in an order in which each may use those before it.
# Wherever a hypothesis bounds a variable, it is drawn at that bound.
DRAWS = {
    "P": law,
    "Z": variable,
    "F": lambda rng, _: class_of(functions(rng, 3)),
    "K": lambda rng, _: class_of(functions(rng, 4)),
    "S": [class_of(np.eye(3))],
    "W": lambda rng, _: class_of(functions(rng, 4)),
    "V": some_of("K"),
    "D": lambda rng, _: Sample(rng.integers(0, 3, 7), rng.normal(size=7)),
    "Psi": PROCEDURES,
    **dict.fromkeys(["f", "g", "h"], one_of("K", "F")),
    "w": one_of("W"),
    **dict.fromkeys(["u0", "u", "v"], midpoint),
    "N": [1, 2, 3],
    "ell": [1, 2],
    "q": [2.5, 3, 4],
    "L": least_l,
    "r": [0.25, 0.5, 1, 2],
    "tau": [0.5, 1, 2, 3],
    "T": [0.5, 1, 2.5],
    **{name: [0.125, 0.25, 0.5, 1] for name in ("zeta", "kappa", "rho", "theta", "t", "s", "a", "b", "c")},
    "delta": [0.05, 0.3],
    "k": [1],
    "m": [0, 1, -0.5],
    "p": [0.01, 0.3],
}
STAR = {"K": star}
BLOCKS = {**STAR, "N": [2, 3, 4], "g": [0.1, 0.5]}
COPIES = {"N": [5, 20, 40]}
SUBGAUSSIAN = {"L": subgaussian_l}
RADIUS = {"r": processes.RADII[3:10].tolist()}
SPREAD = {**RADIUS, "F": pair}
DISCS = {"K": lambda rng, case: classes.ball(case["P"], star(rng, case), 1)}
SPIKE = {"P": lambda rng, _: classes.spike(1, pick(rng, [0.001, 0.1, 0.4])), "F": [classes.levels(0, 1)]}
RIVALS = {"t": [0.001, 0.1], "s": [0.5, 1.4], "m": [-0.00353, -0.1, -2]}


def with_independent_noise(rng, case):
    f = case["f"]
    return Law(tuple((x, f[x] + shift, chance / 3) for x in range(3) for shift, chance in ((3, 0.25), (-1, 0.75))))


def worst_chance(rng, case):
    P, F, N, r, rho, b = (case[name] for name in ("P", "F", "N", "r", "rho", "b"))
    centres = [u for u in classes.midpoints(F).points if classes.risk(P, u) <= b]
    return max(processes.deviation_miss(P, F, N, u, r, rho) for u in centres)


SPECIAL = {
    "eq1_3.convex": {"K": segment},
    "eq1_3.independent": {"P": with_independent_noise},
    "eq2_1.applied": {"a": [1, 4], "theta": [0.5, 2]},
    "paley_zygmund": {"k": [0.1, 0.5, 0.9]},
    "def1_5.convex": {"F": segment},
    "def1_5.r_Q1_least": SPREAD,
    "def1_5.r_Q2_least": SPREAD,
    "def1_5.r_Q2_above": {"F": pair, "r": just_above("r_Q2(P, F, N, zeta)")},
    "def1_6.r_M_least": RADIUS,
    "def1_6.r_M_above": {"r": just_above("r_M(P, F, N, zeta, delta, u0)"), "delta": [0.3, 0.6]},
    "def1_6.r_0_least": RADIUS,
    "def1_6.r_0_above": {"r": just_above("r_0(P, F, N, kappa, u0)")},
    "def1_9.suprema": {"F": pair},
    "def1_9.attained": {"F": pair},
    "def1_9.scaling": {"F": pair, "k": [2, 4]},
    "symmetrisation_in_probability": {
        **SPIKE,
        "kappa": [0.5, 2, 8, 32],
        "b": formula("single_miss(P, F, N, u0, r, kappa)"),
    },
    "lemma1_7.chebyshev": {
        "kappa": [0.5, 1, 2, 4],
        "r": [1],
        "v": lambda _, case: processes.largest_variance(*(case[name] for name in ("P", "F", "u0", "r"))),
    },
    "thm1_13.selection": {"M": [1, 2, 50], "N": [1, 101, 10**6], "y": [0.5, 30]},
    "thm3_1.clipping": {"K": lambda rng, case: pick(rng, [star, sphere])(rng, case), "r": [1]},
    "lemma3_3.net": {"m": [0, 1, 2], "eta": formula("entropy_number(P, F, m)")},
    "maximal.bernstein": {
        "N": [2, 6],
        "t": formula("log(2*count(K))"),
        "s": formula("sqrt(2*max(0, clip_variance(P, K, r, tau))*t/N)"),
    },
    "lemma3_3.off_net": {
        "K": sphere,
        "r": [1],
        "V": lambda _, case: classes.best_net(case["P"], case["K"], 0),
        "eta": formula("entropy_number(P, K, 0)"),
    },
    "lemma3_3.increments": {**STAR, "eta": [0.1, 0.5, 2]},
    "thm3_1.loss": STAR,
    "thm3_1.variance": STAR,
    "thm3_1.contraction": {**STAR, "tau": [1, 1.5], "r": [0.25, 1]},
    "bousquet": {
        **STAR,
        "N": [4],
        "t": [0.05, 0.2, 1],
        "s": formula("sqrt(2*max(0, clip_variance(P, K, r, tau))*t/N)"),
    },
    "binomial_upper_tail": {**COPIES, "u": [3, 5, 8], "m": formula("N*chance_above(Z, T)")},
    "bernstein": {**COPIES, "t": [1, 2, 4], "s": formula("sqrt(2*clipped_moment(Z, T, 4)*t/N)")},
    "thm3_2.trimming": {"N": [3, 8], "k": [0, 1, 4]},
    "lemma3_4.atom": {"ell": [1, 3, 20]},
    "chebyshev": {"ell": [1, 5, 20]},
    "binomial_lower_tail": {**COPIES, "b": [1, 3], "d": [0.2, 0.5, 0.9], "p": formula("chance_between(Z, a, b)")},
    "thm3_5.low_blocks": BLOCKS,
    "thm3_5.high_blocks": {**BLOCKS, "t": formula("1.5*r")},
    "thm3_5.lightest": BLOCKS,
    "thm3_5.median_below": BLOCKS,
    "thm3_5.median_above": BLOCKS,
    "bounded_differences": BLOCKS,
    "thm3_5.contraction": {**BLOCKS, "t": [0], "g": formula("2*r")},
    "thm3_5.one_point_each": BLOCKS,
    "thm3_5.more_points": {**BLOCKS, "B": [1, 2]},
    "count.segments": {"n": formula("count(K)")},
    "count.shifted": {"u": one_of("K")},
    "count.discs": {"n": formula("count(differences(midpoints(F)))**2")},
    "maximal.gauss": {"K": DISCS["K"], "r": [1], "n": [3]},
    "maximal.gauss_discs": {**DISCS, "r": [1], "n": [1, 2]},
    "maximal.axes": {**DISCS, "r": [1], "n": [1, 2]},
    "maximal.proxy": SUBGAUSSIAN,
    "maximal.rademacher": {**SUBGAUSSIAN, "n": [1, 2, 8]},
    "thm4_1.minkowski": SUBGAUSSIAN,
    "thm4_1.through_target": {"u": one_of("K"), "v": one_of("K")},
    "thm4_1.local_moments": SUBGAUSSIAN,
    "thm4_1.from_span": SUBGAUSSIAN,
    "basic.subgaussian": SUBGAUSSIAN,
    "thm4_1.holder": {**SUBGAUSSIAN, "v": formula("noise(P, u0, q)**2*L**2*2*q/(q - 2)*r**2")},
    "thm4_1.fourth_moment": SUBGAUSSIAN,
    "thm1_8.lightest": {
        **BLOCKS,
        "P": [Law(((0, 0, 0.4), (1, 0, 0.3), (2, 0, 0.3)))],
        "kappa0": [0.5, 1],
        "eps": [0.3],
        "b": formula("kappa0*r"),
    },
    "thm1_8.large_points": STAR,
    "sec4.hardest": {"b": formula("risk(P, best(P, F)) + 1/2")},
    "sec4.conditioning": {"N": [2], "rho": [0.5, 2], "b": formula("risk(P, best(P, F)) + 1/2"), "p": worst_chance},
    "basic.inclusion": {"f": one_of("V")},
    "basic.transitive": {"W": some_of("K"), "V": some_of("W")},
    "basic.star_differences": STAR,
    "basic.no_worse_than_worst": {"f": lambda rng, case: pick(rng, classes.midpoints(case["K"]).points)},
    "basic.fewer_moments": {"p": [1, 2, 2.5]},
    "model.spike.member": {"c": formula("b")},
    "model.spike.spread": {"c": formula("2.01*(a - b)")},
    "model.spike.none_far": {"r": [1.01, 2], "m": [1, -0.5]},
    "model.spike.blank_screening": {"s": [0, 0.57], "kappa": [0, 0.99]},
    "model.spike.blank_corr": {"D": [classes.origin()]},
    "model.spike.blank_multiplier": {"m": [1, -0.5]},
    "model.signs": {"N": [1, 4, 10], "t": [0.99, 1.99, 5]},
    "model.exact.screening": {"r": [0, 0.25, 0.57], "kappa": [0, 0.99]},
    "model.rivals.event": RIVALS,
    "model.rivals.choice": RIVALS,
    "model.bernoulli.atom": {"ell": [1, 3, 20]},
}


def draw_cases(claim, count=CASES):
    rng = np.random.default_rng(0)
    special = SPECIAL.get(claim.name, {})
    # A special way of drawing keeps its variable's turn, unless it needs a variable that comes later.
    waiting = [(name, way) for name, way in {**DRAWS, **special}.items() if name in claim.variables]
    late = [name for name in special if callable(special[name]) and name not in ("F", "K", "W", "V", "L", "P")]
    late += ["P"] * (special.get("P") is with_independent_noise)
    for _ in range(count):
        case = {}
        for name, way in sorted(waiting, key=lambda entry: entry[0] in late):
            case[name] = way(rng, case) if callable(way) else pick(rng, way)
        yield case


def outcomes(claim, case):
    """The case with the probabilities of its outcomes, and terms whose random values line up with them."""
    nodes = [node for part in claim.statement.formulas for node in part.walk() if node.op == "call"]
    names, samples = {node.name for node in nodes}, {node for node in nodes if node.name == "sample"}
    if not samples:
        if "Z" in case and paper.terms.is_random(claim.statement.conclusion):
            return {**case, "chances": variables.tallies(case["Z"], case.get("N") or case["ell"])[1]}, TERMS
        return case, TERMS
    P, N = (value(part, case, TERMS) for part in next(iter(samples)).args[:2])
    each, chances = processes.sample(P, N, 1), processes.draws(P, N)[1]
    if len(samples) == 2:
        both = {1: np.repeat(each, len(each)), 2: np.tile(each, len(each))}
        return {**case, "chances": np.kron(chances, chances)}, {**TERMS, "sample": lambda P, N, k: both[k]}
    if "sign_sum" in names:
        sums = processes.sign_sum(N)
        signed = {"sample": lambda *_: np.repeat(each, len(sums)), "sign_sum": lambda _: np.tile(sums, len(each))}
        return case, {**TERMS, **signed}
    return {**case, "chances": chances}, TERMS


def admitted(claim, count=CASES):
    """The drawn cases that meet the hypotheses, each with its terms and the outcomes at which it does."""
    for drawn in draw_cases(claim, count):
        case, terms = outcomes(claim, drawn)
        met = True
        for hypothesis in claim.statement.hypotheses:
            met = np.any(met) and met & truth(hypothesis, case, terms)
        if np.any(met):
            yield case, terms, met


def check(claim, count=CASES):
    inexact = any(node.name == "gauss" for node in claim.statement.conclusion.walk())
    cases = list(admitted(claim, count))
    assert cases, f"no case meets the hypotheses of {claim.id}"
    for case, terms, _ in cases:
        assert_holds(claim, [case], terms, tolerance=QUADRATURE_ERROR if inexact else 1e-9)
