"""The `predict-expression` analysis."""
