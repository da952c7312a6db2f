"""Formula text to an exact tree, with every sort checked. `docs/language.md` describes the language."""

import ast
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import pairwise
from types import MappingProxyType
from typing import Any

from theory.formula import binding
from theory.formula.binding import HERE, INFINITY, OUTCOMES, ZERO_VECTOR, at, everything, expanded, function, over
from theory.formula.domain import conditions, rational_value
from theory.formula.functions import SPELLINGS
from theory.formula.sorts import Signature, SortError, describe, erased, is_whole, read_sort, sort_of
from theory.formula.syntax import BINDERS, OUTCOME, REAL, SET, TRUTH, VECTOR, Sort
from theory.formula.tokens import MAX_DEPTH, Tokens
from theory.formula.tokens import MAX_LENGTH as MAX_LENGTH
from theory.formula.tokens import FormulaError as FormulaError
from theory.formula.tree import CONNECTIVES, CONSTANTS, FUNCTIONS, Expr, conjunction, make, node, number, variable

MAX_DIGITS = 400

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
_RELATIONS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
_NONE: Mapping[str, Any] = MappingProxyType({})
# Any other built-in is one only where it is called, so `E`, `Phi` and `gamma` are also variables.
_NEVER_VARIABLES = frozenset(
    {
        "sqrt",
        "log",
        "exp",
        "abs",
        "floor",
        "ceil",
        "factorial",
        "erfc",
        "cosh",
        "sinh",
        "tanh",
        "max",
        "min",
        "binomial",
    }
)
_OVER_GENERATOR = {word: op for op, word in BINDERS.items()} | {"some": "some"}
_OF_RANDOM = {"E": 1, "Var": 1, "Pr": 1, "integrable": 1, "rademacher": 1, "normal": 3, "always": 1}
_NAMED_SETS = {"reals": binding.REALS, "vectors": binding.VECTORS, "outcomes": OUTCOMES, "integers": binding.INTEGERS}
_SPACES = {"families": (REAL,), "sets": (SET,), "functions": ()}
_OTHER = {"dot": 2, "norm": 1, "implies": 2, "defined": 1, "integral": 4}


def parse_formula(
    text: str,
    terms: Mapping[str, int | Signature] = _NONE,
    names: Mapping[str, Expr] = _NONE,
    integers: Collection[str] | None = None,
) -> Expr:
    """A truth-valued formula.

    `terms` are a paper's own, each with its signature or its number of real arguments. `names` gives the declared
    variables and the abbreviations; any other name is a real variable. With `integers`, the names whose values are
    whole, likely slips are refused too: an index that is not whole, or the mean of something that is not random.
    """
    reader = _Reader(text, terms, names, integers)
    return reader.read(reader.root, 0, TRUTH)


def parse_term(
    text: str,
    terms: Mapping[str, int | Signature] = _NONE,
    names: Mapping[str, Expr] = _NONE,
    integers: Collection[str] | None = None,
    sort: Sort | None = REAL,
) -> Expr:
    """An expression of the given sort, or of any if that is None."""
    reader = _Reader(text, terms, names, integers)
    return reader.read(reader.root, 0, sort)


def declare(given: Mapping[str, str], integers: Iterable[str] = ()) -> tuple[dict[str, Expr], frozenset[str]]:
    """The `names` and `integers` for reading formulas about variables of these sorts."""
    if not isinstance(given, Mapping):
        raise ValueError(f"given must be a dict such as {{'X': 'random', 'n': 'integer'}}; got {given!r}")
    names, whole = {}, set(integers)
    for name, text in given.items():
        if not isinstance(name, str) or not is_variable_name(name):
            raise ValueError(f"{name!r} in given is not the name of a variable")
        sort, is_integer = read_sort(text)
        if name in whole and sort != REAL and not is_integer:
            raise ValueError(f"{name} is listed among the integers, but given as {text!r}")
        names[name] = variable(name, sort)
        whole |= {name} if is_integer else set()
    return names, frozenset(whole)


@lru_cache(maxsize=10_000)
def is_variable_name(text: str) -> bool:
    """Whether formulas read the text as the variable of just that name, which `pi`, `ln` and `n, m` are not."""
    try:
        return parse_term(text) == variable(text)
    except FormulaError:
        return False


def _may_share_bounds(first: Expr, second: Expr) -> bool:
    """Whether `first, second` could be one chain with a list in its middle, as in `0 < a, b < 1`."""
    while first.op in CONNECTIVES:
        first = first.args[-1]
    while second.op in CONNECTIVES:
        second = second.args[0]
    if first.op[0] not in "<>" or first.op[0] != second.op[0]:
        return False
    before, after = first.args[1].variables(), second.args[0].variables()
    return bool(before and after) and before.isdisjoint(after)


def _is_function(sort: Sort | None, kind: Sort | None = None) -> bool:
    return isinstance(sort, tuple) and sort[0] != SET and kind in (None, sort[0])


def _at_this_outcome(term: Expr) -> Expr:
    return at(term, HERE) if _is_function(sort_of(term), OUTCOME) else term


class _Reader(Tokens):
    def __init__(
        self,
        text: str,
        terms: Mapping[str, int | Signature],
        names: Mapping[str, Expr],
        integers: Collection[str] | None,
    ) -> None:
        super().__init__(text)
        self.terms, self.names = terms, names
        self.integers = None if integers is None else set(integers)
        self.bound: dict[str, Expr] = {}

    def read(self, syntax: ast.expr, depth: int, sort: Sort | None = None) -> Expr:
        """An expression that has the sort, where one is asked for."""
        if depth > MAX_DEPTH:
            raise self.too_deep(syntax.col_offset)
        try:
            expr = self.expression(syntax, depth + 1)
            found = sort_of(expr)
        except SortError as error:
            raise self.error(str(error), syntax.col_offset) from None
        if sort is None or (found == erased(sort) and not _is_function(sort)):
            return expr
        if _is_function(sort, OUTCOME) and not _is_function(found, OUTCOME) and found == erased(sort)[1]:
            expr, found = function(HERE, expr), erased(sort)
        if sort == VECTOR and expr == number(0):
            return ZERO_VECTOR
        if found == erased(sort):
            return expanded(expr, sort)
        cause = f"{describe(erased(sort))} is expected here, but this is {describe(found)}"
        if (sort, found) in ((TRUTH, REAL), (REAL, TRUTH)):
            cause = "a comparison is expected here, such as 'x <= 1'" if sort == TRUTH else cause
        elif expr.op == "var" and found == REAL:
            cause += f"; declare the sort of {expr} with given="
        raise self.error(cause, syntax.col_offset)

    def value(self, syntax: ast.expr, depth: int) -> Expr:
        """A number or a vector."""
        expr = self.read(syntax, depth)
        return expr if sort_of(expr) in (REAL, VECTOR) else self.read(syntax, depth, REAL)

    def alike(self, *syntaxes: ast.expr, depth: int) -> list[Expr]:
        """Things of one sort. Beside a vector, 0 is one."""
        values = [self.read(syntax, depth) for syntax in syntaxes]
        if len(sorts := set(map(sort_of, values))) > 1 or TRUTH in sorts:
            values = [self.value(syntax, depth) for syntax in syntaxes]
        vectors = any(sort_of(value) == VECTOR for value in values)
        return [ZERO_VECTOR if vectors and value == number(0) else value for value in values]

    def arithmetic(self, op: str, *syntaxes: ast.expr, depth: int) -> Expr:
        """Functions of a vector are added and multiplied point by point."""
        parts = [self.read(syntax, depth) for syntax in syntaxes]
        if any(_is_function(sort_of(part), VECTOR) for part in parts):
            point = variable("x′", VECTOR)
            return function(point, make(op, *(at(p, point) if _is_function(sort_of(p)) else p for p in parts)))
        for part, syntax in zip(parts, syntaxes, strict=True):
            if sort_of(part) not in (REAL, VECTOR):
                self.read(syntax, depth, REAL)
        return make(op, *parts)

    def applied(self, result: Expr, arguments: Sequence[ast.expr], depth: int) -> Expr:
        for argument in arguments:
            sort = sort_of(result)
            result = at(result, self.read(argument, depth, sort[0] if _is_function(sort) else None))
        return result

    def expression(self, syntax: ast.expr, depth: int) -> Expr:
        match syntax:
            case ast.Name(key):
                return self.atom(self.words[key], syntax.col_offset)
            case ast.BinOp(left, operator, right):
                return self.arithmetic(_OPERATORS[type(operator)], left, right, depth=depth)
            case ast.UnaryOp(ast.Not(), part):
                return make("not", self.read(part, depth, TRUTH))
            case ast.UnaryOp(sign, part):
                return (
                    self.arithmetic("neg", part, depth=depth) if isinstance(sign, ast.USub) else self.value(part, depth)
                )
            case ast.Compare(left, [ast.In() | ast.NotIn() as relation], [right]):
                domain = self.domain(right, depth)
                member = make("in", term := self.read(left, depth, sort_of(domain)[1]), domain)
                if domain.op in ("everything", "interval") and not member.args:
                    # Nothing is asked of a member here, so `log(x) in reals` says just that it has a value.
                    member = conjunction(*conditions(term))
                return member if isinstance(relation, ast.In) else make("not", member)
            case ast.Compare(left, relations, others) if all(type(op) in _RELATIONS for op in relations):
                sides = self.alike(left, *others, depth=depth)
                links = [make(_RELATIONS[type(op)], *sides[i : i + 2]) for i, op in enumerate(relations)]
                return links[0] if len(links) == 1 else make("and", *links)
            case ast.BoolOp(connective, parts):
                name = "and" if isinstance(connective, ast.And) else "or"
                return make(name, *(self.read(part, depth, TRUTH) for part in parts))
            case ast.Tuple(parts) if len(parts) > 1:
                listed = [self.read(part, depth, TRUTH) for part in parts]
                for pair, second in zip(pairwise(listed), parts[1:], strict=True):
                    if _may_share_bounds(*pair):
                        cause = "this comma is ambiguous; for '0 < a, b < 1' write '0 < a < 1, 0 < b < 1', or use 'and'"
                        raise self.error(cause, second.col_offset - len(", "))
                return make("and", *listed)
            case ast.IfExp(test, then, otherwise):
                choices = self.alike(then, otherwise, depth=depth)
                return make("if", choices[0], self.read(test, depth, TRUTH), choices[1])
            case ast.Subscript(base, index):
                return self.subscript(base, index, depth)
            case ast.Call(ast.Name(key)) if not syntax.keywords:
                return self.application(syntax, self.words[key], depth)
            case ast.Call(callee) if not syntax.keywords:
                if _is_function(sort_of(target := self.read(callee, depth))):
                    return self.applied(target, syntax.args, depth)
                raise self.error("an operator is missing; write (a)*(b) for a product", callee.end_col_offset or 0)
            case ast.ListComp(element, generators):
                return self.generated(generators, depth, lambda: self.read(element, depth), self.listing)
            case ast.SetComp(element, generators):
                return self.image(element, generators, depth)
            case ast.Set(parts):
                members = self.alike(*parts, depth=depth)
                each = variable("x′′", sort_of(members[0]))
                choices = [make("==", each, member) for member in members]
                either = make("or", *choices) if choices[1:] else choices[0]
                return over("where", each, everything(each.tag), either)
            case ast.List():
                raise self.error("square brackets are for an index; group with round ones", syntax.col_offset)
        raise self.error("a number or a formula is expected here", syntax.col_offset)

    def atom(self, word: str, column: int) -> Expr:
        if word[0].isdigit() or word[0] == ".":
            digits, _, exponent = word.lower().partition("e")
            if len(word) > MAX_DIGITS or len(digits) + abs(int(exponent or 0)) > MAX_DIGITS:
                raise self.error(f"this number has more than {MAX_DIGITS} digits when written out", column)
            return Expr("num", value=Fraction(Decimal(word)))
        if word in self.bound:
            return _at_this_outcome(self.bound[word])
        if word in _NEVER_VARIABLES or word in self.terms:
            raise self.error(f"{word} is a function; write {word}(...)", column)
        if word not in self.names:
            return Expr(word) if word in CONSTANTS else variable(word)
        meaning = self.names[word]
        if clash := sorted(meaning.variables() & set(self.bound)):
            cause = f"{word} depends on {clash[0]}, which is bound here; write {word} out, or bind another letter"
            raise self.error(cause, column)
        return _at_this_outcome(meaning)

    def whole(self, syntax: ast.expr, depth: int, role: str) -> Expr:
        term = self.read(syntax, depth, REAL)
        if self.integers is not None and not is_whole(term, self.integers):
            cause = f"{role} must be a whole number; declare its variables as integers, or round it with floor"
            raise self.error(cause, syntax.col_offset)
        return term

    def subscript(self, base: ast.expr, index: ast.expr, depth: int) -> Expr:
        family = self.read(base, depth)
        if isinstance(index, ast.Name) and sort_of(outcome := self.read(index, depth)) == OUTCOME:
            return family.substitute({HERE.name: outcome})
        if not _is_function(sort_of(family), REAL):
            called = family.op == "var" and family.name in _OF_RANDOM
            hint = f"write {family}(...)" if called else "declare it with given=, as in 'real[]' or 'random[]'"
            raise self.error(f"{family} is not a family; {hint}", base.col_offset)
        if (rational_value(position := self.whole(index, depth, "an index")) or 0) < 0:
            raise self.error("a family is indexed from 0, and has no last member", index.col_offset)
        return at(family, position)

    def application(self, syntax: ast.Call, name: str, depth: int) -> Expr:
        arguments = syntax.args
        if name in self.terms:
            return self.own_term(syntax, name, depth)
        meaning = self.bound.get(name, self.names.get(name))
        if meaning is not None and _is_function(sort_of(meaning)):
            result = self.atom(name, syntax.col_offset)
            if _is_function(sort_of(result)):
                return self.applied(result, arguments, depth)
        if name in _OVER_GENERATOR and len(arguments) == 1 and isinstance(arguments[0], ast.GeneratorExp):
            return self.binder(_OVER_GENERATOR[name], arguments[0], depth)
        if name in ("max", "min") and len(arguments) > 2:
            parts = [self.read(argument, depth + len(arguments), REAL) for argument in arguments]
            return reduce(lambda left, right: make(name, left, right), parts)
        if name == "independent" and len(arguments) > 1:
            return make(name, *(self.random(argument, depth, name) for argument in arguments))
        name = SPELLINGS.get(name, name)
        count = FUNCTIONS.get(name) or _OF_RANDOM.get(name) or _OTHER.get(name)
        if count is None:
            raise self.error(self.unknown(name), syntax.col_offset)
        self.require_count(syntax, name, count)
        if name in _OF_RANDOM:
            others = [self.read(argument, depth, REAL) for argument in arguments[1:]]
            return make("all" if name == "always" else name, OUTCOMES, self.random(arguments[0], depth, name), *others)
        if name == "integral":
            return self.integral(*arguments, depth=depth)
        if name == "defined":
            return conjunction(*conditions(self.read(arguments[0], depth)))
        sorts = {"implies": TRUTH, "dot": VECTOR, "norm": VECTOR}
        parts = [
            self.read(part, depth, sorts[name]) if name in sorts else self.value(part, depth) for part in arguments
        ]
        return make(name, *parts)

    def unknown(self, name: str) -> str:
        if name in _OVER_GENERATOR:
            return f"{name} takes a generator, as in {name}(... for i in range(n))"
        if name == "range":
            return "a range may stand only after 'in'"
        # Advice to multiply would turn a misspelt function into a variable, and the claim into another one.
        uses = [key for key, word in self.words.items() if word == name]
        calls = [part for part in ast.walk(self.root) if isinstance(part, ast.Call)]
        called = [call for call in calls if isinstance(call.func, ast.Name) and call.func.id in uses]
        hint = f"; for a product write {name}*(...)" * (len(uses) > len(called) or name[0].isdigit())
        hint = hint or f"; declare it with given={{'{name}': 'real -> real'}}, or write {name}*(...)" * (len(name) == 1)
        known = ", ".join(sorted([*FUNCTIONS, *self.terms]))
        return f"{name} is not a known function{hint}. Known functions: {known}"

    def require_count(self, syntax: ast.Call, name: str, count: int) -> None:
        if len(syntax.args) != count:
            hint = "; for base 2 write log2(x)" * (name == "log")
            raise self.error(f"{name} takes {count} argument{'s' * (count != 1)}{hint}", syntax.col_offset)

    def own_term(self, syntax: ast.Call, name: str, depth: int) -> Expr:
        entry = self.terms[name]
        signature = Signature((REAL,) * entry) if isinstance(entry, int) else entry
        written = list(syntax.args)
        if signature.understood and len(written) == len(signature.parameters) - 1:
            self.words[key := f"{name} omits"] = signature.understood
            written.append(ast.copy_location(ast.Name(key), syntax))
        else:
            self.require_count(syntax, name, len(signature.parameters))
        parts = [self.read(part, depth, sort) for part, sort in zip(written, signature.parameters, strict=True)]
        arguments = (*parts, *[HERE] * signature.random)
        if signature.meaning is None:
            return node("call", arguments, name, signature.result)
        return node("named", arguments, name, signature.meaning)

    def random(self, syntax: ast.expr, depth: int, word: str) -> Expr:
        """A term as a function of the outcome."""
        term = self.read(syntax, depth)
        if _is_function(sort_of(term), OUTCOME):
            return term
        fixed = not any(part.tag == OUTCOME for part in term.walk())
        if self.integers is not None and fixed and term.variables():
            cause = (
                f"nothing here is random, so {word}(...) would say nothing; declare it, as in given={{'X': 'random'}}"
            )
            raise self.error(cause, syntax.col_offset)
        if word == "independent" and sort_of(term) == TRUTH:
            term = make("if", 1, term, 0)
        return function(HERE, expanded(term, sort_of(term)))

    def end(self, syntax: ast.expr) -> Expr | None:
        """An infinite end of a range."""
        if isinstance(syntax, ast.UnaryOp) and isinstance(syntax.op, ast.USub):
            return None if (end := self.end(syntax.operand)) is None else -end
        return INFINITY if isinstance(syntax, ast.Name) and self.words[syntax.id] == "inf" else None

    def interval(self, ends: Sequence[ast.expr], depth: int) -> Expr:
        return make("interval", *(self.read(e, depth, REAL) if (far := self.end(e)) is None else far for e in ends))

    def domain(self, syntax: ast.expr, depth: int) -> Expr:
        match syntax:
            case ast.Name(key) if self.words[key] in _NAMED_SETS and self.words[key] not in self.names:
                return _NAMED_SETS[self.words[key]]
            case ast.Call(ast.Name(key), parts) if (word := self.words[key]) in _SPACES and word not in self.terms:
                wholes = [self.domain(part, depth + 1) for part in parts]
                sorts = [*_SPACES[word], *(whole.tag for whole in wholes)]
                if len(sorts) != 2 or any(whole.op != "everything" for whole in wholes):
                    cause = "write families(reals), sets(vectors) or functions(vectors, reals), and restrict it with if"
                    raise self.error(cause, syntax.col_offset)
                return everything((sorts[0], sorts[1]))
            case ast.Call(ast.Name(key), [_, _] as ends) if self.words[key] == "interval":
                return self.interval(ends, depth)
            case ast.Call(ast.Name(key), ends) if self.words[key] == "range":
                if len(ends) not in (1, 2):
                    raise self.error("write range(stop) or range(start, stop)", syntax.col_offset)
                role = "the end of a range"
                read = [self.whole(e, depth, role) if (far := self.end(e)) is None else far for e in ends]
                return make("range", *[0] * (len(read) == 1), *read)
        found = self.read(syntax, depth)
        if not isinstance(sort := sort_of(found), tuple) or sort[0] != SET:
            raise self.error("a range or a set is expected here; declare a set with given=", syntax.col_offset)
        return found

    def within(self, target: ast.expr, domain: Expr, inside: Callable[[Expr], Expr]) -> Expr:
        """Read something in the scope of a new variable, which has a name that cannot be typed."""
        word = self.words[target.id] if isinstance(target, ast.Name) else ""
        if word in self.terms or not is_variable_name(word):
            raise self.error("one variable's name is expected here", target.col_offset)
        outer = self.bound
        taken = {known.name for known in outer.values()}
        name = next(name for marks in range(1, MAX_DEPTH + 2) if (name := word + "′" * (marks + 2)) not in taken)
        self.bound = {**outer, word: variable(name, sort_of(domain)[1])}
        if self.integers is not None:
            (self.integers.add if is_whole(domain, self.integers) else self.integers.discard)(name)
        try:
            return inside(self.bound[word])
        finally:
            self.bound = outer

    def generated(
        self,
        generators: Sequence[ast.comprehension],
        depth: int,
        element: Callable[[], Expr],
        close: Callable[[Expr, Expr, list[Expr], Expr], Expr],
    ) -> Expr:
        """`close` makes one binder from a variable, its set, its conditions and a body. Several generators nest."""
        if not generators:
            return element()
        first, *rest = generators
        domain = self.domain(first.iter, depth)

        def inside(each: Expr) -> Expr:
            tests = [self.read(test, depth, TRUTH) for test in first.ifs]
            return close(each, domain, tests, self.generated(rest, depth + 1, element, close))

        return self.within(first.target, domain, inside)

    def binder(self, op: str, syntax: ast.GeneratorExp, depth: int) -> Expr:
        def close(each: Expr, domain: Expr, tests: list[Expr], body: Expr) -> Expr:
            if tests and op in ("sum", "product"):
                neutral = ZERO_VECTOR if sort_of(body) == VECTOR else number(int(op == "product"))
                body = make("if", body, conjunction(*tests), neutral)
            elif tests:
                domain = over("where", each, domain, conjunction(*tests))
            if op == "product" and domain.op == "range" and domain.args[1] == INFINITY:
                return make("exp", over("sum", each, domain, make("log", body)))
            if op == "some" and body != _at_this_outcome(each):
                raise SortError("write some(x for x in K if ...), with the variable itself in front")
            return _at_this_outcome(make(op, domain)) if op == "some" else over(op, each, domain, body)

        if op == "independent family":
            if syntax.generators[1:] or syntax.generators[0].ifs:
                raise SortError("independent takes one range, with no condition")
            return self.generated(
                syntax.generators, depth, lambda: self.random(syntax.elt, depth, "independent"), close
            )
        return self.generated(syntax.generators, depth, lambda: self.read(syntax.elt, depth), close)

    def listing(self, each: Expr, domain: Expr, tests: list[Expr], body: Expr) -> Expr:
        if tests or domain.op not in ("everything", "integers"):
            raise SortError("a family is written [... for i in integers], and a function [... for x in reals]")
        return function(each, expanded(body, sort_of(body)))

    def image(self, element: ast.expr, generators: Sequence[ast.comprehension], depth: int) -> Expr:
        """The set of the values of a term."""
        member: list[Expr] = []

        def value() -> Expr:
            term = self.read(element, depth)
            member.append(variable("x′′", sort_of(term)))
            return make("==", member[0], term)

        def close(each: Expr, domain: Expr, tests: list[Expr], body: Expr) -> Expr:
            domain = over("where", each, domain, conjunction(*tests)) if tests else domain
            return domain if not generators[1:] and body.args[1] == each else over("any", each, domain, body)

        found = self.generated(generators, depth, value, close)
        return over("where", member[0], everything(member[0].tag), found) if found.op == "any" else found

    def integral(self, integrand: ast.expr, target: ast.expr, *ends: ast.expr, depth: int) -> Expr:
        domain = self.interval(ends, depth)
        return self.within(target, domain, lambda x: over("integral", x, domain, self.read(integrand, depth, REAL)))
