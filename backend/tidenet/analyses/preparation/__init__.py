"""What the values of a dataset are, and what is done to them before any analysis."""
