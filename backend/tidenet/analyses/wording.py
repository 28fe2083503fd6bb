"""Numbers in sentences."""


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def about(expected: float) -> str:
    return "less than one" if expected < 0.95 else f"about {round(expected):,}"
