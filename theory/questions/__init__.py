"""Questions about a claim beyond its truth. All of this only proposes; `theory.proof.answer` says what counts."""
