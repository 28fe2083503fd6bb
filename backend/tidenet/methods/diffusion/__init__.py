"""Walks, heat and neighbourhoods on sparse graphs."""
