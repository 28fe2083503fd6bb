"""Workers are listed, and share the parts of a run."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _create("releases", sa.Column("version", sa.String, nullable=False))
    _create(
        "workers",
        sa.Column("host", sa.String, nullable=False),
        sa.Column("version", sa.String, nullable=False),
        sa.Column("threads", sa.Integer, nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("run_id", sa.String),
    )
    _create(
        "parts",
        sa.Column("run_id", sa.String, nullable=False),
        sa.Column("attempt", sa.Integer, nullable=False),
        sa.Column("round", sa.String, nullable=False),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("digest", sa.String, nullable=False),
        sa.Column("worker_id", sa.String),
        sa.Column("is_done", sa.Boolean, nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], "fk_parts_run_id", ondelete="CASCADE"),
    )
    op.create_index("ix_parts_round", "parts", ["round"])


def _create(table: str, *items: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("number", sa.Integer),
        sa.Column("id", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        *items,
        sa.PrimaryKeyConstraint("number", name=f"pk_{table}"),
        sa.UniqueConstraint("id", name=f"uq_{table}_id"),
    )
