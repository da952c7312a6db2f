"""The part of `hullcheck replay` for what `best`, `solve`, `--exists` and `--eventually` save."""

from typing import Any

from checks.cli.common import MISMATCH, OK, UNDECIDED, print_json

# What a reader takes from the output of --json, and must therefore agree with the certificate in it.
_STATED = (
    *("claim", "assume", "integers", "given", "verdict", "witness", "exists", "eventually", "constants"),
    *("for", "condition", "exact", "constant", "goal", "label", "holds", "fails"),
)


def is_answer(document: Any) -> bool:
    from theory.proof.answer import FORMAT

    inner = document.get("certificate", document) if isinstance(document, dict) else None
    return isinstance(inner, dict) and inner.get("format") == FORMAT


def replay_answer(document: dict[str, Any], timeout: float, as_json: bool) -> int:
    from theory.checked import replay
    from theory.constants import Bracket
    from theory.proof.answer import Answer
    from theory.proof.problem import CertificateError
    from theory.questions.exists import Existence
    from theory.questions.solving import Solution

    answer = Answer.from_json(document.get("certificate", document))
    try:
        replay(answer, timeout)
        kinds: dict[str, Any] = {"exists": Existence, "solve": Solution}
        result = kinds.get(answer.question, Bracket).of(answer)
        status, text, report = OK, str(result), result.to_json()
        for key in _STATED if "certificate" in document else ():
            if key in document and document[key] != report.get(key):
                raise CertificateError(f'the file\'s "{key}" is not that of the certificate in it')
    except (CertificateError, TimeoutError, ChildProcessError) as error:
        status, verdict = (MISMATCH, "rejected") if isinstance(error, CertificateError) else (UNDECIDED, "undecided")
        text, report = f"{verdict}: {answer.problem.goal}\n  {error}", {"verdict": verdict, "reason": str(error)}
    if as_json:
        print_json({key: value for key, value in report.items() if key != "certificate"} | {"valid": status == OK})
    else:
        print(text)
    return status
