"""The side condition that a failed step is missing."""

from theory.ledger.verdicts import Result

SECONDS = 5


def suggestion(result: Result) -> str | None:
    """A further hypothesis under which the first step that has a counterexample is proved. Only for a surprise."""
    if result.as_recorded:
        return None
    shown = [line.certificate for line in result.open_obligations] + [found.certificate for found in result.refutations]
    failure = next((found for found in shown if found is not None and found.witness is not None), None)
    if failure is None:
        return None
    from theory.questions.solving import side_condition

    repair = side_condition(failure.problem, SECONDS, among=result.claim.variables)
    return None if repair is None else repair.condition
