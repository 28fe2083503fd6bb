"""Labels for the nodes of a network, from those that are known."""
