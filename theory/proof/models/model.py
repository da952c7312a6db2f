"""A model: a probability space made of independent sources, a dimension, and a value for each variable.

In JSON, "sources" lists the probabilities of each finite source, and "values" gives each variable. A number is formula
text and a vector is a list. Anything else has a "kind":

- table: a value for each atom of "source". With "own", each member of its family has its own copy of the source.
- normal: "mean" and "variance". Equal "source" numbers mean the same standard normal variable.
- family: "members" from index 0, and "rest" for every other index.
- set: "elements".
- rule: "formulas" in x0, x1, ..., the coordinates of the arguments. Of a family it "reads" so many members.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from theory.formula.domain import rational_value
from theory.formula.parse import parse_term
from theory.formula.tree import Expr
from theory.proof.certificate import Certificate
from theory.proof.problem import CertificateError

FORMAT = "hullcheck-model"
VERSION = 1
# A number that is not rational is a formula without variables, such as log(2).
Number: TypeAlias = Fraction | Expr
Value: TypeAlias = "bool | Number | tuple[Number | Normal, ...] | FiniteSet | Family | Rule | Table | Normal"


@dataclass(frozen=True)
class FiniteSet:
    elements: tuple[Any, ...]


@dataclass(frozen=True)
class Family:
    """The members from index 0 on, and the value at every other index."""

    members: tuple[Value, ...]
    rest: Value


@dataclass(frozen=True)
class Rule:
    """A function, as a formula in the coordinates x0, x1, ... of its arguments; one for each of its own.

    The coordinates of an argument that is a family or function are its values at 0, ..., `reads` - 1.
    """

    formulas: tuple[Expr, ...]
    reads: int = 0


@dataclass(frozen=True)
class Table:
    """A random value: one for each atom of a source. With `own`, each index of its family has a copy of the source."""

    source: int
    values: tuple[Value, ...]
    own: bool = False


@dataclass(frozen=True)
class Normal:
    """`mean + sqrt(variance)*Z`, for the standard normal variable Z with this number. Z takes every real value.

    It may also stand for a coordinate of a random vector.
    """

    source: int
    mean: Number
    variance: Number


@dataclass(frozen=True)
class Model:
    """`sources` holds the probabilities of each source's atoms. A vector is a tuple of `dimension` numbers.

    `lemmas` are certificates for the scalar statements that quantifiers over infinite sets come to in this model.
    """

    values: Mapping[str, Value]
    sources: tuple[tuple[Fraction, ...], ...] = ()
    dimension: int = 1
    lemmas: tuple[Certificate, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "sources": _write(self.sources),
            "dimension": self.dimension,
            "values": {name: _write(value) for name, value in sorted(self.values.items())},
            "lemmas": [lemma.to_json() for lemma in self.lemmas],
        }

    @staticmethod
    def from_json(document: Any) -> Model:
        try:
            if (document["format"], document["version"]) != (FORMAT, VERSION):
                raise ValueError(f"this release reads {FORMAT!r} version {VERSION}")
            values = {name: _read(value) for name, value in document["values"].items()}
            lemmas = tuple(map(Certificate.from_json, document["lemmas"]))
            return Model(values, _read(document["sources"]), document["dimension"], lemmas)
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise CertificateError(f"the model cannot be read: {error}") from None


def random_parts(value: Value) -> Iterator[Table | Normal]:
    if isinstance(value, Family | tuple):
        for member in value if isinstance(value, tuple) else (*value.members, value.rest):
            yield from random_parts(member)
    elif isinstance(value, Table | Normal):
        yield value


_KINDS = {"set": FiniteSet, "family": Family, "rule": Rule, "table": Table, "normal": Normal}


def _write(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_write(part) for part in value]
    if isinstance(value, Fraction | Expr):
        return str(value)
    for kind, shape in _KINDS.items():
        if isinstance(value, shape):
            return {"kind": kind, **{name: _write(part) for name, part in vars(value).items()}}
    return value


def _read(document: Any) -> Any:
    match document:
        case list():
            return tuple(map(_read, document))
        case str():
            term = parse_term(document)
            return term if (exact := rational_value(term)) is None else exact
        case {"kind": "rule", "formulas": list(texts), "reads": int(reads)}:
            return Rule(tuple(map(parse_term, texts)), reads)
        case {"kind": kind, **fields}:
            return _KINDS[kind](**{str(name): _read(part) for name, part in fields.items()})
    return document
