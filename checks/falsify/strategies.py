"""The falsifier's generators as Hypothesis strategies, for your own property tests."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checks.falsify.automatic import shapes
from checks.falsify.automatic.blueprint import Blueprint
from checks.falsify.automatic.hypotheses import parts_of, unfolded
from checks.falsify.automatic.shapes import Variable
from checks.falsify.parameters import Choice, Parameter, Point
from checks.falsify.reading import Inadmissible
from numerics.arguments import Floats
from theory.formula.parse import declare, parse_formula
from theory.formula.syntax import SET, VECTOR

__all__ = ["Model", "laws", "models", "point_sets"]


class Model:
    """Values for some variables, at which their hypotheses hold."""

    def __init__(self, blueprint: Blueprint, setting: Point) -> None:
        self._blueprint, self._setting, self._built = blueprint, setting, blueprint.build(setting)

    def __repr__(self) -> str:
        return f"Model({self._blueprint.describe(self._built)})"

    def __getitem__(self, name: str) -> Any:
        """A number, a vector, or a set with a point in each row."""
        return self.members(name)

    def members(self, name: str, *counts: int) -> Any:
        """The first members of a fixed family, with one count for each index."""
        given = self._built.values[name]
        if isinstance(given, Variable):
            raise ValueError(f"{name} is random; use sample()")
        indices = self._indices(name, counts)
        found = self._shaped(name, (given(indices) if indices else given).low, counts)
        return int(found) if name in self._blueprint.integers else found[()]

    def sample(self, name: str, size: int, *counts: int, rng: Any = None) -> Floats:
        """`size` independent outcomes of a random variable, or of the first members of a random family."""
        given, indices = self._built.values[name], self._indices(name, counts)
        if not isinstance(given, Variable):
            raise ValueError(f"{name} is not random")
        shape = (size, *(1 if given.copies else count for count in counts), given.coordinates)
        with np.errstate(all="ignore"):
            drawn = given.law.placed(shapes.point(given.law.draw(np.random.default_rng(rng), shape)), indices)
        return self._shaped(name, drawn.middle, (size, *counts))

    def _indices(self, name: str, counts: Sequence[int]) -> list[Any]:
        if len(counts) != (needed := parts_of(self._blueprint.variables[name].tag)[1]):
            raise ValueError(f"{name} has {needed} indices, so give as many counts; got {len(counts)}")
        return [index[..., None] for index in np.indices(counts, sparse=True)]

    def _shaped(self, name: str, values: Floats, counts: Sequence[int]) -> Any:
        values = np.broadcast_to(values, (*counts, values.shape[-1])).copy() if counts else values
        return values if parts_of(self._blueprint.variables[name].tag)[2] in (VECTOR, (SET, VECTOR)) else values[..., 0]


def models(given: Mapping[str, str], assume: Sequence[str] = ()) -> st.SearchStrategy[Model]:
    """Models of variables with these sorts, written as for `prove`, in which every assumption certainly holds."""
    names, integers = declare(given)
    hypotheses = [unfolded(parse_formula(text, names=names, integers=integers)) for text in assume]
    blueprint = Blueprint(hypotheses, list(names.values()), integers, {})

    def built(setting: Point) -> Model | None:
        with suppress(Inadmissible):
            return Model(blueprint, setting)
        return None

    settings = st.fixed_dictionaries({name: _values(one) for name, one in blueprint.parameters.items()})
    return settings.map(built).filter(lambda model: model is not None)  # type: ignore[return-value]


def laws(*assume: str) -> st.SearchStrategy[Any]:
    """Samplers `draw(size, rng=None)` of two-point, sparse, bounded, heavy-tailed and normal laws of X."""
    return models({"X": "random"}, assume).map(_Sampler)


def point_sets(*assume: str) -> st.SearchStrategy[Floats]:
    """Sets K of vectors, as arrays with a point in each row."""
    return models({"K": "set"}, assume).map(lambda model: model["K"])


class _Sampler:
    def __init__(self, model: Model) -> None:
        self.model = model

    def __call__(self, size: int, rng: Any = None) -> Floats:
        return self.model.sample("X", size, rng=rng)

    def __repr__(self) -> str:
        return repr(self.model)


def _values(parameter: Parameter) -> st.SearchStrategy[Any]:
    """Spread evenly over a range's orders of magnitude."""
    if isinstance(parameter, Choice):
        return st.sampled_from(parameter.options)
    return st.integers(0, 96).map(lambda step: parameter.at(step / 96))
