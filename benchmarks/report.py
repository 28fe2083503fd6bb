"""Benchmarks print Markdown tables."""

from collections.abc import Iterator

Row = tuple[str, ...]


def print_table(rows: Iterator[Row]) -> None:
    """The first row is the header."""
    header = next(rows)
    print("|", " | ".join(header), "|\n|" + "---|" * len(header))
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)
    print()
