"""Running an analysis in this process, for `tidenet.run` and the `tidenet run` command."""
