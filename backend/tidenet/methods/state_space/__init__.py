"""A linear state-space model with a sparse system matrix."""
