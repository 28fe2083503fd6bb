"""Modules: a mixture of polynomial curves with noise that is correlated in time."""
