"""The `mechanism` analysis."""
