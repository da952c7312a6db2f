"""The model that a construction's `example` describes. The checker then tests the claim in it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from theory.proof.models.model import Family, Model, Table


def stated_model(example: Mapping[str, Any]) -> Model:
    """A dict of values and their probabilities is a random variable, independent of the others.

    A list is a family, a tuple is a vector, and anything else is a fraction.
    """
    sources: list[tuple[Fraction, ...]] = []
    dimensions = {1}

    def read(value: Any) -> Any:
        if isinstance(value, Mapping):
            sources.append(tuple(map(read, value.values())))
            return Table(len(sources) - 1, tuple(map(read, value)))
        if isinstance(value, list) and value:
            members = tuple(map(read, value))
            return Family(members, members[-1])
        if isinstance(value, tuple):
            dimensions.add(len(value))
            return tuple(map(read, value))
        if not isinstance(value, int | str):
            raise ValueError(f'{value!r} in its example is not exact; write a fraction in quotes, as in "1/20"')
        return Fraction(value)

    values = {name: read(value) for name, value in example.items()}
    return Model(values, tuple(sources), max(dimensions))
