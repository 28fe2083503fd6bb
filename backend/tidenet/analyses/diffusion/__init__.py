"""The `diffuse` and `neighbors` analyses."""
