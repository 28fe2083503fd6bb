"""Part of a stored table, chosen by conditions written as COLUMN:OP:VALUE."""

import operator
from collections.abc import Sequence

import polars as pl
from pydantic import TypeAdapter, ValidationError

from tidenet.errors import Refusal, examples

_COMPARISONS = {"eq": operator.eq, "ne": pl.Expr.ne_missing, "le": operator.le, "ge": operator.ge}
_NUMBER, _TRUTH = TypeAdapter(float), TypeAdapter(bool)


def take_slice(
    table: pl.LazyFrame,
    conditions: Sequence[str],
    columns: Sequence[str] | None,
    offset: int,
    limit: int,
) -> tuple[int, pl.DataFrame]:
    """How many rows meet the conditions, and the ones asked for."""
    schema = table.collect_schema()
    wanted = [_column(schema, "columns", name) for name in dict.fromkeys(columns or schema)]
    matching = table.filter(True, *(_condition(schema, text) for text in conditions))
    count, rows = pl.collect_all(
        [matching.select(pl.len()), matching.select(wanted).slice(offset, limit)]
    )
    return count.item(), rows


def slice_json(total: int, rows: pl.DataFrame) -> str:
    """The count and the columns. Polars writes them, so that no cell becomes a Python object."""
    return rows.select(total=pl.lit(total), columns=pl.struct(pl.all().implode())).write_ndjson()


def _condition(schema: pl.Schema, text: str) -> pl.Expr:
    match text.split(":", maxsplit=2):
        case [name, "contains", value]:
            lowered = _column(schema, "where", name).cast(pl.String).str.to_lowercase()
            return lowered.str.contains(value.lower(), literal=True)
        case [name, comparison, value] if comparison in _COMPARISONS:
            column = _column(schema, "where", name)
            try:
                if schema[name].is_numeric():
                    return _COMPARISONS[comparison](column, _NUMBER.validate_python(value))
                if schema[name] == pl.Boolean:
                    return _COMPARISONS[comparison](column, _TRUTH.validate_python(value))
            except ValidationError:
                cause = f"The column '{name}' cannot hold {value!r:.80}."
                raise Refusal("where", cause, f"Give a value of type {schema[name]}.") from None
            return _COMPARISONS[comparison](column.cast(pl.String), pl.lit(value))
    raise Refusal(
        "where",
        f"{text!r:.80} is not a condition.",
        "Write COLUMN:OP:VALUE, where OP is eq, ne, le, ge or contains.",
    )


def _column(schema: pl.Schema, place: str, name: str) -> pl.Expr:
    if name not in schema:
        known = examples(schema.names(), most=20)
        raise Refusal(place, f"The table has no column {name!r:.80}.", f"It has {known}.")
    return pl.col(name)
