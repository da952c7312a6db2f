"""The indicators of equally likely points."""

from theory.papers.bellec.definitions import paper

spikes = paper.argued(
    "model.spikes",
    place="witnesses",
    says="Spikes of height b at M equally likely points are bounded by b, and E h_θ² = b²|θ|²/M.",
    assume=["M >= 1", "a > 0", "b > 0", "L*M*a**2 >= b**2"],
    integers=["M"],
    claim="peak(spikes(M, b)) == b and dominated(spikes(M, b), basis(M, a), L)",
    proof="h_θ takes the value bθ_j with probability 1/M, and Q(θ) = a²|θ|².",
)

spikes_once = paper.argued(
    "model.spikes.one_draw",
    place="witnesses",
    says="With one observation and the whole simplex allowed, the supremum is the height of the spikes.",
    assume=["M >= 1", "b > 0", "0 < a <= r"],
    integers=["M"],
    claim="simplex_max(rademacher(spikes(M, b), 1), basis(M, a), r) == b",
    proof="Put all weight on the point observed.",
)

spikes_often = paper.argued(
    "model.spikes.many_draws",
    place="witnesses",
    says="With n observations of unit spikes, the supremum is at least of order 1/√n.",
    assume=["M >= 1", "n >= 1", "0 < a <= r"],
    integers=["M", "n"],
    claim="simplex_max(rademacher(spikes(M, 1), n), basis(M, a), r) >= 1/(M*sqrt(2*n))",
    proof="Equal weights give the constant 1/M, and E|Σ ε_i| ≥ √(n/2) by Khintchine's inequality.",
)
