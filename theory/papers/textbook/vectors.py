"""Inner products: the inequality of Cauchy and Schwarz, and the triangle inequality."""

from theory import Have, Let
from theory.papers.textbook.definitions import paper

TWO = dict.fromkeys("uv", "vector")
THREE = dict.fromkeys("uvw", "vector")

cauchy_schwarz = paper.claim(
    "cauchy_schwarz.vectors",
    says="The Cauchy-Schwarz inequality.",
    given=TWO,
    claim="abs(dot(u, v)) <= norm(u)*norm(v)",
    uses=[
        Have("norm(norm(v)**2*u - dot(u, v)*v)**2 >= 0"),
        Have("norm(dot(u, v)*u - (1 + norm(u)**2)*v)**2 >= 0"),
        Have("dot(u, v)**2 <= norm(u)**2*norm(v)**2"),
    ],
)

scale = paper.claim(
    "norm.scale",
    says="A multiple of a vector has that multiple of its length.",
    given={"u": "vector", "w": "vector"},
    assume=["w == c*u"],
    claim="norm(w) == abs(c)*norm(u)",
    uses=[Have("norm(w)**2 == c**2*norm(u)**2"), Have("norm(w) >= 0 and norm(u) >= 0")],
)

triangle = paper.claim(
    "triangle",
    says="The triangle inequality.",
    given=THREE,
    assume=["w == a*u + b*v"],
    claim="norm(w) <= abs(a)*norm(u) + abs(b)*norm(v)",
    uses=[
        Have("a*b*dot(u, v) <= abs(a)*abs(b)*norm(u)*norm(v)", by=[cauchy_schwarz]),
        Let(x="norm(u)", y="norm(v)", z="norm(w)", d="dot(u, v)"),
        Have("z**2 == a**2*x**2 + 2*a*b*d + b**2*y**2 and x >= 0 and y >= 0"),
    ],
)

mean = paper.claim(
    "triangle.means",
    says="The length of a mean is at most the mean length.",
    given={"G": "random vector"},
    assume=["integrable(norm(G))"],
    claim="norm(E(G)) <= E(norm(G))",
    uses=[Have("norm(E(G))**2 == E(dot(E(G), G))"), Have("E(dot(E(G), G)) <= norm(E(G))*E(norm(G))")],
)

total = paper.claim(
    "triangle.sums",
    says="The length of a sum is at most the sum of the lengths.",
    given={"v": "vector[]", "a": "integer", "b": "integer"},
    claim="norm(sum(v[i] for i in range(a, b))) <= sum(norm(v[i]) for i in range(a, b))",
    let={"S": "sum(v[i] for i in range(a, b))"},
    uses=[
        Have("norm(S)**2 == sum(dot(S, v[i]) for i in range(a, b))"),
        Have("sum(dot(S, v[i]) for i in range(a, b)) <= norm(S)*sum(norm(v[i]) for i in range(a, b))"),
    ],
)

average = paper.claim(
    "triangle.average",
    says="The length of a weighted sum is at most the weighted sum of the lengths.",
    given={"u": "vector", "v": "vector[]", "w": "real[]", "a": "integer", "b": "integer"},
    assume=["all(w[i] >= 0 for i in range(a, b))", "dot(u, u) == sum(w[i]*dot(u, v[i]) for i in range(a, b))"],
    claim="norm(u) <= sum(w[i]*norm(v[i]) for i in range(a, b))",
    uses=[
        Have("sum(w[i]*dot(u, v[i]) for i in range(a, b)) <= norm(u)*sum(w[i]*norm(v[i]) for i in range(a, b))"),
        Have("sum(w[i]*norm(v[i]) for i in range(a, b)) >= 0"),
    ],
)
