"""The shape of a batch of models, and how a column of real numbers, its *genes*, becomes one model of that shape."""

from dataclasses import dataclass
from math import inf, prod

import numpy as np

from theory.formula import floating
from theory.formula.syntax import TRUTH, VECTOR, Sort
from theory.models.arrays import Scope, TooLarge, World
from theory.models.question import Question, Variable
from theory.models.sampling import FEATURES
from theory.models.spaces import WINDOW, Array, Space, Table

MAX_OUTCOMES = 300
MAX_NORMALS = 3
# The most numbers that one array may hold.
MAX_CELLS = 3_000_000


@dataclass(frozen=True)
class Shape:
    """`law` is "joint" (one source), "product" (a source for each independent variable), "rows" (one for each index),
    "fewest" (shared wherever independence allows), "iid" (a product of like members) or "long" (the same, with outcomes
    by counts). `mirrored` sets are symmetric.
    """

    sizes: tuple[int, ...] = ()
    law: str = "joint"
    atoms: int = 2
    dimension: int = 1
    elements: int = 2
    mirrored: bool = False
    # The one feature that functions are built from, or None for all.
    feature: int | None = None
    # Whether a constant bound, or independence, of some members of a family is laid on all of them.
    bounded: bool = True


@dataclass(frozen=True)
class Slot:
    """Where a variable's genes are. A `tied` family has equal members, apart from their sources."""

    variable: Variable
    lengths: tuple[int, ...]
    tied: bool
    width: int
    coordinates: int
    start: int
    sources: Array

    @property
    def members(self) -> int:
        return prod(length + 1 for length in self.lengths)

    @property
    def genes(self) -> int:
        return (1 if self.tied else self.members) * self.width * self.coordinates


class Layout:
    def __init__(self, question: Question, shape: Shape, probing: bool = False) -> None:
        self.question, self.shape = question, shape
        self.sizes = dict(zip(question.sizes, shape.sizes, strict=True))
        self.reads = min(max(shape.sizes, default=2), 6)
        self.copies = self._copies() if shape.law == "long" else 0
        reach = {} if probing or self.copies else _reach(question, shape)
        self.slots: dict[str, Slot] = {}
        self._sources: dict[tuple[bool, object], int] = {}
        self._users: dict[tuple[bool, object], set[str]] = {}
        self._signs: set[int] = set()
        self.genes = 0
        for name, variable in question.variables.items():
            if name not in self.sizes:
                lengths = reach.get(name, (0,) * variable.families)
                self.slots[name] = slot = self._slot(variable, lengths)
                self.genes += slot.genes
        self.normals = sum(is_normal for is_normal, _ in self._sources)
        self.finite = len(self._sources) - self.normals
        self.atoms = shape.atoms if self.finite else 1
        self.outcomes = min(self.copies + 1, WINDOW) if self.copies else self.atoms**self.finite
        if not self.copies and (self.outcomes > (4 if self.normals else MAX_OUTCOMES) or self.normals > MAX_NORMALS):
            raise TooLarge
        self.outcomes *= 800 * min(self.normals, 2) or 1
        self._weights = self.genes
        self.genes += self.atoms * (1 if shape.law == "iid" else max(self.finite, 1))

    def _copies(self) -> int:
        (ends,) = {node.args for node in self.question.nodes if node.op == "range"}
        tables = {name: Table(np.full((1, 1, 1), float(size))) for name, size in self.sizes.items()}
        return max(1, int(Scope(World(tables, Space(np.ones((1, 1, 1))))).value(ends[1] - ends[0]).item()))

    def _slot(self, variable: Variable, lengths: tuple[int, ...]) -> Slot:
        shape = self.shape
        inputs = sum(coordinates_of(sort, shape.dimension, self.reads) for sort in variable.inputs)
        widths = {"fixed": 1, "normal": 2, "set": shape.elements, "rule": 1 + len(FEATURES) * inputs}
        sources = []
        for indices in np.ndindex(*(length + 1 for length in lengths)) if variable.is_random else ():
            # The member that stands for all other indices shares a source with the first.
            listed = tuple(index % max(length, 1) for index, length in zip(indices, lengths, strict=True))
            if not shape.bounded and listed and (span := self._independent_span(variable)) and listed[0] not in span:
                listed = (span[0], *listed[1:])
            sources.append(self._source(variable, listed))
        tied = shape.law in ("iid", "long") and (variable.is_random or shape.law == "long" or shape.mirrored)
        coordinates = shape.dimension if variable.leaf == VECTOR else 1
        return Slot(
            variable, lengths, tied, widths.get(variable.kind, shape.atoms), coordinates, self.genes, np.array(sources)
        )

    def _independent_span(self, variable: Variable) -> range:
        """The members that are said to be independent, if one plain range says so."""
        nodes = [n for n in self.question.nodes if n.op == "independent family" and variable.name in n.variables()]
        ends = nodes[0].args[0].args if len(nodes) == 1 else ()
        if not ends or not all(end.plain and end.variables() <= set(self.sizes) for end in ends):
            return range(0)
        return range(*(int(floating.evaluate(end, self.sizes)) for end in ends))

    def _source(self, variable: Variable, indices: tuple[int, ...]) -> int:
        is_normal, law = variable.kind == "normal", self.shape.law
        apart = variable.independent or not any(v.independent for v in self.question.variables.values())
        name: object = indices[:1] if law == "rows" and indices else (variable.name, indices)
        if law == "fewest" and not indices:
            shared = (
                key for key, names in self._users.items() if key[0] == is_normal and self._may_share(variable, names)
            )
            name = next((key[1] for key in shared), name)
        if (law in ("joint", "long") or not apart) and not (is_normal and variable.leaf == VECTOR):
            name = next((known for kind, known in self._sources if kind == is_normal), name)
        number = self._sources.setdefault((is_normal, name), sum(kind == is_normal for kind, _ in self._sources))
        for coordinate in range(1, self.shape.dimension if is_normal and variable.leaf == VECTOR else 1):
            self._sources.setdefault((True, (name, coordinate)), sum(kind for kind, _ in self._sources))
        self._users.setdefault((is_normal, name), set()).add(variable.name)
        self._signs |= {number} if variable.kind == "rademacher" else set()
        return number

    def _may_share(self, variable: Variable, others: set[str]) -> bool:
        return not any((variable.name, other) in self.question.apart for other in others)

    def world(self, genes: Array) -> World:
        """`genes` has a column for each model."""
        batch = genes.shape[1]
        tables = {name: Table(np.full((1, 1, 1), float(size))) for name, size in self.sizes.items()}
        for name, slot in self.slots.items():
            raw = genes[slot.start : slot.start + slot.genes].reshape(-1, slot.width, slot.coordinates, batch)
            data = np.broadcast_to(self._decoded(slot, raw), (slot.members, *raw.shape[1:]))
            data = data.transpose(0, 1, 3, 2).reshape(-1, batch, slot.coordinates).copy()
            if self.question.has_series and slot.lengths and not slot.tied:
                data[-slot.width :] = 0
            kind = "random" if slot.variable.kind == "rademacher" else slot.variable.kind
            tables[name] = Table(data, slot.lengths, kind, slot.width, slot.sources)
        weights = np.abs(genes[self._weights : self.genes]).reshape(-1, self.atoms, batch)
        weights = np.where(weights == 0, 1, weights) * np.ones((max(self.finite, 1), 1, 1))
        weights[0, 1:] /= 100 if self.copies > 5 * WINDOW else 1  # only a rare atom's counts fit the window
        weights[sorted(self._signs)] = 1
        space = Space(weights / weights.sum(1, keepdims=True), self.normals, self.copies, self.shape.law != "joint")
        return World(tables, space, self.shape.dimension, reads=self.reads, room=MAX_CELLS // batch)

    def _decoded(self, slot: Slot, raw: Array) -> Array:
        variable, half = slot.variable, slot.width // 2
        if variable.kind == "rademacher" or variable.leaf == TRUTH:
            raw = np.where(raw > 0, 1.0, -1.0)
        elif variable.kind != "normal":
            raw = np.rint(2 * raw) if variable.whole else raw
            raw = _bounded(variable, raw) if self.shape.bounded or not variable.families else raw
        if variable.kind == "rule" and self.shape.feature is not None:
            cells = np.arange(slot.width)
            raw = raw * ((cells == 0) | ((cells - 1) % len(FEATURES) == self.shape.feature))[:, None, None]
        if half and (variable.kind == "rademacher" or (variable.kind == "set" and self.shape.mirrored)):
            raw = np.concatenate([raw[:, : slot.width - half], -raw[:, :half]], 1)
        return raw


def coordinates_of(sort: Sort, dimension: int, reads: int) -> int:
    if isinstance(sort, tuple):
        return reads * coordinates_of(sort[1], dimension, reads)
    return dimension if sort == VECTOR else 1


def _bounded(variable: Variable, raw: Array) -> Array:
    """A map into the variable's constant bounds, which keeps numbers simple and reaches closed ends."""
    low, high, size = variable.low, variable.high, np.abs(raw)
    if low == -inf or high == inf:
        return raw if low == -inf and high == inf else low + size if high == inf else high - size
    if variable.whole or high - low > 4:
        return np.clip(size if low >= 0 else raw, low, high)
    return low + (high - low) * (size / (1 + size) if variable.strict else np.clip(raw, 0, 1))


def _reach(question: Question, shape: Shape) -> dict[str, tuple[int, ...]]:
    """How many members of each family the formulas look at, found by evaluating them once."""
    if not any(variable.families for variable in question.variables.values()):
        return {}
    layout = Layout(question, Shape(shape.sizes, atoms=1, elements=1), probing=True)
    world = layout.world(np.ones((layout.genes, 1)))
    world.space.normals = 0
    for name, table in world.tables.items():
        world.tables[name] = Table(table.data, table.lengths, table.kind, table.width, table.sources, {})
    scope = Scope(world)
    for formula in (question.goal, *question.hypotheses):
        scope.value(formula)
    lengths = {}
    for name, variable in question.variables.items():
        found = [int(world.tables[name].reach.get(level, -1)) + 1 for level in range(variable.families)]
        lengths[name] = tuple(length if length <= 40 // variable.families**2 else 3 for length in found)
    return lengths
