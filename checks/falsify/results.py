"""What a run knows about each claim. Everything here is frozen, and converts to and from JSON."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from checks.falsify.boundaries import Aim
from checks.falsify.forced import Forced, strongest
from checks.falsify.instances import Subject
from checks.falsify.parameters import Point, describe

POWERLESS = 1000
# Terms are evaluated at rounded arguments, so a violation must also clear this relative margin.
MARGIN = 1e-9
LEADERS = 4
MOST_VISITS = 200


@dataclass(frozen=True)
class Candidate:
    """A point, the aim that produced it if any, and the lower end that a confirmation is expected to reach there."""

    point: Point
    aim: Aim | None = None
    score: float = 0.0
    tilted: bool = False


@dataclass(frozen=True)
class Visit:
    """A screened point and its rough ratio."""

    point: Point
    ratio: float


@dataclass(frozen=True)
class Measurement:
    """A ratio confirmed on fresh draws. `low` to `high` misses it with probability at most `alpha`.

    `point` holds the experiment's parameters, and `values` the claim's numeric variables there.
    """

    point: Point
    ratio: float
    low: float
    high: float | None
    alpha: float
    draws: int
    entropy: tuple[int, ...]
    near: str = ""
    values: Point = field(default_factory=dict)
    constants: Point = field(default_factory=dict)
    forced: tuple[Forced, ...] = ()
    tilted: bool = False
    model: str = ""

    @property
    def is_violation(self) -> bool:
        return self.low > 1 + MARGIN

    @classmethod
    def from_json(cls, document: Mapping[str, Any]) -> "Measurement":
        return cls(**{**document, "entropy": tuple(document["entropy"]), "forced": _forced(document)})


@dataclass(frozen=True)
class Findings:
    """The outcome of one round, or of all the rounds so far. `simplest` is the shrunk counterexample."""

    examples: int = 0
    worst: Measurement | None = None
    simplest: Measurement | None = None
    leaders: tuple[Candidate, ...] = ()
    visited: tuple[Visit, ...] = ()
    forced: tuple[Forced, ...] = ()
    error: str = ""

    def joined(self, later: "Findings") -> "Findings":
        measured = [found for found in (self.worst, later.worst) if found]
        leaders = {repr(leader.point): leader for leader in (*self.leaders, *later.leaders)}
        ranked = sorted(leaders.values(), key=lambda leader: -leader.score)
        visited = (*self.visited, *later.visited)
        return Findings(
            self.examples + later.examples,
            max(measured, key=lambda found: (found.low, found.ratio), default=None),
            self.simplest or later.simplest,
            # Far tails and near ones are searched in different rounds, so each keeps its own leaders.
            tuple(one for tilted in (False, True) for one in [one for one in ranked if one.tilted == tilted][:LEADERS]),
            visited[:: 1 + len(visited) // MOST_VISITS],
            strongest((*self.forced, *later.forced)),
            self.error or later.error,
        )

    def with_points(self, change: Callable[[Point], Point]) -> "Findings":
        def changed(one: Any) -> Any:
            return one and replace(one, point=change(one.point))

        lists = {name: tuple(map(changed, getattr(self, name))) for name in ("leaders", "visited")}
        return replace(self, worst=changed(self.worst), simplest=changed(self.simplest), **lists)  # type: ignore[arg-type]

    @classmethod
    def from_json(cls, document: Mapping[str, Any]) -> "Findings":
        worst, simplest = (document[key] and Measurement.from_json(document[key]) for key in ("worst", "simplest"))
        leaders = (Candidate(**{**c, "aim": c["aim"] and Aim(**c["aim"])}) for c in document["leaders"])
        visited = (Visit(**visit) for visit in document["visited"])
        return cls(document["examples"], worst, simplest, tuple(leaders), tuple(visited), _forced(document))


def _forced(document: Mapping[str, Any]) -> tuple[Forced, ...]:
    return tuple(Forced(**one) for one in document["forced"])


@dataclass(frozen=True)
class Result:
    """One claim's standing in a run.

    `status` is "falsified", "not falsified", "constants forced" (the claim has unspecified constants, so it cannot be
    falsified), "powerless" (a bound 1,000 times too strong would have passed), "not measured" or "error".
    `least_tightening` is the factor beyond which the measurement falsifies the claim as stated.
    `meanings` says in a line what each parameter of `point` is.
    """

    id: str
    status: str
    falsified: bool
    expect: str
    examples: int
    worst_ratio: float | None = None
    low: float | None = None
    high: float | None = None
    least_tightening: float | None = None
    regime: str = ""
    near: str = ""
    model: str = ""
    point: Point = field(default_factory=dict)
    values: Point = field(default_factory=dict)
    draws: int = 0
    constants: Point = field(default_factory=dict)
    forced: tuple[str, ...] = ()
    counterexample: Measurement | None = None
    file: str | None = None
    error: str = ""
    visited: tuple[Visit, ...] = ()
    meanings: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, subject: Subject, findings: Findings, tighten: float) -> "Result":
        worst = findings.worst
        meanings = {name: one.meaning for name, one in subject.experiment.parameters.items() if one.meaning}
        status = "error" if findings.error else "not measured"
        blank = cls(subject.id, status, False, subject.expect, findings.examples, meanings=meanings)
        if worst is None:
            return replace(blank, error=findings.error)
        falsified = worst.is_violation and not worst.constants
        if falsified:
            status = "falsified"
        elif findings.error:
            status = "error"
        elif worst.low * POWERLESS <= tighten:
            status = "powerless"
        else:
            status = "constants forced" if worst.constants else "not falsified"
        return replace(
            blank,
            status=status,
            falsified=falsified,
            worst_ratio=worst.ratio,
            low=worst.low,
            high=worst.high,
            least_tightening=tighten / worst.low if worst.low > 1e-200 else None,
            regime=describe(worst.point),
            near=worst.near,
            model=worst.model,
            point=worst.point,
            values=worst.values,
            draws=worst.draws,
            constants=worst.constants,
            forced=tuple(filter(None, map(str, findings.forced))),
            counterexample=(findings.simplest or worst) if falsified else None,
            error=findings.error,
            visited=findings.visited,
        )

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Run:
    """`file` is where the run is saved, if anywhere. All its intervals hold together with probability 1 - 1e-6.

    `left_out` has the claims that could not be simulated, each with the reason.
    """

    seed: int
    tighten: float
    claims: tuple[Result, ...]
    interrupted: bool = False
    file: str | None = None
    left_out: Mapping[str, str] = field(default_factory=dict)

    def __getitem__(self, claim_id: str) -> Result:
        return {result.id: result for result in self.claims}[claim_id]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)
