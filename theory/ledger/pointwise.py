"""The rule behind a `Pointwise` step. The last of its conditions is what must hold at each point."""

from theory import derived
from theory.formula.domain import nonempty
from theory.formula.sorts import sort_of, sort_text
from theory.formula.tree import Expr
from theory.proof.logic.functional import FUNCTIONALS
from theory.proof.logic.theorem import Theorem, chosen
from theory.proof.problem import CertificateError

_SHAPES = (
    "Pointwise needs 'sup(...) <= B', 'inf(...) >= B', or a comparison of means, of sums over one range or of "
    "integrals over one interval, with each coefficient in front, as in 'E(f) <= c*E(g)'"
)


def bounded_extreme(formula: Expr) -> Expr | None:
    is_bound = formula.op in ("<=", ">=") and formula.args[0].op == {"<=": "sup", ">=": "inf"}[formula.op]
    return formula.args[0] if is_bound else None


def pointwise_rule(formula: Expr) -> Theorem:
    try:
        if (extreme := bounded_extreme(formula)) is not None:
            domain, target = extreme.args
            name = f"{extreme.op} over {sort_text(sort_of(domain)[1])}s"
            return derived.axiom(name, S=domain, f=target, x=chosen(nonempty(domain)), B=formula.args[1])
        for total in filter(None, map(_first_total, formula.args)):
            return Theorem("lift", terms=(total[0].args[0], formula))
    except CertificateError as error:
        raise ValueError(f"{_SHAPES}; {error}") from None
    raise ValueError(f"{_SHAPES}; got {formula}")


def _first_total(term: Expr) -> list[Expr]:
    if term.op in FUNCTIONALS.values():
        return [term]
    parts = term.args[1:] if term.op == "*" else term.args if term.op in ("+", "-", "neg") else ()
    return [total for part in parts for total in _first_total(part)]
