"""The ledger of deeds, and what a served game keeps for its players."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _history(name: str, **columns: type[sa.Text] | type[sa.JSON] | type[sa.Integer]) -> None:
    op.create_table(
        name,
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("time", sa.DateTime, nullable=False),
        *(sa.Column(column, kind, nullable=False) for column, kind in columns.items()),
    )


def upgrade() -> None:
    op.add_column("memories", sa.Column("deed", sa.Integer))
    _history(
        "deeds",
        kind=sa.Text,
        doer=sa.Text,
        other=sa.Text,
        place=sa.Text,
        text=sa.Text,
        transfers=sa.JSON,
        shifts=sa.JSON,
        because=sa.JSON,
    )
    op.create_index("deeds_by_doer", "deeds", ["doer", "id"])
    op.create_index("deeds_by_other", "deeds", ["other", "id"])
    op.create_index("deeds_by_kind", "deeds", ["kind", "id"])
    _history("tokens", player=sa.Text, digest=sa.Text)
    _history("receipts", sender=sa.Text, key=sa.Text, digest=sa.Text, answer=sa.JSON)
    op.create_index("receipts_by_key", "receipts", ["sender", "key"], unique=True)
    _history("feed", audience=sa.Text, kind=sa.Text, fields=sa.JSON)
    op.create_index("feed_by_audience", "feed", ["audience", "id"])
