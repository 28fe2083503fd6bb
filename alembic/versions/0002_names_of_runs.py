"""Runs have names, and belong to networks as well as to datasets."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.drop_index("ix_runs_dataset_id", "runs")
    with op.batch_alter_table("runs") as runs:
        runs.drop_constraint("fk_runs_dataset_id", type_="foreignkey")
        runs.alter_column("dataset_id", new_column_name="subject_id")
        runs.add_column(sa.Column("name", sa.String, nullable=False, server_default=""))
    with op.batch_alter_table("runs") as runs:
        runs.create_foreign_key("fk_runs_subject_id", "uploads", ["subject_id"], ["id"])
    op.create_index("ix_runs_subject_id", "runs", ["subject_id", "number"])
