"""Small random terms. They use few names, each at every sort, so that a variable is often at risk of capture."""

import random
from fractions import Fraction

from theory.formula.binding import OUTCOMES, ZERO_VECTOR, at, function, over
from theory.formula.syntax import OUTCOME, REAL, RELATIONS, SET, THIS_OUTCOME, TRUTH, VECTOR
from theory.formula.tree import make, node, number, variable

FAMILY, REALS = (REAL, REAL), (SET, REAL)
# The last three are names that the rules themselves would choose.
NAMES = ("y", "x", "i", "w")


class Terms(random.Random):
    def letter(self, sort):
        return variable(self.choice(NAMES if sort != OUTCOME else (THIS_OUTCOME, "w")), sort)

    def term(self, sort, depth=2):
        if depth <= 0 or sort == OUTCOME or self.random() < 0.1:
            numeral = sort == REAL and self.random() < 0.3
            return number(self.choice([0, 1, 2, -1, Fraction(1, 2)])) if numeral else self.letter(sort)
        if isinstance(sort, tuple) and sort[0] != SET:
            return self.function(*sort, depth)
        return self.choice(self._ways(sort, depth - 1))()

    def formula(self, depth=2):
        return self.term(TRUTH, depth)

    def function(self, argument, result, depth=2):
        """It usually mentions its variable."""
        letter, body = self.letter(argument), self.term(result, depth - 1)
        read = at(self.letter((argument, result)), letter)
        if result in (REAL, VECTOR, TRUTH) and self.random() < 0.8:
            body = self.choice([read, make(self.choice(("and", "or") if result == TRUTH else "+-"), body, read)])
        return function(letter, body)

    def range(self):
        """It may be empty, and its ends need not be whole."""
        return make("range", self.choice([number(0), self.term(REAL, 0)]), self.term(REAL, 0))

    def domain(self, depth=1):
        """A set with the sort of its members."""
        sort = self.choice([REAL, REAL, REAL, VECTOR, FAMILY, REALS, OUTCOME])
        return OUTCOMES if sort == OUTCOME else self.term((SET, sort), depth), sort

    def binder(self, op, result, depth=2, domain=None):
        if domain is None:
            fixed = {"sum": (self.range(), REAL), "product": (self.range(), REAL)}
            domain = fixed.get(op) or ((OUTCOMES, OUTCOME) if op in ("E", "Var", "Pr", "rademacher") else self.domain())
        return make(op, domain[0], self.function(domain[1], result, depth))

    def named(self, sort, depth):
        """Different definitions share one name."""
        a, b = variable("a"), variable("b", FAMILY)
        value = self.choice([at(b, a), a / at(b, number(0)), over("sum", a, make("range", 0, a), at(b, a))])
        body = {REAL: value, TRUTH: make("<=", value, 1), REALS: make("range", 0, make("min", value, 3))}[sort]
        arguments = self.term(REAL, depth), self.term(FAMILY, depth)
        return node("named", arguments, "term", function(a, function(b, body)))

    def _ways(self, sort, depth):
        def build(ops, *sorts):
            return lambda: make(self.choice(ops), *(self.term(each, depth) for each in sorts))

        def bind(ops, result):
            return lambda: self.binder(self.choice(ops), result, depth + 1)

        ways = [build(["at"], (argument, sort), argument) for argument in (REAL, OUTCOME)]
        ways += [lambda: self.named(sort, depth)] * (sort in (REAL, TRUTH, REALS))
        if sort == TRUTH:
            ways += [build(RELATIONS, REAL, REAL)] * 4 + [build(["not"], TRUTH), build(["in"], REAL, REALS)]
            ways += [build(["and", "or", "implies"], TRUTH, TRUTH), build(["==", "!="], VECTOR, VECTOR)]
            return [*ways, bind(["all", "any"], TRUTH), bind(["all", "any"], TRUTH)]
        if sort in (REAL, VECTOR):
            ways += [build("+-", sort, sort), build("*/", sort, REAL), build(["neg"], sort)]
            ways += [build(["if"], sort, TRUTH, sort), build(["some"], (SET, sort)), bind(["sum", "E"], sort)]
        if sort == REAL:
            ways += [build(["abs", "floor", "ceil", "sqrt"], REAL), build(["max", "min"], REAL, REAL)]
            ways += [build(["dot"], VECTOR, VECTOR), build(["norm"], VECTOR), bind(["Pr"], TRUTH)]
            ways += [bind(["sup", "inf", "greatest", "least", "product", "Var"], REAL)]
            return [*ways, lambda: self.term(REAL, depth) ** self.choice([-2, -1, 0, 2, 3])]
        if sort == VECTOR:
            return [*ways, lambda: ZERO_VECTOR]
        where = [lambda: make("where", self.term(sort, depth), self.function(sort[1], TRUTH, depth + 1))]
        return [lambda: self.letter(sort), *where, *ways[2:], *[self.range] * 2 * (sort == REALS)]
