"""The experiments for the two bundled papers. They supply models and measurements; bounds come from the claims."""
