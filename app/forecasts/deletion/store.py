"""Removing all that SQL holds of a tournament. Callers own the transaction."""

import sqlalchemy as sa

from app.auth.store import forget_tournament
from app.history.writing import delete_event
from app.tournaments.catalogue import LogId, logs
from app.tournaments.state import not_found
from cutline.names import SERVED

# By then every server has noticed, or must look before it answers: see `live.TRUST_SECONDS`.
NOTICE_SECONDS = 2.0


def delete_rows(connection: sa.Connection, tournament_id: str) -> LogId:
    # This row goes first. That waits for all who are storing something, and turns away the rest.
    head = logs.delete().filter_by(tournament_id=tournament_id).returning(logs.c.generation)
    if (generation := connection.scalar(head)) is None:
        raise not_found(tournament_id)
    # The database is asked for its tables, since those of higher layers cannot be imported here.
    for (_, name), columns in sa.inspect(connection).get_multi_columns().items():
        if any(column["name"] == "tournament_id" for column in columns):
            table = sa.table(name, sa.column("tournament_id"))
            connection.execute(table.delete().filter_by(tournament_id=tournament_id))
    delete_event(connection, SERVED + tournament_id)
    forget_tournament(connection, tournament_id)
    return LogId(tournament_id, generation)
