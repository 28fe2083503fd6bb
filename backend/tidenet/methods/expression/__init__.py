"""Predicting each target from its regulators, and judging a network by that."""
