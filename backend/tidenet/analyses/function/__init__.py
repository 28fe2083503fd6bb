"""The `predict-function` analysis."""
