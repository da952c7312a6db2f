"""The two kinds of file: a run, which can be resumed, and a counterexample, which can be replayed."""

import hashlib
import itertools
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from checks.falsify.confidence import FALSE_ALARM, Level
from checks.falsify.instances import Subject
from checks.falsify.measure import read
from checks.falsify.reading import Inadmissible
from checks.falsify.results import Findings, Measurement, Result
from checks.falsify.subjects import select
from checks.falsify.tester import CONFIRMATION_DRAWS, measure
from numerics.arguments import count, positive
from theory.files import versioned, write_atomically
from theory.ledger.catalogue import BUNDLED

RUN_FORMAT = "hullcheck-run"
COUNTEREXAMPLE_FORMAT = "hullcheck-counterexample"
# Version 2 added `tilted` to a measurement. It is false where absent.
VERSION = 2


@dataclass
class Account:
    """One claim's part of a run. Each of its `rounds` has had its share of the error probability, finished or not."""

    fingerprint: str
    rounds: int = 0
    findings: Findings = field(default_factory=Findings)

    def update(self, subject: Subject) -> None:
        """If a restated claim has other parameters, its search starts again. The rounds stay spent."""
        self.findings = self.findings.with_points(subject.experiment.completed)
        if self.fingerprint == _former_fingerprint(subject.id) != subject.fingerprint and not self._fits(subject):
            self.fingerprint, self.findings = subject.fingerprint, Findings()

    def _fits(self, subject: Subject) -> bool:
        found = filter(None, (*self.findings.leaders, self.findings.worst, self.findings.simplest))
        return all(fits(subject, one.point) for one in found)

    def is_of(self, subject: Subject, tighten: float) -> bool:
        """An experiment's code may have been mended since, so a saved counterexample must be seen again."""
        if self.fingerprint not in (subject.fingerprint, _former_fingerprint(subject.id)) or not self._fits(subject):
            return False
        measured = filter(None, (self.findings.worst, self.findings.simplest))
        again = (_repeated(subject, found, tighten) for found in measured if found.is_violation and not found.constants)
        return all(found and found.is_violation for found in again)


@dataclass
class State:
    """A run so far. A claim's place in `accounts` fixes its share of the error probability, so none is ever removed."""

    seed: int
    tighten: float
    targets: list[str]
    accounts: dict[str, Account] = field(default_factory=dict)
    path: Path | None = None

    def save(self) -> None:
        if self.path:
            write_atomically(self.path, self._text())

    def _text(self) -> str:
        fields = {"seed": self.seed, "tighten": self.tighten, "targets": self.targets, "accounts": self.accounts}
        return json.dumps({"format": RUN_FORMAT, "version": VERSION, **fields}, default=vars, allow_nan=False)

    @classmethod
    def read(cls, path: Path) -> "State":
        with versioned(path, RUN_FORMAT, VERSION) as saved:
            accounts = {
                key: Account(one["fingerprint"], count("rounds", one["rounds"], 0), Findings.from_json(one["findings"]))
                for key, one in saved["accounts"].items()
            }
            for account in accounts.values():
                for found in filter(None, (account.findings.worst, account.findings.simplest)):
                    _check_test(found)
            seed, tighten = count("seed", saved["seed"], 0), positive("tighten", saved["tighten"])
            return cls(seed, tighten, list(saved["targets"]), accounts, path)


def new_run(folder: Path) -> Path:
    """A file name that no other run has, even one that starts at the same moment."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(max(_runs(folder), default=0) + 1):
        with suppress(FileExistsError):
            (folder / f"run-{number}.json").touch(exist_ok=False)
            break
    return folder / f"run-{number}.json"


def find_run(folder: Path, number: int | None, targets: Sequence[str]) -> Path:
    """The run with this number; or else the latest with these targets, or the latest of all."""
    runs = {key: path for key, path in _runs(folder).items() if number in (None, key) and path.stat().st_size}
    if not runs:
        raise ValueError(f"there is no run{'' if number is None else f' {number}'} to resume in {folder}")
    for key in sorted(runs, reverse=True) if targets else ():
        with suppress(ValueError), versioned(runs[key], RUN_FORMAT, VERSION) as saved:
            if set(saved["targets"]) == set(targets):
                return runs[key]
    return runs[max(runs)]


@contextmanager
def sole_use(path: Path | None) -> Iterator[None]:
    """Two searches of one run would overwrite each other's findings and spend its error probability twice."""
    with ExitStack() as stack:
        if path is not None:
            try:
                stack.enter_context(FileLock(path.with_name(f".{path.stem}.lock"), timeout=0))
            except Timeout:
                raise ValueError(f"{path} is in use by another search; wait for it, or start a new run") from None
        yield


def save_counterexample(folder: Path, subject: Subject, tighten: float, found: Measurement) -> Path:
    """The file is named after its content, so it replaces no other finding."""
    document = {"format": COUNTEREXAMPLE_FORMAT, "version": VERSION, "id": subject.id, "tighten": tighten}
    document |= {"claim": str(subject.statement.conclusion), "fingerprint": subject.fingerprint}
    text = json.dumps({**document, "measurement": asdict(found)}, indent=2, allow_nan=False) + "\n"
    name = "".join(letter if letter.isalnum() or letter in "._-" else "_" for letter in subject.id)
    path = folder / f"{name}-{hashlib.sha256(text.encode()).hexdigest()[:8]}.json"
    if not path.exists():
        write_atomically(path, text)
    return path


def replay(path: str | Path, papers: Sequence[str] = ()) -> tuple[Result, float]:
    """Repeat a saved counterexample's draws and test, trusting none of its figures; also give its tightening.

    A file never causes code to be run: for a claim of your own, name its paper in `papers`.
    """
    with versioned(path, COUNTEREXAMPLE_FORMAT, VERSION) as saved:
        claim_id, fingerprint = str(saved["id"]), saved["fingerprint"]
        tighten, found = positive("tighten", saved["tighten"]), Measurement.from_json(saved["measurement"])
        found = replace(found, point=dict(found.point))
        _check_test(found)
        if claim_id.lower().endswith(".py"):
            raise ValueError(f"{claim_id} is not the id of a claim")
    if not papers and claim_id.partition(".")[0] not in BUNDLED:
        raise ValueError(f"{claim_id} is not a bundled claim: name the Python file of its paper after {path}")
    subject = select([*papers, claim_id])[0]
    if subject.id != claim_id or fingerprint not in (subject.fingerprint, _former_fingerprint(claim_id)):
        raise ValueError(f"the statement of {claim_id} has changed since {path} was saved")
    found = replace(found, point=subject.experiment.completed(found.point))
    if not fits(subject, found.point):
        raise ValueError(f"the point in {path} is outside the parameters of the experiment for {claim_id}")
    return Result.of(subject, Findings(1, _repeated(subject, found, tighten)), tighten), tighten


def _former_fingerprint(claim_id: str) -> str:
    """Of a bundled claim as it was first released, in opaque terms. A replay tests today's statement all the same."""
    former = json.loads(Path(__file__).with_name("restated.json").read_text(encoding="utf-8"))
    return str(former.get(claim_id, "none"))


def _check_test(found: Measurement) -> None:
    if positive("alpha", found.alpha) > FALSE_ALARM or count("draws", found.draws) > CONFIRMATION_DRAWS[1]:
        raise ValueError(f"alpha may be at most {FALSE_ALARM}, and draws at most {CONFIRMATION_DRAWS[1]}")
    for word in found.entropy:
        count("entropy", word, 0)


def _repeated(subject: Subject, found: Measurement, tighten: float) -> Measurement | None:
    with suppress(Inadmissible):
        reading, level = read(subject, found.point), Level(found.alpha, found.draws)
        return measure(reading, found.point, tighten, level, found.entropy, may_tilt=found.tilted)
    return None


def fits(subject: Subject, point: Any) -> bool:
    parameters = subject.experiment.parameters
    named = isinstance(point, Mapping) and set(point) == set(parameters)
    return named and all(point[name] in parameters[name] for name in point)


def _runs(folder: Path) -> dict[int, Path]:
    return {int(path.stem[4:]): path for path in folder.glob("run-*.json") if path.stem[4:].isdecimal()}
