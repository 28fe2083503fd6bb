"""People have accounts, and own their uploads and runs."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _create(
        "users",
        sa.Column("name", sa.String, nullable=False, unique=True),
        sa.Column("role", sa.String(16), nullable=False),
        sa.Column("password_hash", sa.String),
    )
    _create(
        "credentials",
        sa.Column("purpose", sa.String(16), nullable=False),
        sa.Column("digest", sa.String, nullable=False, unique=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True)),
        sa.Column("user_id", sa.String, sa.ForeignKey("users.id", ondelete="CASCADE"), index=True),
        sa.Column("run_id", sa.String, sa.ForeignKey("runs.id", ondelete="CASCADE"), index=True),
    )
    for table in ("uploads", "runs"):
        # In place: Alembic would copy the table on SQLite, and other tables refer to these.
        op.execute(
            f"ALTER TABLE {table} ADD COLUMN owner_id VARCHAR "
            f"CONSTRAINT fk_{table}_owner_id REFERENCES users (id)"
        )
    op.drop_index("ix_uploads_kind", "uploads")
    op.drop_index("ix_runs_subject_id", "runs")
    op.create_index("ix_uploads_owner_id", "uploads", ["owner_id", "kind", "number"])
    op.create_index("ix_runs_owner_id", "runs", ["owner_id", "number"])
    op.create_index("ix_runs_turn", "runs", ["owner_id", "started_at"])
    op.create_index("ix_runs_subject_id", "runs", ["subject_id", "owner_id", "number"])


def _create(table: str, *items: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("id", sa.String, nullable=False, unique=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        *items,
    )
