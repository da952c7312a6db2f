"""What kind of thing an expression is: a number, a vector, a set, a formula or a function."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from theory.formula.binding import INFINITY, OUTCOMES
from theory.formula.syntax import BINDERS, CONSTANTS, INDEX, OUTCOME, REAL, RELATIONS, SET, TRUTH, VECTOR, Sort
from theory.formula.syntax import SortError as SortError
from theory.formula.syntax import erased as erased
from theory.formula.tree import FUNCTIONS, Expr

REALS_SORT, VECTORS_SORT = (SET, REAL), (SET, VECTOR)
_WORDS: dict[str, Sort] = {"real": REAL, "integer": REAL, "vector": VECTOR, "set": VECTORS_SORT, "formula": TRUTH}
_WORDS |= {"set of reals": REALS_SORT}
_R, _V, _T = REAL, VECTOR, TRUTH
# The sorts that each operator may take, and what it then gives.
_TABLE: dict[str, dict[tuple[Sort, ...], Sort]] = {
    **{op: {(_R, _R): _R, (_V, _V): _V} for op in "+-"},
    **{op: {(_R, _R): _T} for op in RELATIONS},
    **{op: {(): _R} for op in (*CONSTANTS, "num")},
    "*": {(_R, _R): _R, (_R, _V): _V, (_V, _R): _V},
    "/": {(_R, _R): _R, (_V, _R): _V},
    "**": {(_R, _R): _R},
    "neg": {(_R,): _R, (_V,): _V},
    "not": {(_T,): _T},
    "implies": {(_T, _T): _T},
    "if": {(_R, _T, _R): _R, (_V, _T, _V): _V},
    "dot": {(_V, _V): _R},
    "norm": {(_V,): _R},
    "zero": {(): _V},
    "integers": {(): REALS_SORT},
}
# For each binder: the sets that it runs over (None is any), and the sorts of its body with the sort that each gives.
_BINDERS: dict[str, tuple[tuple[str, ...] | None, dict[Sort, Sort]]] = {
    **{op: (None, {_T: _T}) for op in ("all", "any")},
    **{op: (None, {_R: _R}) for op in ("sup", "inf", "greatest", "least")},
    **{op: (("outcomes",), {_R: _T}) for op in ("normal", "rademacher")},
    "sum": (("range",), {_R: _R, _V: _V}),
    "product": (("range",), {_R: _R}),
    "integral": (("interval",), {_R: _R}),
    "integrable": (("outcomes", "range", "interval"), {_R: _T}),
    "E": (("outcomes",), {_R: _R, _V: _V}),
    "Var": (("outcomes",), {_R: _R}),
    "Pr": (("outcomes",), {_T: _R}),
    "independent family": (("range",), {(OUTCOME, sort): _T for sort in (_R, _V, (_R, _R), (_R, _V))}),
}


@dataclass(frozen=True)
class Signature:
    """A paper's own term. A random one takes the outcome as a last argument, which is not written.

    With a `meaning`, a closed function of all its arguments, it is defined; without, it is opaque.
    `understood` is the letter that stands for the last argument where that is left out.
    """

    parameters: tuple[Sort, ...]
    result: Sort = REAL
    random: bool = False
    meaning: Expr | None = None
    understood: str = ""


def read_sort(text: str) -> tuple[Sort, bool]:
    """The sort that text such as "random vector[]" or "vector -> real" names, and whether its values are whole."""
    words = " ".join(text.lower().split()) if isinstance(text, str) else ""
    words = re.sub(r"^event", "random formula", re.sub(r"^random ?(?=$|\[)", "random real", words))
    random = words.startswith("random ")
    if (rest := words.removeprefix("random ")).startswith("set of ") and rest not in _WORDS:
        element, whole = read_sort(rest.removeprefix("set of "))
        if whole:
            raise SortError(f"{text!r} is not a sort; declare a set of reals, and assume that its members are whole")
        collection = SET, element
        return (OUTCOME, collection) if random else collection, False
    # A function may take a function, whose sort then stands in brackets.
    *arguments, result = re.split(r"->(?![^()]*\))", rest, maxsplit=1)
    sort = _simple_sort(result, text)
    for argument in reversed(re.split(r",(?![^()]*\))", arguments[0]) if arguments else []):
        sort = (_simple_sort(argument, text), sort)
    return (OUTCOME, sort) if random else sort, result.rstrip("[]) ").endswith("integer")


def _simple_sort(words: str, text: str) -> Sort:
    words = words.strip()
    if words.startswith("(") and words.endswith(")"):
        return read_sort(words[1:-1])[0]
    if words.endswith("[]"):
        return INDEX, _simple_sort(words[:-2], text)
    if words not in _WORDS:
        raise SortError(
            f"{text!r} is not a sort; write real, integer, vector, set, random, random vector or event, "
            "add [] for a family, or write a function as 'vector -> real' and a class as 'set of vector -> real'"
        )
    return _WORDS[words]


def sort_text(sort: Sort, whole: bool = False) -> str:
    """The text that `read_sort` reads as this sort."""
    if sort == REAL and whole:
        return "integer"
    if word := next((word for word, meaning in _WORDS.items() if meaning == sort), ""):
        return word
    inner = sort_text(sort[1], whole)
    if sort[0] in (SET, OUTCOME):
        return f"{'set of' if sort[0] == SET else 'random'} {inner}"
    if sort[0] == INDEX:
        return f"{_grouped(inner)}[]"
    if isinstance(sort[1], tuple) and sort[1][0] not in (SET, OUTCOME, INDEX):
        return f"{_grouped(sort_text(sort[0]))}, {inner}"
    return f"{_grouped(sort_text(sort[0]))} -> {_grouped(inner)}"


def _grouped(text: str) -> str:
    return f"({text})" if " " in text and text not in _WORDS else text


def describe(sort: Sort) -> str:
    if isinstance(sort, str):
        return {REAL: "a number", VECTOR: "a vector", TRUTH: "a formula", OUTCOME: "an outcome"}[sort]
    return {SET: "a set", OUTCOME: "a random quantity"}.get(sort[0], "a family or function")


@lru_cache(maxsize=200_000)
def sort_of(expr: Expr) -> Sort:
    """SortError unless every part fits. It is the checker's test that a tree is well formed."""
    op, args = expr.op, expr.args
    if op in ("var", "bound", "everything") and not args:
        return (SET, erased(expr.tag)) if op == "everything" else erased(expr.tag)
    if op in ("range", "interval") and len(args) == 2:
        ends = [end for end, far in zip(args, (-INFINITY, INFINITY), strict=True) if end != far]
        if all(sort_of(end) == REAL for end in ends) and (op == "interval" or args[0] != -INFINITY):
            return REALS_SORT
        raise SortError("the ends of a range must be numbers")
    if op == "infinity":
        raise SortError("inf may stand only as the end of a range or of an integral")
    sorts = tuple(map(sort_of, args))
    if op == "lambda" and len(args) == 1 and _binds_alike(args[0], 0, expr.tag):
        return erased(expr.tag), sorts[0]
    if op == "call":
        return erased(expr.tag)
    if op == "named" and isinstance(expr.tag, Expr) and not expr.tag.variables() and not expr.tag.loose:
        return _result(sort_of(expr.tag), sorts, expr.name)
    if op == "at" and len(args) == 2:
        return _result(sorts[0], sorts[1:], str(args[0]))
    if op in BINDERS and len(args) == (4 if op == "normal" else 2):
        return _binder_sort(expr, sorts)
    if op in ("and", "or") and set(sorts) <= {TRUTH}:
        return TRUTH
    if op == "independent" and all(isinstance(sort, tuple) and sort[0] == OUTCOME for sort in sorts):
        return TRUTH
    if op in ("==", "!=") and len(args) == 2 and sorts[0] == sorts[1] not in (TRUTH, OUTCOME):
        return TRUTH
    if op in ("in", "where", "some") and (found := _of_sets(op, sorts)):
        return found
    if sorts in _TABLE.get(op, {}) and expr.value >= 0:
        return _TABLE[op][sorts]
    if FUNCTIONS.get(op) == len(sorts) and set(sorts) == {REAL}:
        return REAL
    hint = {"abs": "; write norm(u)", "*": "; write dot(u, v)", "**": "; write norm(u)**2"}.get(op, "")
    hint = hint * (VECTOR in sorts) or "; declare vectors with given=" * (op in ("dot", "norm"))
    word = {"neg": "-", "if": "a choice"}.get(op, op)
    raise SortError(f"{word} cannot take {' and '.join(map(describe, sorts)) or 'nothing'}{hint}")


def _of_sets(op: str, sorts: tuple[Sort, ...]) -> Sort | None:
    domain = sorts[-(op == "in")] if sorts else REAL
    if not isinstance(domain, tuple) or domain[0] != SET or domain[1] in (TRUTH, *[OUTCOME] * (op != "where")):
        return None
    wanted = {"in": (domain[1], domain), "where": (domain, (domain[1], TRUTH)), "some": (domain,)}[op]
    return {"in": TRUTH, "where": domain, "some": domain[1]}[op] if sorts == wanted else None


@lru_cache(maxsize=10_000)
def is_first_order(expr: Expr) -> bool:
    """Whether it compares, chooses and quantifies over only numbers, vectors and outcomes, also in its definitions."""

    def is_simple(part: Expr) -> bool:
        if part.op == "named":
            return is_first_order(part.tag)
        if part.op in ("==", "!=", "in"):
            return isinstance(sort_of(part.args[0]), str)
        return part.op not in (*BINDERS, "where", "some") or isinstance(sort_of(part.args[0])[1], str)

    return expr.plain or all(map(is_simple, expr.walk()))


def spaces(*exprs: Expr) -> set[str]:
    """Which of VECTOR and OUTCOME they speak of, also in their definitions. Their values may depend on those spaces."""

    def of(tag: Expr | Sort) -> set[str]:
        if isinstance(tag, Expr):
            return spaces(tag)
        return of(tag[0]) | of(tag[1]) if isinstance(tag, tuple) else {tag} & {VECTOR, OUTCOME}

    return {space for expr in exprs for part in expr.walk() for space in of(part.tag)}


def _binds_alike(body: Expr, depth: int, sort: Sort) -> bool:
    if body.loose <= depth:
        return True
    if body.op == "bound":
        return body.value != depth or body.tag == sort
    return all(_binds_alike(part, depth + (body.op == "lambda"), sort) for part in body.args)


def _result(sort: Sort, arguments: Iterable[Sort], name: str) -> Sort:
    for argument in arguments:
        if not isinstance(sort, tuple) or sort[0] == SET:
            raise SortError(f"{name} is {describe(sort)}, and takes no further argument or index")
        if sort[0] != argument:
            raise SortError(f"{name} takes {describe(sort[0])} here, not {describe(argument)}")
        sort = sort[1]
    return sort


def _binder_sort(expr: Expr, sorts: tuple[Sort, ...]) -> Sort:
    kinds, bodies = _BINDERS[expr.op]
    domain, word = expr.args[0], BINDERS[expr.op]
    kind = "outcomes" if domain == OUTCOMES else domain.op
    if not isinstance(sorts[0], tuple) or sorts[0][0] != SET or (kinds and kind not in kinds):
        raise SortError(f"{word} runs over {'a ' + kinds[0] if kinds else 'a range or a set'}, which {domain} is not")
    if expr.op == "product" and domain.args[1] == INFINITY:
        raise SortError("a product must be finite; take its logarithm, which is a series")
    if expr.args[1].op != "lambda" or set(sorts[2:]) - {REAL}:
        raise SortError(f"the arguments of {word} do not fit")
    if (body := _result(sorts[1], [sorts[0][1]], word)) not in bodies:
        raise SortError(f"{word} takes {describe(next(iter(bodies)))}, not {describe(body)}")
    if body == VECTOR and kind == "range" and domain.args[1] == INFINITY:
        raise SortError("a series must be of numbers, not of vectors")
    return bodies[body]


def is_whole(term: Expr, integers: Collection[str]) -> bool:
    """Whether a term looks like a whole number, given the variables and terms that are. It only guards typing."""
    if term.op in ("+", "-", "*", "neg", "abs", "max", "min", "**"):
        return all(is_whole(part, integers) for part in term.args)
    if term.op in ("if", "at", "lambda"):
        return all(is_whole(part, integers) for part in term.args[::2])
    if term.op in ("sum", "product", "greatest", "least"):
        return is_whole(term.args[1], integers)
    if term.op in ("some", "where"):
        return is_whole(term.args[0], integers)
    if term.op in ("var", "call", "named"):
        return term.name in integers
    whole = ("floor", "ceil", "factorial", "binomial", "bound", "range", "integers")
    return term.op in whole or (term.op == "num" and term.value.denominator == 1)


def free_variables(*exprs: Expr) -> Mapping[str, Expr]:
    """The variables themselves, with their sorts, by name."""
    return {part.name: part for expr in exprs for part in expr.walk() if part.op == "var"}
