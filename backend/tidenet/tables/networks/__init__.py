"""Networks, from edge lists and adjacency matrices."""

from tidenet.tables.networks.reader import network_from_tables, read_network

__all__ = ["network_from_tables", "read_network"]
