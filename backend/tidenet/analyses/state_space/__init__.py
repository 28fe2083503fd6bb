"""The `state-space` analysis."""
