"""The `simulate` analysis."""
