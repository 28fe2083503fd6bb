"""Files to take away: tables as TSV and xlsx, networks as GraphML, Cytoscape JSON and GEXF."""

from tidenet.tables.export.tsv import without_text_mark, write_tsv

__all__ = ["without_text_mark", "write_tsv"]
