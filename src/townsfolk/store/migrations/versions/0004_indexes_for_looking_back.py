"""Indexes by which any moment of a long history is found as fast as one of a short."""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_index("actions_by_time", "actions", ["time"])
    op.create_index("utterances_by_time", "utterances", ["time"])
    op.create_index("utterances_by_conversation", "utterances", ["conversation"])
    op.create_index("events_by_kind", "events", ["kind"])
