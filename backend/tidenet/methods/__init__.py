"""Numerics: arrays in, frozen records out."""
