"""Networks, from edge lists, adjacency matrices, SIF and GraphML."""

from tidenet.tables.networks.reader import network_from_tables, read_network

__all__ = ["network_from_tables", "read_network"]
