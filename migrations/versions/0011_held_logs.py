"""What the catalogue keeps of a tournament while a limited key's writes await approval."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

# The history now parts players whose names disagree, and only the log says where a `history_id`
# overrules that. So those tournaments are saved again, unless they were forgotten.
_SAVE_AGAIN = sa.text(
    """
    UPDATE history_archived SET seq = 0
    WHERE 'tournaments/' || tournament_id
        IN (SELECT key FROM history_parts WHERE digest IS NOT NULL)
    AND tournament_id IN (SELECT tournament_id FROM log_entries WHERE body LIKE :linked)
    """
)


def upgrade() -> None:
    op.add_column("logs", sa.Column("held", sa.JSON))
    op.execute(_SAVE_AGAIN.bindparams(linked='%"history_id":"%'))
