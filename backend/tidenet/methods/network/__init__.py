"""The sparse additive ODE: which edges it has, and what each does over time."""
