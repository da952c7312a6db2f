"""What the paper takes for granted about classes, risks and distances. Each is one line from the definitions."""

from theory.papers.mendelson.definitions import paper

PLACE = "used without comment"
COMPACT = "compact(P, K)"
PAIR = [COMPACT, "member(f, K)", "member(g, K)"]

best_in = paper.argued(
    "basic.best_in",
    place=PLACE,
    says="The risk has a minimiser.",
    assume=[COMPACT],
    claim="member(best(P, K), K)",
    proof="The risk is continuous, and K is compact.",
)

best_least = paper.argued(
    "basic.best_least",
    place=PLACE,
    says="The minimiser has the least risk.",
    assume=[COMPACT, "member(f, K)"],
    claim="risk(P, best(P, K)) <= risk(P, f)",
    proof="By definition.",
)

worst_in = paper.argued(
    "basic.worst_in",
    place=PLACE,
    says="The risk has a maximiser.",
    assume=[COMPACT],
    claim="member(worst(P, K), K)",
    proof="The risk is continuous, and K is compact.",
)

worst_greatest = paper.argued(
    "basic.worst_greatest",
    place=PLACE,
    says="The maximiser has the greatest risk.",
    assume=[COMPACT, "member(f, K)"],
    claim="risk(P, f) <= risk(P, worst(P, K))",
    proof="By definition.",
)

erm_in = paper.argued(
    "basic.erm_in",
    place=PLACE,
    says="The empirical risk has a minimiser.",
    assume=[COMPACT],
    claim="member(erm(D, K), K)",
    proof="In finite dimension each value f(x) is continuous in f, and K is compact.",
)

erm_least = paper.argued(
    "basic.erm_least",
    place="(2.2)",
    says="The empirical minimiser has the least empirical risk.",
    assume=[COMPACT, "member(f, K)"],
    claim="emp_risk(D, erm(D, K)) <= emp_risk(D, f)",
    proof="By definition.",
)

inclusion = paper.argued(
    "basic.inclusion",
    place=PLACE,
    says="A member of a subset is a member.",
    assume=["member(f, V)", "subset(V, K)"],
    claim="member(f, K)",
    proof="By definition.",
)

transitive = paper.argued(
    "basic.transitive",
    place=PLACE,
    says="A subset of a subset is a subset.",
    assume=["subset(V, W)", "subset(W, K)"],
    claim="subset(V, K)",
    proof="By definition.",
)

midpoints = paper.argued(
    "basic.midpoints",
    place="after Definition 1.5",
    says="The midpoints form a compact class that contains the given one.",
    assume=[COMPACT],
    claim="compact(P, midpoints(K)) and subset(K, midpoints(K))",
    proof="They are a continuous image of K × K, and f is the midpoint of f and f.",
)

midpoint_in = paper.argued(
    "basic.midpoint_in",
    place=PLACE,
    says="A midpoint of two members is among the midpoints.",
    assume=["member(f, K)", "member(g, K)"],
    claim="member(mid(f, g), midpoints(K))",
    proof="By definition.",
)

monotone = paper.argued(
    "basic.monotone",
    place=PLACE,
    says="A smaller class has fewer midpoints and fewer differences.",
    assume=["subset(V, K)"],
    claim="subset(midpoints(V), midpoints(K)) and subset(differences(V), differences(K))",
    proof="A pair from V is a pair from K.",
)

differences = paper.argued(
    "basic.differences",
    place=PLACE,
    says="The differences form a compact class.",
    assume=[COMPACT],
    claim="compact(P, differences(K))",
    proof="They are a continuous image of K × K.",
)

star = paper.argued(
    "basic.star",
    place="Definition 1.5",
    says="The star-shaped hull is compact and star-shaped, and contains the class.",
    assume=[COMPACT],
    claim="compact(P, star(K)) and star_shaped(star(K)) and subset(K, star(K))",
    proof="It is the image of [0, 1] × K under (t, f) ↦ tf.",
)

star_differences = paper.argued(
    "basic.star_differences",
    place="proof of Theorem 3.1",
    says="The differences of a star-shaped class are star-shaped, and contain it.",
    assume=[COMPACT, "star_shaped(K)"],
    claim="star_shaped(differences(K)) and subset(K, differences(K))",
    proof="t(f - g) = tf - tg, and f = f - 0.",
)

fewer_moments = paper.argued(
    "basic.fewer_moments",
    place="section 4",
    says="Norm equivalence passes to a subclass and to a lower moment.",
    assume=["equivalent(P, K, q, L)", "subset(V, K)", "1 <= p <= q"],
    claim="equivalent(P, V, p, L)",
    proof="The L_p norm increases with p.",
)

subgaussian_part = paper.argued(
    "basic.subgaussian",
    place=PLACE,
    says="A subclass of a subgaussian class is subgaussian.",
    assume=["subgaussian(P, K, L)", "subset(V, K)"],
    claim="subgaussian(P, V, L)",
    proof="By definition.",
)

metric = paper.argued(
    "basic.metric",
    place=PLACE,
    says="Distance is non-negative and symmetric.",
    assume=PAIR,
    claim="dist(P, f, g) >= 0 and dist(P, f, g) == dist(P, g, f)",
    proof="It comes from a norm.",
)

triangle = paper.cited(
    "basic.triangle",
    place=PLACE,
    says="The triangle inequality in L₂.",
    assume=[*PAIR, "member(h, K)"],
    claim="dist(P, f, h) <= dist(P, f, g) + dist(P, g, h)",
    reference="Minkowski's inequality",
)

parallelogram = paper.cited(
    "basic.parallelogram",
    place="proof of Lemma 2.1",
    says="A midpoint beats the average risk of its ends by a quarter of their squared distance.",
    assume=PAIR,
    claim="risk(P, mid(f, g)) == (risk(P, f) + risk(P, g))/2 - dist(P, f, g)**2/4",
    reference="the parallelogram law, for f - Y and g - Y",
)

no_worse_than_worst = paper.argued(
    "basic.no_worse_than_worst",
    place=PLACE,
    says="No midpoint is worse than the worst member.",
    assume=[COMPACT, "member(f, midpoints(K))"],
    claim="risk(P, f) <= risk(P, worst(P, K))",
    proof="The risk is convex.",
)

within_diameter = paper.argued(
    "basic.within_diameter",
    place=PLACE,
    says="No two members are farther apart than the diameter.",
    assume=PAIR,
    claim="0 <= dist(P, f, g) <= diameter(P, K)",
    proof="By definition.",
)

farthest = paper.argued(
    "basic.farthest",
    place="proof of Lemma 2.1",
    says="Some member is at least half the diameter away from any given one.",
    assume=[COMPACT, "member(f, K)"],
    claim="member(farthest(P, K, f), K) and 0 <= diameter(P, K) <= 2*dist(P, farthest(P, K, f), f)",
    proof="K lies in the ball about f that reaches the farthest member.",
)

farthest_greatest = paper.argued(
    "basic.farthest_greatest",
    place=PLACE,
    says="No member is farther than the farthest.",
    assume=PAIR,
    claim="dist(P, g, f) <= dist(P, farthest(P, K, f), f)",
    proof="By definition.",
)

endpoint = paper.argued(
    "basic.endpoint",
    place=PLACE,
    says="The diameter is attained.",
    assume=[COMPACT],
    let={"f": "endpoint(P, K)", "g": "farthest(P, K, f)"},
    claim="member(f, K) and member(g, K) and dist(P, g, f) == diameter(P, K)",
    proof="Distance is continuous on the compact set K × K.",
)

midpoints_diameter = paper.argued(
    "basic.midpoints_diameter",
    place="proof of Lemma 2.1",
    says="The midpoints have the diameter of the class.",
    assume=[COMPACT],
    claim="diameter(P, midpoints(K)) == diameter(P, K)",
    proof="They contain K and lie in its convex hull, which has the same diameter.",
)

expansion = paper.argued(
    "basic.expansion",
    place="(1.2)",
    says="An excess risk is a squared distance plus twice a correlation.",
    assume=PAIR,
    claim="risk(P, f) - risk(P, g) == dist(P, f, g)**2 + 2*corr(P, g, f)",
    proof="Write f - Y as (f - g) + (g - Y), and take the expectation of its square.",
)

emp_expansion = paper.argued(
    "basic.emp_expansion",
    place="(1.2)",
    says="An empirical excess risk is a mean square plus twice an empirical correlation.",
    claim="emp_risk(D, f) - emp_risk(D, g) == emp_square(D, f, g) + 2*emp_corr(D, g, f) and emp_square(D, f, g) >= 0",
    proof="Write f - y as (f - g) + (g - y), and average its square over the sample.",
)

members_are_midpoints = paper.claim(
    "basic.members_are_midpoints",
    place="after Definition 1.5",
    says="U is compact and contains F.",
    assume=[COMPACT, "member(f, K)"],
    claim="compact(P, midpoints(K)) and member(f, midpoints(K))",
    uses=[midpoints, inclusion.at(V="K", K="midpoints(K)")],
)
