"""The guarantee for a fit whose set was chosen from a list, and whose noise level was bounded from the same data."""

from theory.papers.guarantee.definitions import paper

PLACE = "the fit"
CHOICE = {"K": "chosen(G, f, sigma)", "s": "level(S, f, sigma)"}

basic_inequality = paper.argued(
    "fit.offset",
    place=PLACE,
    says="The excess risk of a computed fit is at most the offset, plus the fit's duality gap.",
    assume=["rows(G) == n", "n >= 1", "sigma > 0"],
    let={"K": CHOICE["K"]},
    claim="risk(K, f, sigma) <= offset(K, f, sigma)/n + gap(K, f, sigma)",
    proof="With v = f̃ - c, expanding the squares gives n·risk = 2σg·v - |v|² + 2(y - f̃)·(c - f̃).",
)

any_choice = paper.argued(
    "fit.union",
    place=PLACE,
    says="A union bound covers any choice among the sets.",
    assume=["size(G) == k", "sigma > 0", "0 < p < 1"],
    claim="offset(chosen(G, f, sigma), f, sigma) <= worst(chosen(G, f, sigma), sigma, p)",
    failure="k*p",
    proof="For each of the k sets the inequality fails with probability at most p.",
)

louder_noise = paper.argued(
    "fit.monotone",
    place=PLACE,
    says="More noise can only raise the offset's quantile.",
    assume=["0 < sigma <= s", "0 < p < 1"],
    claim="worst(K, sigma, p) <= worst(K, s, p)",
    proof="The offset is the supremum of 2σg·v - |v|² over K - c. That set holds 0, so only v with g·v ≥ 0 count.",
)

level_covers = paper.argued(
    "fit.level",
    place=PLACE,
    says="The bound on the noise level holds as often as it promises.",
    assume=["covers(S, alpha)", "sigma > 0"],
    claim="sigma <= level(S, f, sigma)",
    failure="alpha",
    proof="This is what `covers` means.",
)

simulation_holds = paper.argued(
    "fit.simulation",
    place=PLACE,
    says="The simulation may be run at a noise level that was computed from the response.",
    assume=["valid(T, p, beta)", "size(G) == k", "sigma > 0"],
    let=CHOICE,
    claim="worst(K, s, p) <= simulated(T, K, s)",
    failure="k*beta",
    proof="The draws are independent of y. Given y the level s is fixed, and each of the k sets fails with at most β.",
)

main = paper.claim(
    "fit",
    place=PLACE,
    says="The guarantee, for every true mean and for any choice among k sets.",
    assume=[
        "size(G) == k",
        "rows(G) == n",
        "n >= 1",
        "covers(S, alpha)",
        "valid(T, p, beta)",
        "sigma > 0",
        "0 < p < 1",
    ],
    let=CHOICE,
    claim="risk(K, f, sigma) <= simulated(T, K, s)/n + gap(K, f, sigma)",
    failure="alpha + k*(p + beta)",
    uses=[any_choice, level_covers, simulation_holds, louder_noise, basic_inequality],
)
