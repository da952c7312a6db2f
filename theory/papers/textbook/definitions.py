"""The textbook has no terms of its own. Its results are in the bare language, so that any goal can meet them."""

from pathlib import Path

from theory import Paper

paper = Paper(
    "textbook",
    title="Standard results of probability and analysis",
    caveat="A cited result is stated from memory of its source. The search for a counterexample runs on every audit.",
    certificates=Path(__file__).with_name("certificates.json"),
)
