"""The paper, the sorts of its letters, and the definitions that it numbers.

Its terms are defined in `geometry.py`, `grids.py`, `processes.py`, `persistence.py`, `densities.py` and the textbook.
"""

from pathlib import Path

from theory import Paper
from theory.papers import textbook
from theory.papers.bellec.notation import LATEX, LETTERS

paper = Paper(
    "bellec",
    title="Bellec, Localized Gaussian width of M-convex hulls with applications to Lasso and convex aggregation",
    caveat="The text audited is a scan of the arXiv version; the journal version was not seen.",
    terms=textbook.paper.terms,
    given={
        **{"mu": "vector[]", "X": "vector[]", "g": "random vector", "T": "set", "f": "vector"},
        **{"theta": "real[]", "F": "real[] -> real", "h": "real, vector -> real", "value": "vector, vector -> real"},
        **{
            "Z": "random vector[]",
            "Z_0": "random vector",
            "eps": "random[]",
            "Y_mu": "random vector",
            "w_mu": "random",
        },
        **{"p_0": "vector", "p_star": "vector", "p_hat": "random vector"},
    },
    unfold=False,
    certificates=Path(__file__).with_name("certificates.json"),
    latex=LATEX,
    letters=LETTERS,
)


# The definitions that the paper numbers.
NUMBERED = [
    paper.definition("width", place="Section 1", says="The Gaussian width, and its localized form."),
    paper.definition("eq6", place="(6)", says="The simplex Λ^M of weights."),
    paper.definition("eq7", place="(7)", says="The grid Λ_m^M of averages of m vertices of the simplex."),
    paper.definition("eq8", place="(8)", says="Vertices drawn independently, with the weights θ as their law."),
    paper.definition("eq9", place="(9)", says="The average θ̂ of m such vertices."),
    paper.definition("eq13", place="(13)", says="The condition on t* in Theorem 4."),
    paper.definition("eq16", place="(16)", says="Inequality (14) again, written over the hull and not its weights."),
    paper.definition("eq17", place="(17)", says="A sharp oracle inequality, and the three aggregation problems."),
    paper.definition("eq18", place="(18)", says="The Gaussian regression model with a fixed design."),
    paper.definition("eq19", place="(19)", says="The constrained Lasso: least squares over an ℓ₁ ball of radius R."),
    paper.definition("eq22", place="(22)", says="Least squares over an ℓ₁ ball, with a random design."),
    paper.definition("eq23", place="(23)", says="The best coefficients in the ball. The risk above it lacks a square."),
    paper.definition("eq24", place="(24)", says="The noise level: the subgaussian norm of the best residual."),
    paper.definition("eq25", place="(25)", says="The fixed point r_n. Its constraint is read with r² for s²."),
    paper.definition("eq26", place="(26)", says="The fixed point s_n."),
    paper.definition("eq29", place="(29)", says="The expectation in (25), written with a standard normal vector."),
    paper.definition("eq31", place="(31)", says="The bounds b, R and L on the functions and on Q."),
    paper.definition("eq36", place="(36)", says="The condition on t* in Theorem 13."),
]
