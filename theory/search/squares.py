"""Polynomial goals as sums of squares, each times a fact.

A semidefinite program finds Gram matrices in floating point. A tight goal makes them singular, so their kernels are
guessed as rational subspaces and removed until they are definite. Then they are rounded and corrected exactly.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import sqrt
from typing import Any, NamedTuple

from flint import fmpq, fmpq_mat

from theory.formula.tree import Expr
from theory.proof.poly import ONE, Atom, Monomial, Poly, constant, merge, to_fmpq, total
from theory.search.goal import Goal, Move, move
from theory.search.tidy import without_ones

MAX_ENTRIES = 900


class _Block(NamedTuple):
    """`weight` is non-negative, and multiplies a sum of squares of combinations of the basis."""

    weight: Poly
    basis: list[Poly]

    def entries(self) -> list[tuple[int, int]]:
        """The upper triangle of the Gram matrix, by columns."""
        return [(i, j) for j in range(len(self.basis)) for i in range(j + 1)]


def _degrees(poly: Poly) -> set[int] | None:
    """Those of its terms, if it is a polynomial in the variables."""
    if all(atom.op == "var" and power.denominator == 1 and power > 0 for m in poly.terms for atom, power in m):
        return {int(sum(power for _, power in monomial)) for monomial in poly.terms}
    return None


def _blocks(target: Poly, weights: list[Poly]) -> list[_Block]:
    degrees = _degrees(target) or {0}
    homogeneous = all(len(_degrees(poly) or ()) == 1 for poly in (target, *weights))
    bases: dict[Poly, list[Monomial]] = {}
    for weight in weights:
        room = max(degrees) - max(_degrees(weight) or {0})
        halves = [half for half in range(room // 2 + 1) if not homogeneous or 2 * half == room]
        choices = (atoms for half in halves for atoms in combinations_with_replacement(target.atoms, half))
        bases[weight] = [merge((atom, 1) for atom in atoms) for atoms in choices]
    while len(bases) == 1 and len(basis := bases[ONE]) < 300:
        # A monomial whose square nothing could cancel is of no use.
        products = Counter(merge((*a, *b)) for a, b in combinations(basis, 2))
        bases[ONE] = [m for m in basis if (square := merge((*m, *m))) in products or square in target.terms]
        if bases[ONE] == basis:
            break
    return [_Block(weight, [Poly({m: fmpq(1)}) for m in basis]) for weight, basis in bases.items() if basis]


def _equations(target: Poly, blocks: list[_Block]) -> tuple[fmpq_mat, fmpq_mat] | None:
    """Independent linear equations for the entries, which say that the squares add up to the target."""
    columns = [(b.weight * b.basis[i] * b.basis[j]).scaled(1 if i == j else 2) for b in blocks for i, j in b.entries()]
    monomials = sorted({monomial for poly in (target, *columns) for monomial in poly.terms})
    reduced, rank = fmpq_mat([[poly.terms.get(m, 0) for poly in (*columns, target)] for m in monomials]).rref()
    rows = reduced.tolist()[:rank]
    return (fmpq_mat([row[:-1] for row in rows]), fmpq_mat([row[-1:] for row in rows])) if any(rows[-1][:-1]) else None


def _solve(blocks: list[_Block], left: fmpq_mat, right: fmpq_mat) -> Any | None:
    """Entries of semidefinite matrices of the greatest rank, as an interior-point method leaves them."""
    import clarabel
    import numpy as np
    from scipy import sparse

    scale = [1 if i == j else sqrt(2) for block in blocks for i, j in block.entries()]
    matrix = np.array([[float(c) if c else 0.0 for c in row] for row in left.tolist()])
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_iter = False, 40
    solution = clarabel.DefaultSolver(
        sparse.csc_matrix((len(scale), len(scale))),
        np.zeros(len(scale)),
        sparse.csc_matrix(np.vstack([matrix, -np.diag(scale)])),
        np.array([*map(float, right.entries()), *[0.0] * len(scale)]),
        [clarabel.ZeroConeT(len(matrix)), *(clarabel.PSDTriangleConeT(len(block.basis)) for block in blocks)],
        settings,
    ).solve()
    return None if "Infeasible" in str(solution.status) or not np.isfinite(solution.x).all() else np.array(solution.x)


def _matrices(blocks: list[_Block], entries: Any) -> Iterator[list[list[Any]]]:
    values = iter(entries)
    for block in blocks:
        upper = {place: next(values) for place in block.entries()}
        yield [[upper[min(i, j), max(i, j)] for j in range(len(block.basis))] for i in range(len(block.basis))]


def _narrowed(block: _Block, matrix: list[list[float]], size: float) -> _Block:
    """The block with a rational basis for the range of its matrix."""
    import numpy as np
    from scipy import linalg

    values, vectors = np.linalg.eigh(matrix)
    span = vectors[:, values > 1e-4 * size].T
    if len(span) in (0, len(values)):
        return _Block(block.weight, block.basis[: len(span)])
    pivots = linalg.qr(span, pivoting=True)[2][: len(span)]
    rows = np.linalg.solve(span[:, pivots], span)
    return _Block(
        block.weight,
        [
            total(b.scaled(to_fmpq(Fraction(c).limit_denominator(24))) for b, c in zip(block.basis, row, strict=True))
            for row in rows
        ],
    )


def _squares(blocks: list[_Block], entries: list[fmpq]) -> list[Expr] | None:
    """Complete the squares one by one, if the matrices are semidefinite."""
    parts = []
    for block, matrix in zip(blocks, _matrices(blocks, entries), strict=True):
        for k in range(len(matrix)):
            row, pivot = matrix[k], matrix[k][k]
            if pivot < 0 or (not pivot and any(row)):
                return None
            if pivot:
                root = total(poly.scaled(c) for poly, c in zip(block.basis, row, strict=True))
                parts.append(
                    block.weight.scaled(root.content**2 / pivot).expr * root.scaled(1 / root.content).expr ** 2
                )
                matrix = [[c - other[k] * d / pivot for c, d in zip(other, row, strict=True)] for other in matrix]
    return parts


def _decomposition(target: Poly, blocks: list[_Block]) -> list[Expr] | None:
    while blocks and (system := _equations(target, blocks)) and (entries := _solve(blocks, *system)) is not None:
        left, right = system
        size = max(abs(entries))
        narrower = [_narrowed(b, matrix, size) for b, matrix in zip(blocks, _matrices(blocks, entries), strict=True)]
        for unit in (12, 720, 720_000) if narrower == blocks else (12,):
            guess = fmpq_mat([[fmpq(round(float(entry) * unit), unit)] for entry in entries])
            exact = guess + left.transpose() * (left * left.transpose()).solve(right - left * guess)
            if parts := _squares(blocks, exact.entries()):
                return parts
        if narrower == blocks:
            break
        blocks = [block for block in narrower if block.basis]
    return None


def sums_of_squares(goal: Goal) -> Iterator[Move]:
    if not (degrees := _degrees(goal.poly)) or max(degrees) > 8:
        return
    # A strict goal needs a margin, which is guessed.
    margin = constant(Fraction(goal.relation == ">", 10**4))
    known = [*(Atom("var", name=name).poly for name in goal.names), *goal.context.known]
    facts = [
        p.scaled(side)
        for p in dict.fromkeys(known)
        if p.names <= goal.poly.names and _degrees(p) and (side := goal.context.side(p))
    ]
    for weights in dict.fromkeys([(ONE,), (ONE, *facts, *(a * b for a, b in combinations(facts[:6], 2)))]):
        blocks = _blocks(goal.poly - margin, list(weights))
        if sum(len(block.entries()) for block in blocks) <= MAX_ENTRIES and (
            parts := _decomposition(goal.poly - margin, blocks)
        ):
            yield move("split", [*map(without_ones, parts), *[margin.expr] * bool(margin.terms)], cost=0)
            return
