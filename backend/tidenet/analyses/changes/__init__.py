"""The `changes` analysis: which variables change over time, or differ between conditions."""
