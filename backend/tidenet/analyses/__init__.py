"""One declaration per analysis, joining tables to methods."""
