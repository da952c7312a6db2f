"""The prover's sentences, cut into words and the formulas among them."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from theory.formula.sorts import free_variables
from theory.formula.tree import RELATIONS, Expr
from theory.ledger.claim import Claim

Reader = Callable[[str], Expr | None]
# A run of words that can only be a formula.
_MATHEMATICAL = re.compile(r".*[-+*/<>=].*|\w+[(\[].*")


def reader(claim: Claim) -> Reader:
    """It reads text with the claim's terms and the sorts of its variables, and gives None where it cannot."""
    terms, names = claim.paper.terms, {n: v for n, v in free_variables(*claim.general.formulas).items() if not v.plain}

    def read(text: str) -> Expr | None:
        for parse in (terms.formula, terms.term):
            with suppress(ValueError):
                return parse(text, names)
        return None

    return read


def split(sentence: str, read: Reader) -> Iterator[str | Expr]:
    words, start = sentence.split(), 0
    while start < len(words):
        end = _end_of_run(words, start)
        text = " ".join(words[start:end])
        bare = text.rstrip(".,:;")
        is_formula = _MATHEMATICAL.fullmatch(bare) and not re.search(r"[a-z]{2}-[a-z]{2}", bare)
        if is_formula and (formula := read(bare)) is not None:
            yield formula
            text = text[len(bare) :]
        yield f"{text} "
        start = end


def _end_of_run(words: Sequence[str], start: int) -> int:
    """A formula goes on while a sign or a bracket asks for more, so that no part of one is shown as the whole."""
    depth = 0
    for end, word in enumerate(words[start:], start + 1):
        depth += sum(map(word.count, "([{")) - sum(map(word.count, ")]}"))
        following = words[end] if end < len(words) else ""
        if depth <= 0 and (word[-1] in ".,:;" or not (_is_sign(word) or _is_sign(following))):
            return end
    return len(words)


def _is_sign(word: str) -> bool:
    return word in (*RELATIONS, "=", "+", "-")
