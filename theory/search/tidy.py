"""Facts in a short standard form."""

from functools import lru_cache

from theory.formula.tree import Expr, make, number
from theory.proof.normal import context
from theory.proof.poly import Poly
from theory.proof.sequent import Sequent
from theory.proof.signs import NEGATIVE, POSITIVE, RELATION_SIGNS, sign_of, times
from theory.search.isolate import variable_poly, with_conditions

_RELATIONS = {signs: op for op, signs in RELATION_SIGNS.items()}


def compared(poly: Poly, relation: str) -> Expr:
    """`poly relation 0`, with the negative terms moved to the right."""
    left = Poly({monomial: c for monomial, c in poly.terms.items() if c > 0})
    if not left.names and poly.names:
        return make(relation.translate(str.maketrans("<>", "><")), (left - poly).expr, left.expr)
    return make(relation, left.expr, (left - poly).expr)


def without_ones(term: Expr) -> Expr:
    """The same without factors, divisors and exponents of 1."""
    args = tuple(map(without_ones, term.args))
    if term.op in ("*", "/", "**") and args[1] == number(1):
        return args[0]
    return args[1] if term.op == "*" and args[0] == number(1) else term.with_args(args)


def tidy_facts(sequent: Sequent) -> list[Expr]:
    return _tidy(sequent.asking(make(">=", 0, 0)))


@lru_cache(maxsize=256)
def _tidy(sequent: Sequent) -> list[Expr]:
    """Equivalent facts in normal form: one for each factor of known sign, and none that simple bounds imply."""
    known = sequent.context
    plain: list[tuple[Poly, str]] = []
    compound = []
    for name in sorted(sequent.variables()):
        if (signs := known.sign(variable_poly(name))) in _RELATIONS:
            plain.append((variable_poly(name), _RELATIONS[signs]))
    for fact in with_conditions(sequent.facts):
        if fact.op not in RELATION_SIGNS:
            compound.append(fact)
            continue
        poly = known.difference(fact)
        coefficient, factors = poly.factors
        settled = [factor for factor in factors if known.atom_sign(factor[0]) in (POSITIVE, NEGATIVE)]
        rest = [factor for factor in factors if factor not in settled]
        signs = times(times(RELATION_SIGNS[fact.op], sign_of(coefficient)), known.product_sign(tuple(settled)))
        plain += [(atom.poly, _RELATIONS[known.atom_sign(atom)]) for atom, _ in settled if atom.op != "exp"]
        if len(rest) == 1 and (rest[0][1] % 2 or rest[0][1].denominator != 1) and signs in _RELATIONS:
            plain.append((rest[0][0].poly, _RELATIONS[signs]))
        elif rest:
            plain.append((poly, fact.op))
        if not poly.terms and fact.op == "==" and fact.args[0].op == "floor" and fact.args[1].op == "var":
            compound.append(fact)
    simple: dict[Expr, None] = {}
    others: dict[Expr, None] = {}
    for poly, op in plain:
        if (
            len(poly.names) == 1
            and all(m in ((), ((poly.atoms[0], 1),)) for m in poly.terms)
            and poly.atoms[0].op == "var"
        ):
            simple[compared(poly.scaled(1 / abs(poly.ordered[0][1])), op)] = None
        elif poly.names:
            others[compared(poly, op)] = None
    for fact in list(simple):
        peers = tuple(other for other in simple if other != fact and other.variables() == fact.variables())
        if peers and context(peers, frozenset()).shows(fact):
            del simple[fact]
    box = context(tuple(simple), sequent.integers)
    return [*simple, *(fact for fact in (*others, *compound) if not box.shows(fact))]
