"""What the search reads off a claim once: its variables, and its hypotheses as single comparisons."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import permutations, product
from math import inf

from theory.formula.binding import HERE, OUTCOMES, always, at, over
from theory.formula.domain import rational_value
from theory.formula.sorts import free_variables, is_first_order
from theory.formula.syntax import BINDERS, INDEX, OUTCOME, REAL, RELATIONS, SET, VECTOR, Sort
from theory.formula.tree import Expr, conjuncts, make, negate, number
from theory.models.arrays import Unsupported, open_at, spine


@dataclass(frozen=True)
class Atom:
    """A formula that is asserted for each value of the variables of some binders, given with their sets."""

    binders: tuple[tuple[Expr, Expr], ...]
    formula: Expr


@dataclass
class Variable:
    """`kind` is that of its Table, or "rademacher". The bounds hold for all its members, strictly if `strict`."""

    name: str
    whole: bool
    kind: str = "fixed"
    families: int = 0
    inputs: list[Sort] = field(default_factory=list)
    leaf: Sort = REAL
    independent: bool = False
    low: float = -inf
    high: float = inf
    strict: bool = False

    @property
    def is_random(self) -> bool:
        return self.kind in ("random", "rademacher", "normal")

    @property
    def is_scalar(self) -> bool:
        return (self.kind, self.families, self.leaf) == ("fixed", 0, REAL)


class Question:
    def __init__(self, goal: Expr, assumptions: Sequence[Expr], integers: Collection[str]) -> None:
        self.stated = goal, tuple(assumptions), frozenset(integers)
        if not all(map(is_first_order, (goal, *assumptions))):
            raise Unsupported("sets and functions cannot be listed")
        self.goal = always(_written_out(goal))
        self.hypotheses = [always(part) for formula in assumptions for part in conjuncts(_written_out(formula))]
        self.nodes = list(dict.fromkeys(node for formula in (self.goal, *self.hypotheses) for node in formula.walk()))
        if any(node.op == "call" for node in self.nodes):
            raise Unsupported("an opaque term has no value")
        found = free_variables(goal, *assumptions)
        self.variables = {n: _variable(node, n in integers) for n, node in sorted(found.items()) if node != HERE}
        self.atoms = [atom for formula in self.hypotheses for atom in atoms(formula)]
        self.bounds = {atom for atom in self.atoms if self._note(atom)}
        for formula in self.hypotheses:
            for node in formula.walk():
                for name in node.variables() if node.op.startswith("independent") else ():
                    self.variables[name].independent = self.variables[name].is_random
        # The layout makes these variables normal, which is slow to check by quadrature.
        self.hypotheses = [
            h.rewrite(_variance_only) if all(self.law(a) for a in atoms(h) if a.formula.op == "normal") else h
            for h in self.hypotheses
        ]
        # The pairs of variables that are to be independent of each other.
        self.apart = {
            (x, y)
            for node in self.nodes
            for one, other in permutations(node.args * (node.op == "independent"), 2)
            for x, y in product(one.variables(), other.variables())
        }
        ends = [end for node in self.nodes if node.op == "range" for end in node.args]
        indices = [node.args[1] for node in self.nodes if node.op == "at" and node.args[1].plain]
        counted = frozenset().union(*(term.variables() for term in (*ends, *indices)))
        # These fix the shape of a model, so each batch has one value for each.
        self.sizes = [name for name, v in self.variables.items() if name in counted and v.whole and v.is_scalar]
        domains = {node for node in self.nodes if node.op in ("range", "where")}
        self.has_several_ranges = len(domains) > 1 or any(index.op != "bound" for index in indices)
        self.has_series = any(
            n.op in ("sum", "integrable") and n.args[0].args[1:] == (make("infinity"),) for n in self.nodes
        )

    def _note(self, atom: Atom) -> bool:
        """Record a law, or a constant bound on all of a variable. True for the latter."""
        formula = atom.formula
        if law := self.law(atom):
            self.variables[spine(law[0])[0].name].kind = formula.op
        if formula.op not in ("<", "<=", ">", ">="):
            return False
        for position, side in enumerate(formula.args):
            other, above = formula.args[1 - position], formula.op[0] == "><"[position]
            sized = side.op == "abs" and not above
            found, limit = self.general_member(side.args[0] if sized else side), rational_value(other)
            if found and limit is not None:
                found.low = max(found.low, float(limit) if above else -float(limit) if sized else -inf)
                found.high = min(found.high, inf if above else float(limit))
                found.strict |= len(formula.op) == 1
                return True
        return False

    def law(self, atom: Atom) -> tuple[Expr, ...]:
        """For `rademacher` or `normal`: the member that it describes, then its coordinates' mean and variance."""
        if atom.formula.op not in ("rademacher", "normal"):
            return ()
        term, moments = open_at(atom.formula.args[1], len(atom.binders) + 1)[1], atom.formula.args[2:]
        if self.general_member(term):
            return term, *moments
        for member, direction in permutations(term.args * (term.op == "dot" and bool(moments)), 2):
            if (found := self.general_member(member)) and found.is_random:
                return member, number(0), moments[1] / make("dot", direction, direction)
        return ()

    def general_member(self, term: Expr) -> Variable | None:
        """The variable, if the term is one with nothing but bound variables for arguments."""
        head, arguments = spine(term)
        found = self.variables.get(head.name) if head.op == "var" else None
        general = all(part.op == "var" and part.name not in self.variables for part in arguments)
        return found if found and general and not found.inputs else None

    def is_exchangeable(self) -> bool:
        """Whether it may treat the members of its one long family alike: an index only ever picks members."""
        ranges = {node.args[0] for node in self.nodes if node.op in BINDERS and node.args[0].op == "range"}
        random = [v for v in self.variables.values() if v.is_random]
        uses = [(node, part) for node in self.nodes for part in node.args if part.op == "bound" and part.tag == REAL]
        return (
            len(self.sizes) == len(ranges) == 1
            and bool(random)
            and all(v.families == 1 and v.kind != "normal" for v in random)
            and all(node.op == "at" for node, _ in uses)
            and all(node.args[1].op == "bound" for node in self.nodes if node.op == "at")
        )


def atoms(formula: Expr, binders: tuple[tuple[Expr, Expr], ...] = ()) -> Iterator[Atom]:
    if formula.op == "and":
        for part in formula.args:
            yield from atoms(part, binders)
    elif formula.op == "all":
        each, body = open_at(formula.args[1], len(binders) + 1)
        yield from atoms(body, (*binders, (each, formula.args[0])))
    elif formula.op == "implies":
        if binders and binders[-1][1] != OUTCOMES:
            each, domain = binders[-1]
            yield from atoms(formula.args[1], (*binders[:-1], (each, over("where", each, domain, formula.args[0]))))
    elif formula.op == "not" and formula.args[0].op in RELATIONS:
        yield Atom(binders, negate(formula.args[0]))
    else:
        yield Atom(binders, formula)


def _variance_only(node: Expr) -> Expr | None:
    if node.op == "normal":
        return make(">=", node.args[3], 0)
    return None if node.op in ("and", "all", "lambda") else node


def _written_out(formula: Expr) -> Expr:
    """With every defined term replaced by its meaning."""

    def rule(node: Expr) -> Expr | None:
        return _written_out(at(node.tag, *node.args)) if node.op == "named" else None

    return formula.rewrite(rule)


def _variable(node: Expr, whole: bool) -> Variable:
    found, sort = Variable(node.name, whole), node.tag
    while isinstance(sort, tuple):
        if sort[0] == INDEX and not found.inputs:
            found.families += 1
        elif sort[0] in (OUTCOME, SET):
            found.kind = "random" if sort[0] == OUTCOME else "set"
        elif sort[0] in (INDEX, REAL, VECTOR) or (sort[0][0] in (INDEX, REAL) and sort[0][1] in (REAL, VECTOR)):
            found.kind = "rule"
            found.inputs.append(sort[0])
        else:
            raise Unsupported("a function of such arguments has no small model")
        sort = sort[1]
    found.leaf = sort
    return found
