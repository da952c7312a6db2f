"""From a proposed answer to a checked one."""

import time
from collections.abc import Iterable
from dataclasses import replace

from theory.checked import solve
from theory.proof.answer import FALSE, Answer
from theory.proof.certificate import Certificate
from theory.proof.problem import CertificateError
from theory.prover import settle


def establish(claimed: Answer, timeout: float, known: Iterable[Certificate] = ()) -> Answer | None:
    """The answer with a proof of each obligation, or None. `known` are proofs that need not be found again."""
    deadline = time.monotonic() + timeout
    proofs = {proof.problem: proof for proof in known}
    obligations = claimed.obligations()
    for problem in obligations:
        if problem in proofs:
            continue
        if (left := deadline - time.monotonic()) <= 0:
            return None
        # `settle` refuses assumptions that nothing meets. Only the failure of a claim may be shown in that way.
        may_be_empty = problem is obligations[-1] and (claimed.witness is not None or claimed.condition == FALSE)
        outcome = solve(problem, left) if may_be_empty else settle(problem, left)
        if outcome.verdict != "proved" or not isinstance(outcome.certificate, Certificate):
            return None
        proofs[problem] = outcome.certificate
    answer = replace(claimed, proofs=tuple(proofs[problem] for problem in obligations))
    try:
        # Each proof has been checked. It remains to see that they still fit the answer once it is stored.
        Answer.from_json(answer.to_json()).required_proofs()
    except CertificateError:
        return None
    return answer
