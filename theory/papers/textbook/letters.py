"""The letters of the Gaussian chapter, and makers of claims in which every definition starts closed."""

import re
from collections.abc import Sequence
from typing import Any

from theory import Claim, Unfold
from theory.ledger.steps import Step
from theory.papers.textbook.definitions import paper

LETTERS = {
    **dict.fromkeys("uvwcyz", "vector"),
    **dict.fromkeys("ACK", "set"),
    **dict.fromkeys("FGH", "vector -> real"),
    **dict.fromkeys("dnM", "integer"),
    **dict.fromkeys(("b", "mu"), "vector[]"),
    **dict.fromkeys("gh", "random vector"),
}


def lemma(name: str, says: str, *, uses: Sequence[Step] = (), **fields: Any) -> Claim:
    return paper.claim(name, says=says, uses=[Unfold(), *uses], **_with_sorts(fields))


def cite(name: str, says: str, **fields: Any) -> Claim:
    return paper.cited(name, says=says, **_with_sorts(fields))


def _with_sorts(fields: dict[str, Any]) -> dict[str, Any]:
    """Each of the chapter's letters that is a variable of the statement has its usual sort, unless it is given one."""
    named = fields.get("let", {})
    texts = [fields["claim"], *fields.get("assume", ()), *named.values()]
    free = {word for text in texts for word in re.findall(r"\w+", text) if f"for {word} in" not in text}
    usual = {name: sort for name, sort in LETTERS.items() if name in free and name not in named}
    return {**fields, "given": {**usual, **fields.get("given", {})}}


def define(signature: str, body: str, says: str, latex: str = "") -> None:
    parameters = signature.partition("(")[2].rstrip(")").split(", ")
    paper.define(signature, body, given={p: LETTERS[p] for p in parameters if p in LETTERS}, says=says, latex=latex)
