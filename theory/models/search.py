"""The search for a small model in which the hypotheses hold and the claim fails.

It tries one shape after another, smallest first, in rounds of ever longer climbs. A violation in floating point is
rounded to simple numbers, and counts only once `theory.proof.models.judge` has confirmed it.
"""

import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, islice, product
from math import inf, prod
from operator import le

import numpy as np

from theory.formula import floating
from theory.formula.syntax import VECTOR
from theory.formula.tree import Expr, make
from theory.models import exact
from theory.models.arrays import TooLarge, Unsupported
from theory.models.climb import ISLAND, UNDEFINED, UNMET, Landscape, climb
from theory.models.layout import Layout, Shape
from theory.models.moves import plan
from theory.models.question import Question
from theory.models.sampling import FEATURES
from theory.models.spaces import Array
from theory.proof.certificate import Certificate
from theory.proof.models.judge import CUTS, judge
from theory.proof.models.model import Model
from theory.proof.models.scalars import Imprecise
from theory.proof.problem import CertificateError, Problem

CHEAP, THOROUGH = 30_000, 400_000
BATCH = 128
# For each round: the number of shapes, and of generations for each. The last round is repeated.
ROUNDS = ((12, 3), (12, 16), (12, 40), (8, 100))
_LONG = (40, 1000, 20_000, 12, 150, 1000)
_LEMMA_SECONDS, _FINEST_SECONDS = 2.0, 2.5
# The search only proposes. If it trips over one shape, the other shapes and the search for a proof must go on.
_MISHAPS = (ValueError, LookupError, ArithmeticError)


@dataclass(frozen=True)
class Found:
    """`verdict` is "refuted" or "undefined", as `judge` gives it."""

    verdict: str
    model: Model
    evaluations: int


def find_model(
    goal: Expr | None,
    assumptions: Sequence[Expr],
    integers: Collection[str] = (),
    effort: int = THOROUGH,
    timeout: float | None = None,
    seed: int = 0,
) -> Found | None:
    """A confirmed model of the assumptions in which the goal, if there is one, is false or undefined.

    `effort` is the number of candidates to evaluate, a large one counting as several. None proves nothing.
    """
    deadline = inf if timeout is None else time.monotonic() + timeout
    try:
        question = Question(make(">=", 0, 1) if goal is None else goal, assumptions, integers)
        with np.errstate(all="ignore"):
            return _Search(question, effort, deadline, np.random.default_rng(seed)).run()
    except _MISHAPS:
        return None


class _Search:
    def __init__(self, question: Question, effort: int, deadline: float, rng: np.random.Generator) -> None:
        self.question, self.effort, self.deadline, self.rng = question, effort, deadline, rng
        self.spent = 0
        # How clear a violation must be. It rises each time that one turns out to be an error of rounding or quadrature.
        self.clear = 1e-7
        self.undefined: Found | None = None
        self.doubts = 0
        self._lemmas: dict[Problem, Certificate | None] = {}
        self._sizes = _sizes(question)

    @property
    def is_over(self) -> bool:
        return self.spent >= self.effort or time.monotonic() >= self.deadline

    def run(self) -> Found | None:
        for number in count() if self._sizes else ():
            shapes, generations = ROUNDS[min(number, len(ROUNDS) - 1)]
            for position, shape in enumerate(self._shapes(shapes, number)):
                if self.is_over:
                    break
                try:
                    if found := self._explore(shape, generations, varied=number > 0 and position % 2 == 1):
                        return self._shrunk(found, shape)
                except Unsupported:
                    return None
                except (TooLarge, *_MISHAPS):
                    self.spent += 4 * BATCH
            # A refutation outranks a model in which the claim is undefined, so the search goes on for a while.
            if self.is_over or (self.undefined and number >= 1):
                break
        return self.undefined

    def _shrunk(self, found: Found, shape: Shape) -> Found:
        """A smaller model is easier to read, so a few smaller shapes get a short climb."""
        earlier = [] if shape.law == "long" else self._sizes[: self._sizes.index(shape.sizes)]
        smaller = [replace(shape, sizes=sizes) for sizes in earlier if all(map(le, sizes, shape.sizes))][:4]
        simpler = [replace(each, atoms=2) for each in (*smaller, shape) if each.atoms > 2]
        for each in sorted([*simpler, *smaller], key=lambda each: (sum(each.sizes), each.atoms)):
            with suppress(TooLarge, *_MISHAPS):
                if not self.is_over and (better := self._explore(each, 4, varied=False)):
                    return better
        return found

    def _shapes(self, wanted: int, level: int) -> list[Shape]:
        question, rng = self.question, self.rng
        variables = question.variables.values()
        random = [v for v in variables if v.is_random]
        laws = ["joint"] * 3 * (not any(v.independent for v in random))
        laws += ["product"] * (len(random) > 1 or any(v.families or v.independent for v in random))
        laws += ["iid"] * 2 * any(v.families for v in random) + ["rows"] * (sum(v.families for v in random) > 1)
        laws += ["fewest"] * (len(random) > 2 and bool(question.apart))

        def small(options: Sequence[int], used: bool) -> int:
            return options[int(len(options) * rng.random() ** (2.5 if level == 0 else 1.4))] if used else options[0]

        shapes = []
        for _ in range(wanted):
            law = laws[rng.integers(len(laws))]
            sizes = self._sizes[small(range(len(self._sizes)), True)]
            atoms = (
                (2, 4) if any(v.kind == "rademacher" for v in random) else (2, 3, 4, 6) if law == "joint" else (2, 2, 3)
            )
            shape = Shape(
                sizes,
                law,
                small(atoms, bool(random)),
                small((1, 2, 2, 3), any(v.leaf == VECTOR or VECTOR in str(v.inputs) for v in variables)),
                small((2, 1, 3, 4), any(v.kind == "set" for v in variables)),
                bool(rng.random() < 0.3),
                int(rng.integers(len(FEATURES))) if any(v.inputs for v in variables) and rng.random() < 0.6 else None,
                not question.has_several_ranges or rng.random() < 0.6,
            )
            shapes.append(shape)
        # A constant in a tail bound shows only in a long family.
        stated = [sizes[0] for sizes in self._sizes if sizes and sizes[0] > 20][:1]
        lengths = [*stated, *_LONG[: 3 * level]] if question.is_exchangeable() else []
        long = [Shape((length,), "long", dimension=shapes[0].dimension) for length in lengths]
        return long + sorted(
            shapes, key=lambda shape: (sum(shape.sizes) + 1) * shape.atoms * shape.dimension * shape.elements
        )

    def _explore(self, shape: Shape, generations: int, varied: bool) -> Found | None:
        layout, rng = Layout(self.question, shape), self.rng
        moves = plan(layout, rng if varied else None, not layout.normals and rng.random() < 0.8 + layout.copies)
        landscape = Landscape(layout, moves, "logarithm" if rng.random() < (0.9 if layout.copies else 0.5) else "ratio")
        width = layout.outcomes * (2 if layout.copies else prod(max(size, 1) for size in shape.sizes))
        size = BATCH if width <= 100 else BATCH // 2 if width <= 300 else 2 * ISLAND
        cost = max(BATCH, size * width // 100)
        best, stalled, left = inf, 0, generations
        for genes, scores in climb(landscape, rng, size):
            self.spent += cost
            lowest = scores.min()
            if lowest < -self.clear <= best:  # a few more steps leave room for rounding
                left = 1 if lowest < -0.05 else 6
            stalled = (
                0 if lowest < best - 0.01 * abs(best if best < UNMET else best - UNMET) or best == inf else stalled + 1
            )
            best, left = min(best, lowest), left - 1
            if self.undefined is None and self.doubts < 4 and left == generations - 1 and not layout.copies:
                # With large numbers it is more likely to be an overflow.
                modest = (scores == UNDEFINED) & (np.abs(genes).max(0) <= 4)
                if modest.any():
                    self.doubts += 1
                    self.undefined = self._confirmed(landscape, genes[:, modest.argmax()], UNDEFINED)
            if left <= 0 or stalled > 4 + generations // 5 or self.is_over:
                break
        if best >= -self.clear:
            return None
        found = self._confirmed(landscape, genes[:, scores.argmin()], best)
        if found is None:
            self.clear = min(max(4 * self.clear, -1.2 * best), 0.02) if best > -0.02 else self.clear
            self.spent += 20 * BATCH
        elif found.verdict == "undefined":
            self.undefined = self.undefined or found
            return None
        return found

    def _confirmed(self, landscape: Landscape, genes: Array, score: float) -> Found | None:
        def below(limit: float) -> Callable[[Array], Array]:
            return lambda scores: scores == UNDEFINED if score == UNDEFINED else scores <= limit

        genes = exact.simplified(landscape.scores, genes, below(max(score / 3, -0.02)))
        for model in islice(exact.models(landscape, genes, below(max(score / 6, -0.01))), 3):
            if time.monotonic() >= self.deadline:
                break
            used: dict[Problem, Certificate] = {}
            is_hurried = self.effort <= CHEAP or self.deadline - time.monotonic() < _FINEST_SECONDS
            try:
                verdict = judge(*self.question.stated, model, partial(self._certify, used), len(CUTS) - is_hurried)
            except Imprecise:  # that was slow, and another rounding would fare no better
                self.spent += self.effort // 8
                break
            except CertificateError:
                continue
            return Found(verdict, replace(model, lemmas=tuple(used.values())), self.spent)
        return None

    def _certify(self, used: dict[Problem, Certificate], problem: Problem) -> Certificate | None:
        from theory.search.decide import decide  # slow to load, and needed only for quantifiers over the reals

        if problem not in self._lemmas:
            self.spent += 20 * BATCH
            self._lemmas[problem] = decide(
                problem, max(min(_LEMMA_SECONDS, self.deadline - time.monotonic()), 1e-3)
            ).certificate
        if (certificate := self._lemmas[problem]) is not None:
            used[problem] = certificate
        return certificate


def _sizes(question: Question) -> list[tuple[int, ...]]:
    """Values for the variables that fix a model's shape which meet the hypotheses about them alone, smallest first."""
    names = question.sizes
    own = [h for h in question.hypotheses if h.plain and h.variables() and h.variables() <= set(names)]
    stated = {int(node.value) + more for h in own for node in h.walk() if node.op == "num" for more in (0, 1)}
    families = any(variable.families for variable in question.variables.values())
    usual = [0, 1, 2, 3, 4, 5, 6, 8, 12, 20] + [50, 200, 1000] * (not families)
    values = sorted({*usual[: max(3, 16 - 3 * len(names))], *stated})
    rows = np.array(list(islice(product(values, repeat=len(names)), 50_000)), dtype=int)
    for hypothesis in own:
        rows = rows[floating.evaluate(hypothesis, dict(zip(names, rows.T, strict=True)))]
    return sorted(map(tuple, rows.tolist()), key=lambda row: (sum(row) + 2 * row.count(0) * (len(row) > 1), row))
