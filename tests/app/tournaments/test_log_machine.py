"""Any run of reports, retries, restarts and failed commits, against a naive model of the rule."""

import asyncio
import tempfile

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from app.platform.database import open_database
from app.platform.settings import Settings
from app.platform.sql import connected
from app.tournaments import catalogue, log
from app.tournaments.entry import Entry
from app.tournaments.state import State
from cutline.errors import InvalidError, UnavailableError
from tests.logs import Logs
from tests.serving import score

SERVER = st.integers(0, 1)
SCORES = st.lists(
    st.builds(
        score,
        player_id=st.sampled_from(["p0", "p1"]),
        hole=st.integers(1, 2),
        strokes=st.sampled_from([3, 4, 5, None]),
        revision=st.integers(0, 2),
        at=st.sampled_from([None, "1969-07-01T12:00:00Z", "1969-07-01T13:00:00Z"]),
    ),
    max_size=4,
)


class ScoreLog(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.loop = tempfile.TemporaryDirectory(), asyncio.Runner()
        self.engine = open_database(Settings(data_dir=self.folder.name))
        self.servers = [Logs(self.engine), Logs(self.engine)]
        self.loop.run(self.servers[0].put())
        self.reports, self.batches = [], []
        self.boards = [{}]  # the standing scores after each write

    def teardown(self):
        self.loop.close()
        self.engine.dispose()
        self.folder.cleanup()

    def send(self, server, scores):
        return self.loop.run(self.servers[server].post(scores=scores))

    def news_in(self, scores):
        """A report is news unless it is outranked, changes no value, or is a retry."""
        news = []
        for new in scores:
            known = [old for old in self.reports + news if place(old) == place(new)]
            if not known or new["revision"] > (standing := known[-1])["revision"]:
                news.append(new)
            elif new["revision"] == standing["revision"] and new["strokes"] != standing["strokes"]:
                seen = any(old | {"at": new["at"]} == new for old in known)
                if not (
                    new["at"] and (new in known or (seen and new["at"] < (standing["at"] or "")))
                ):
                    news.append(new)
        return news

    @rule(server=SERVER, scores=SCORES)
    def report(self, server, scores):
        if news := self.news_in(scores):
            self.reports += news
            latest = {place(each): each["strokes"] for each in self.reports}
            self.boards.append({key: strokes for key, strokes in latest.items() if strokes})
        self.batches.append(scores)
        assert self.send(server, scores).seq == len(self.boards)

    @precondition(lambda self: self.batches)
    @rule(server=SERVER, data=st.data())
    def send_again(self, server, data):
        self.report(server, data.draw(st.sampled_from(self.batches)))

    @rule(server=SERVER, scores=SCORES)
    def report_with_a_stranger(self, server, scores):
        with pytest.raises(InvalidError):
            self.send(server, [*scores, score("nobody")])

    @rule(server=SERVER, scores=SCORES)
    def fail_to_commit(self, server, scores):
        if self.news_in(scores):
            event.listen(self.engine, "commit", fail)
            with pytest.raises(UnavailableError):
                self.send(server, scores)
            event.remove(self.engine, "commit", fail)

    @rule(server=SERVER)
    def restart(self, server):
        self.servers[server] = Logs(self.engine)

    @rule(server=SERVER)
    def read(self, server):
        assert board(self.loop.run(self.servers[server].store.latest("t"))) == self.boards[-1]

    @invariant()
    def the_log_is_gapless_and_folds_to_every_earlier_board(self):
        state = State("t")
        with connected(self.engine) as connection:
            assert [head.seq for head in catalogue.heads(connection)] == [len(self.boards)]
            for body, expected in zip(log.bodies(connection, "t"), self.boards, strict=True):
                state.apply(Entry.from_json(body))
                assert board(state.inputs()) == expected


def place(report):
    return report["player_id"], report["hole"]


def board(inputs):
    first_round = np.ndenumerate(inputs.facts.strokes[:, 0])
    return {(f"p{row}", hole + 1): strokes for (row, hole), strokes in first_round if strokes}


def fail(_connection):
    raise OperationalError("COMMIT", None, OSError("disk full"))


TestScoreLog = ScoreLog.TestCase
TestScoreLog.settings = settings(
    max_examples=30, stateful_step_count=30, derandomize=True, deadline=None
)
