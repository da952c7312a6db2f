"""The model finder. Nothing here is trusted: what it finds is judged in `theory/proof/models`."""
