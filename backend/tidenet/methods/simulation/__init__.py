"""Solving a fitted network forward: forecasts and what-if experiments."""
