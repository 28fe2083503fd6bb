"""The `enrich` analysis."""
