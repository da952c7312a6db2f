"""Check a saved certificate or counterexample, without any search.

examples:
  hullcheck prove 'cosh(x) <= exp(x^2/2)' --certificate cosh.json
  hullcheck replay cosh.json

exit status: 0 the file shows what it says, 1 it does not, 2 it cannot be read, 3 the time limit was reached
"""

import argparse
from pathlib import Path

from checks.cli.answers import is_answer, replay_answer
from checks.cli.common import MISMATCH, OK, UNDECIDED, add_json_option, print_json
from theory.files import read_json

MAX_BYTES = 20_000_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="CERTIFICATE", help="saved by prove, best, solve or falsify")
    parser.add_argument("papers", nargs="*", metavar="PAPER.py", help="your own claims, if a counterexample is to one")
    parser.add_argument("--timeout", type=float, default=60, metavar="SECONDS", help="default: %(default)s")
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    from theory.checked import replay
    from theory.proof.certificate import Certificate
    from theory.proof.problem import CertificateError
    from theory.prover import Result

    document = read_json(args.file, MAX_BYTES)
    if isinstance(document, dict) and document.get("format") == "hullcheck-counterexample":
        from checks.cli.falsify import replay_counterexample

        return replay_counterexample(str(args.file), args.papers, args.json)
    # The output of `hullcheck prove --json` holds a certificate.
    if isinstance(document, dict) and document.get("certificate", True) is None:
        raise ValueError(f"{args.file} records an undecided claim, which has no certificate")
    if is_answer(document):
        return replay_answer(document, args.timeout, args.json)
    certificate = Certificate.from_json(document.get("certificate", document) if isinstance(document, dict) else None)
    inner = certificate.to_json()
    try:
        for key in ("claim", "assume", "integers", "given", "verdict", "witness") if "certificate" in document else ():
            if (document.get(key, inner.get(key)) or None) != (inner.get(key) or None):
                raise CertificateError(f'the file\'s "{key}" is not that of the certificate in it')
        if certificate.lines is not None and certificate.lines.premises:
            from theory.reasoning import require_cited

            require_cited(certificate.lines.premises)
        status, result = OK, Result(certificate.problem, replay(certificate, args.timeout), certificate)
    except CertificateError as error:
        status, result = MISMATCH, Result(certificate.problem, "rejected", reason=str(error))
    except (TimeoutError, ChildProcessError) as error:
        status, result = UNDECIDED, Result(certificate.problem, "undecided", reason=str(error))
    if args.json:
        report = {key: value for key, value in result.to_json().items() if key != "certificate"}
        print_json(report | {"valid": status == OK})
    else:
        print(result)
    return status
