"""Risk guarantees for a user's own design, evaluated from the claims of the ledger."""
