"""Logic without quantifiers, by z3: the connectives, equality, polynomial arithmetic and the algebra of `dot`.

Every other operator is an unknown function of its arguments, so equal arguments give equal terms. A lambda is an
unknown function of the parts that do not mention its variable.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

from theory.formula.binding import INFINITY, INTEGERS
from theory.formula.domain import rational_value
from theory.formula.sorts import sort_of
from theory.formula.syntax import REAL, TRUTH, VECTOR
from theory.formula.tree import Expr, contracted, make, node, number
from theory.proof.problem import CertificateError
from theory.proof.smt import answer_of

# z3 counts its own steps, so these limits are the same on every machine.
QUICK_STEPS, REPLAY_STEPS = 100_000, 20_000_000
QUICK_MILLISECONDS, RESTART_MILLISECONDS, RESTARTS = 100, 500, 4
MAX_POWER, MAX_COMPARED = 16, 4
_SAME = {op: op for op in ("+", "-", "*", "/", "<", "<=", ">", ">=", "not")}
_SAME |= {"neg": "-", "==": "=", "!=": "distinct", "implies": "=>", "and": "and true", "or": "or false"}
_DEFINED_BY = {
    "abs": "(ite (>= {0} 0.0) {0} (- {0}))",
    "max": "(ite (>= {0} {1}) {0} {1})",
    "min": "(ite (<= {0} {1}) {0} {1})",
    "floor": "(to_real (to_int {0}))",
    "ceil": "(- (to_real (to_int (- {0}))))",
    "if": "(ite {1} {0} {2})",
}


@lru_cache(maxsize=20_000)
def require_consequence(facts: tuple[Expr, ...], goal: Expr) -> None:
    script = Ground().script([*facts, make("not", goal)])
    if next((found for found in _answers(script) if found != "unknown"), "unknown") != "unsat":
        raise CertificateError(f"z3 does not confirm {goal}")


def _answers(script: str) -> Iterator[str]:
    # Setting up a solver takes longer than most queries. A hard one gets a fresh context, which has no history.
    yield _quick_answer(script)
    # One unlucky choice can turn milliseconds into minutes, and each version of z3 is unlucky somewhere else.
    for seed in range(RESTARTS):
        yield answer(script, REPLAY_STEPS, milliseconds=RESTART_MILLISECONDS, seed=seed)
    yield answer(script, REPLAY_STEPS)


def _quick_answer(script: str) -> str:
    import z3

    solver = _used_solver()
    # It is emptied before a query and not after, so that no interruption can leave an assertion behind.
    solver.pop(solver.num_scopes())
    solver.push()
    solver.add(z3.parse_smt2_string(script, ctx=solver.ctx))
    return answer_of(solver)


@cache
def _used_solver() -> Any:
    import z3

    solver = z3.SimpleSolver(ctx=used_context())
    # After some histories, single steps on polynomials take seconds. The clock only decides who is asked next.
    solver.set(rlimit=QUICK_STEPS, timeout=QUICK_MILLISECONDS, ctrl_c=False)
    return solver


@cache
def used_context() -> Any:
    import z3

    return z3.Context()


def answer(script: str, steps: int, context: Any = None, milliseconds: int = 2**32 - 1, seed: int = 0) -> str:
    import z3

    solver = z3.SimpleSolver(ctx=context or z3.Context())
    solver.set(rlimit=steps, timeout=milliseconds, random_seed=seed, ctrl_c=False)
    solver.from_string(script)
    return answer_of(solver)


def combination(vector: Expr) -> Iterator[tuple[Expr, Expr]]:
    """A vector as a sum of coefficients times vectors that are not themselves sums or multiples."""
    args = vector.args
    match vector.op:
        case "+" | "-":
            weighted = [(number(1), args[0]), (number(1 if vector.op == "+" else -1), args[1])]
        case "neg":
            weighted = [(number(-1), args[0])]
        case "*":
            weighted = [(args[0], args[1]) if sort_of(args[0]) == REAL else (args[1], args[0])]
        case "/":
            weighted = [(1 / args[1], args[0])]
        case "if":
            weighted = [(make("if", 1, args[1], 0), args[0]), (make("if", 0, args[1], 1), args[2])]
        case _:
            yield from [(number(1), vector)] * (vector.op != "zero")
            return
    for weight, part in weighted:
        for inner, atom in combination(part):
            yield inner if weight == number(1) else weight if inner == number(1) else weight * inner, atom


class Ground:
    """Formulas as SMT-LIB text. `lines` collects the declarations, and what is true of the terms met so far."""

    def __init__(self) -> None:
        self.lines = [f"(declare-sort {name} 0)" for name in ("Vector", "Other")]
        self._texts: dict[Expr, str] = {}
        self._symbols: dict[object, str] = {}
        self._whole: list[str] = []

    def script(self, formulas: Iterable[Expr]) -> str:
        asserted = [f"(assert {self.text(formula)})" for formula in formulas]
        return "".join([*self.lines, *asserted])

    def text(self, expr: Expr) -> str:
        if expr not in self._texts:
            text = self._translate(expr)
            if len(text) > 60:  # a shared part is written once
                name = f"d{len(self.lines)}"
                self.lines.append(f"(define-fun {name} () {_sort(expr)} {text})")
                text = name
            self._texts[expr] = text
            self.lines += [f"(assert {self.text(fact)})" for fact in _facts_about(expr)]
        return self._texts[expr]

    def _translate(self, expr: Expr) -> str:
        op, args = expr.op, expr.args
        if op == "num":
            return f"(/ {expr.value.numerator}.0 {expr.value.denominator}.0)"
        if op == "lambda" and (short := contracted(expr)) != expr:
            return self.text(short)
        if op == "lambda":
            fixed: list[Expr] = []
            shape = expr.with_args((_hollowed(args[0], fixed),))
            return self._unknown(shape, fixed, expr)
        if op in _DEFINED_BY:
            return _DEFINED_BY[op].format(*map(self.text, args))
        if op in _SAME and _sort(expr) in ("Real", "Bool"):
            return f"({_SAME[op]} {' '.join(map(self.text, args))})"
        if op == "in" and args[1] == INTEGERS:
            return self._is_whole(self.text(args[0]))
        if op == "**" and (power := _small_power(expr)) is not None and power >= 0:
            return f"(* 1.0 1.0{f' {self.text(args[0])}' * power})"
        return self._unknown((op, expr.name, expr.tag), args, expr)

    def _is_whole(self, a: str) -> str:
        # Whole numbers that differ are 1 or more apart. Left to find that by branching, z3 may never stop.
        for b in self._whole[-MAX_COMPARED:]:
            apart = f"(or (= {a} {b}) (>= (- {a} {b}) 1.0) (>= (- {b} {a}) 1.0))"
            self.lines.append(f"(assert (=> (and (is_int {a}) (is_int {b})) {apart}))")
        self._whole.append(a)
        return f"(is_int {a})"

    def _unknown(self, head: object, args: Iterable[Expr], result: Expr) -> str:
        texts, sorts = " ".join(map(self.text, args)), " ".join(map(_sort, args))
        if (key := (head, sorts, _sort(result))) not in self._symbols:
            self._symbols[key] = f"f{len(self._symbols)}"
            self.lines.append(f"(declare-fun {self._symbols[key]} ({sorts}) {_sort(result)})")
        return f"({self._symbols[key]} {texts})" if texts else self._symbols[key]


def _sort(expr: Expr) -> str:
    if expr in (INFINITY, -INFINITY):
        return "Other"
    return {REAL: "Real", TRUTH: "Bool", VECTOR: "Vector"}.get(sort_of(expr), "Other")  # type: ignore[arg-type]


def _hollowed(expr: Expr, fixed: list[Expr]) -> Expr:
    """With a hole for each largest part that has no bound variable. Those parts are added to `fixed`."""
    if not expr.loose:
        fixed.append(expr)
        return node("var", name="hole")
    return Expr(expr.op, tuple(_hollowed(part, fixed) for part in expr.args), expr.name, expr.value, expr.tag)


def _small_power(power: Expr) -> int | None:
    value = rational_value(power.args[1])
    return int(value) if value is not None and value.denominator == 1 and abs(value) <= MAX_POWER else None


def _facts_about(expr: Expr) -> Iterator[Expr]:
    op, args = expr.op, expr.args
    if op == "sqrt":
        yield make("implies", make(">=", args[0], 0), make("and", make(">=", expr, 0), make("==", expr**2, args[0])))
    elif op == "**" and (power := _small_power(expr)) is not None and power < 0:
        yield make("implies", make("!=", args[0], 0), make("==", expr * args[0] ** -power, 1))
    elif op == "norm":
        yield from (make(">=", expr, 0), make("==", expr**2, make("dot", args[0], args[0])))
    elif op == "dot":
        total = number(0)
        for c, u in combination(args[0]):
            for d, v in combination(args[1]):
                total += c * d * make("dot", u, v)
        yield from (make("==", expr, total), make("==", expr, make("dot", args[1], args[0])))
        yield from [make(">=", expr, 0)] * (args[0] == args[1])
    elif op in ("==", "!=") and sort_of(args[0]) == VECTOR:
        none = make("==", make("dot", args[0] - args[1], args[0] - args[1]), 0)
        equal = make("==", *args)
        yield from (make("implies", equal, none), make("implies", none, equal))
