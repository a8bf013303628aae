"""This process's subscribers, over either transport.

Nothing queues for a subscriber: each message is made from whatever is latest when he can take it.
"""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

import orjson
from starlette.requests import HTTPConnection

from app.auth.access import Access
from app.auth.keys.keyring import Grant
from app.auth.quota import allowance, client_of
from app.forecasts.channel import Channel
from app.forecasts.formats import MessageFormat, Messages
from app.forecasts.live import LiveForecasts
from app.forecasts.replies import covering
from app.platform import limits
from cutline.errors import InvalidError, TooManyError, UnauthorizedError, UnavailableError


class Message(NamedTuple):
    seq: int | None  # a heartbeat has none
    text: str


class Subscribers:
    def __init__(self, board: LiveForecasts, access: Access, most_for_a_client: int | None) -> None:
        self._board, self._access, self._most = board, access, most_for_a_client
        self._forms = Messages()
        self._clients: Counter[str] = Counter()
        self.size = 0

    @asynccontextmanager
    async def join(
        self, connection: HTTPConnection, tournament_id: str, form: MessageFormat, since: int
    ) -> AsyncIterator[AsyncIterator[Message]]:
        """Yield his messages, which end only by raising the reason."""
        channel, client = await self._board.channel(tournament_id), client_of(connection)
        if form.players:
            field = self._forms.parsed(tournament_id, await covering(channel, 0), form)["players"]
            if unknown := form.players - {each["id"] for each in field}:
                raise InvalidError(f"'{min(unknown)}' is not in the field", "player")
        if since > channel.log_seq:
            with suppress(UnavailableError):  # then he is believed
                await self._board.read_head(tournament_id)
                since = since if since <= channel.log_seq else 0  # it is from some other log
        self._check_room(client)
        self._count(channel, client, 1)
        try:
            reader = self._access.reader(connection)
            yield self._messages(tournament_id, channel, form, since, reader)
        finally:
            self._count(channel, client, -1)

    def _check_room(self, client: str) -> None:
        if self.size >= limits.SUBSCRIBERS:
            raise UnavailableError(f"This server has its {limits.SUBSCRIBERS:,} subscribers")
        most = allowance(client, self._most, limits.CLIENT_SUBSCRIBERS)
        if self._clients[client] >= most:
            raise TooManyError(f"An address may hold {most:,} subscriptions")

    def _count(self, channel: Channel, client: str, change: int) -> None:
        self.size += change
        channel.subscribers += change
        self._clients[client] += change
        if not self._clients[client]:
            del self._clients[client]

    async def _messages(
        self,
        tournament_id: str,
        channel: Channel,
        form: MessageFormat,
        sent: int,
        reader: Grant | None,
    ) -> AsyncIterator[Message]:
        heartbeat_due = sent > 0  # one who resumes is told at once where things stand
        told_stale = False
        while True:
            channel.check_open()
            if reader and not self._access.keyring.stands(reader):
                raise UnauthorizedError("The key has been revoked", "Authorization")
            if snapshot := channel.holding(sent + 1):
                text = self._forms.message(tournament_id, snapshot, form, sent)
                sent = snapshot.seq
                yield Message(sent, text)
                heartbeat_due = channel.stale != told_stale  # which no snapshot says
            if heartbeat_due:
                heartbeat_due, told_stale = False, channel.stale
                yield _heartbeat(channel)
            elif not snapshot:
                await channel.woken()
                heartbeat_due = sent > 0  # a snapshot always comes first


def _heartbeat(channel: Channel) -> Message:
    beat = {"log_seq": channel.log_seq, "data_age": channel.data_age, "stale": channel.stale}
    return Message(None, orjson.dumps({"type": "heartbeat", **beat}).decode())
