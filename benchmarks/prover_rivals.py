"""How benchmarks/prover.py puts a claim to SymPy, z3 and cvc5. Each answers True, False or None (undecided)."""

import operator
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import isfinite
from typing import Any

from theory.formula.domain import conditions, rational_value
from theory.formula.functions import TABLE
from theory.formula.parse import parse_formula
from theory.formula.tree import Expr, make, negate, number
from theory.formula.unfolding import meaning
from theory.proof.problem import Problem

# What cvc5 has of its own, beside exp.
_CVC5 = {"sin": "sin", "cos": "cos", "asin": "arcsin", "atan": "arctan"}


def problem_of(claim: dict[str, Any]) -> Problem:
    goal, *assumptions = (
        parse_formula(text, integers=frozenset(claim["integers"])) for text in (claim["claim"], *claim["assume"])
    )
    return Problem(goal, tuple(assumptions), frozenset(claim["integers"]))


class Script:
    """SMT-LIB for "the assumptions hold, and the claim is undefined or false"."""

    def __init__(self, problem: Problem, transcendental: bool) -> None:
        self.problem, self.transcendental = problem, transcendental
        self.lines = {
            f"(declare-const v{name.encode().hex()} {'Int' if name in problem.integers else 'Real'})": None
            for name in sorted(problem.variables())
        }
        self.auxiliaries: dict[Expr, str] = {}
        # A model means nothing once a function that the solver lacks has been left uninterpreted.
        self.exact = True
        given = [part for assumption in problem.assumptions for part in (*conditions(assumption), assumption)]
        for formula in (*given, negate(make("and", *conditions(problem.goal), problem.goal, problem.goal))):
            self.lines[f"(assert {self.text(formula)})"] = None

    def __str__(self) -> str:
        return "\n".join(self.lines)

    def text(self, node: Expr) -> str:
        parts = [self.text(part) for part in node.args]
        x, y, *_ = *parts, "", ""
        power = rational_value(node.args[1]) if node.op == "**" else None
        match node.op:
            case "num":
                return f"(/ {node.value.numerator}.0 {node.value.denominator}.0)"
            case "var":
                return (
                    f"(to_real v{node.name.encode().hex()})"
                    if node.name in self.problem.integers
                    else f"v{node.name.encode().hex()}"
                )
            case "e":
                return self.text(make("exp", 1))
            case "pi":
                return (
                    "real.pi" if self.transcendental else self.auxiliary(node, "(< 3.14159265 {0} 3.14159266)", False)
                )
            case "abs":
                return f"(ite (< {x} 0.0) (- {x}) {x})"
            case "max" | "min":
                return f"(ite ({'>' if node.op == 'max' else '<'} {x} {y}) {x} {y})"
            case "floor":
                return f"(to_real (to_int {x}))"
            case "ceil":
                return f"(- (to_real (to_int (- {x}))))"
            case "sqrt":
                return self.auxiliary(node, f"(=> (>= {x} 0.0) (and (>= {{0}} 0.0) (= (* {{0}} {{0}}) {x})))")
            case "**" if power is not None and max(abs(power.numerator), power.denominator) <= 20:
                if power.denominator > 1:
                    x = self.auxiliary(
                        node, f"(=> (>= {x} 0.0) (and (>= {{0}} 0.0) (= (*{' {0}' * power.denominator}) {x})))"
                    )
                product = f"(* 1.0 1.0{f' {x}' * abs(power.numerator)})"
                return product if power >= 0 else f"(/ 1.0 {product})"
            case "**":
                return self.text(make("exp", node.args[1] * make("log", node.args[0])))
            case name if name in TABLE and (meant := meaning(node)) is not None:
                return self.text(meant)
            case name if name in _CVC5 and self.transcendental:
                return f"({_CVC5[name]} {x})"
            case "exp" if self.transcendental:
                return f"(exp {x})"
            case "log" if self.transcendental:
                return self.auxiliary(node, f"(=> (> {x} 0.0) (= (exp {{0}}) {x}))")
            case "log":
                return self.auxiliary(node, "true", False)
            case "exp" | "erfc" | "factorial" | "binomial":
                return self.auxiliary(node, "(>= {0} 0.0)" if node.op == "binomial" else "(> {0} 0.0)", False)
            case name if name in TABLE:
                low, high = TABLE[name].bounds
                limits = [
                    f"({op} {{0}} {self.text(number(Fraction(end)))})"
                    for op, end in ((">=", low), ("<=", high))
                    if isfinite(end)
                ]
                return self.auxiliary(node, f"(and true true {' '.join(limits)})", False)
        return f"({ {'neg': '-', '==': '=', '!=': 'distinct'}.get(node.op, node.op) } {' '.join(parts)})"

    def auxiliary(self, node: Expr, constraint: str, exact: bool = True) -> str:
        name = self.auxiliaries.setdefault(node, f"a{len(self.auxiliaries)}")
        self.lines |= {f"(declare-const {name} Real)": None, f"(assert {constraint.format(name)})": None}
        self.exact &= exact
        return name

    def answer(self, reply: str) -> bool | None:
        return True if reply == "unsat" else False if reply == "sat" and self.exact else None


def _by_smt(problem: Problem, transcendental: bool, reply: Callable[[str], str]) -> bool | None:
    """Definedness is asked first, since it can often be refuted without the functions that a solver lacks."""
    for goal in (*conditions(problem.goal), problem.goal):
        script = Script(replace(problem, goal=goal), transcendental)
        if (answer := script.answer(reply(str(script)))) is False:
            break
    return answer


def by_z3(problem: Problem) -> bool | None:
    import z3

    def reply(text: str) -> str:
        solver = z3.Solver()
        solver.from_string(text)
        return str(solver.check())

    return _by_smt(problem, False, reply)


def by_cvc5(problem: Problem) -> bool | None:
    import cvc5

    def reply(text: str) -> str:
        solver = cvc5.Solver(cvc5.TermManager())
        parser = cvc5.InputParser(solver)
        parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic ALL)\n{text}", "claim")
        while not (command := parser.nextCommand()).isNull():
            command.invoke(solver, parser.getSymbolManager())
        return str(solver.checkSat())

    return _by_smt(problem, True, reply)


def by_sympy(problem: Problem) -> bool | None:
    """`factor`; then `solveset` and `minimum` for one real variable, or `simplify` and `ask` with signs declared."""
    import sympy

    from theory import to_sympy

    functions: dict[str, Callable[..., Any]] = {
        **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "**": operator.pow},
        **{"<": sympy.Lt, "<=": sympy.Le, ">": sympy.Gt, ">=": sympy.Ge, "==": sympy.Eq, "!=": sympy.Ne},
        **{"max": sympy.Max, "min": sympy.Min, "abs": sympy.Abs, "ceil": sympy.ceiling, "and": sympy.And},
        **{"neg": operator.neg, "e": lambda: sympy.E, "pi": lambda: sympy.pi, "lambertw": sympy.LambertW},
    }

    def convert(node: Expr) -> Any:
        if node.op in ("num", "var"):
            return sympy.Rational(node.value) if node.op == "num" else symbols[node.name]
        if node.op in ("sum", "product", "integral"):
            return to_sympy(node, symbols.values()).doit()
        if node.op in TABLE and not hasattr(sympy, node.op) and (meant := meaning(node)) is not None:
            return convert(meant)
        return (functions.get(node.op) or getattr(sympy, node.op))(*map(convert, node.args))

    def traits(name: str) -> dict[str, bool]:
        bounds = [
            a for a in problem.assumptions if a.op in (">", ">=") and a.args[0].name == name and a.args[1].op == "num"
        ]
        signs = {"positive" if bound.op == ">" or bound.args[1].value else "nonnegative": True for bound in bounds}
        return signs | {"integer" if name in problem.integers else "real": True}

    single = len(problem.variables()) == 1 and not problem.integers and problem.plain
    symbols = {name: sympy.Symbol(name, **{"real": True} if single else traits(name)) for name in problem.variables()}
    goal, given = convert(problem.goal), [convert(assumption) for assumption in problem.assumptions]

    if goal in (sympy.true, sympy.false):
        return bool(goal)

    def meets(gap: Any) -> Any:
        return gap.is_extended_positive if goal.rel_op in ("<", ">") else gap.is_extended_nonnegative

    def domain() -> Any:
        return sympy.Intersection(sympy.Reals, *(sympy.solveset(a, *symbols.values(), sympy.Reals) for a in given))

    def by_solving() -> Any:
        failing = sympy.solveset(~goal, *symbols.values(), domain())
        return None if failing.has(sympy.ConditionSet) else failing.is_empty

    def by_minimum() -> Any:
        return meets(sympy.minimum(goal.gts - goal.lts, *symbols.values(), domain()))

    def by_factors() -> Any:
        return meets(sympy.factor(goal.gts - goal.lts)) or None

    def by_asking() -> Any:
        return sympy.ask(sympy.simplify(goal), sympy.And(*given))

    for method in (by_factors, by_solving, by_minimum) if single else (by_factors, by_asking):
        with suppress(NotImplementedError, TypeError, ValueError, AttributeError):
            if (answer := method()) is not None:
                return bool(answer)
    return None


RIVALS = {"sympy": by_sympy, "z3": by_z3, "cvc5": by_cvc5}
