"""The stored history, ready to be rated. A server imports this, and polars, once it has one."""

from dataclasses import replace
from functools import cached_property

from app.history.store import StoredHistory
from app.history.twins import without_twins
from app.ratings.directory import Directory
from app.tournaments.entry import PlayerPrior
from app.tournaments.priors import Answer, Question
from sim_core.model import Model
from sim_core.pre_event import PreEvent

_MODELS_KEPT = 2  # the server's, and that of a tournament begun before it changed


class Library:
    """One version of the history. Its methods take up to seconds, and one thread at a time."""

    def __init__(self, stored: StoredHistory) -> None:
        self.stored = stored
        self._rated: list[tuple[Model, PreEvent]] = []

    @cached_property
    def directory(self) -> Directory:
        return Directory(without_twins(self.stored.history))

    def before_event(self, model: Model) -> PreEvent:
        for known, ratings in self._rated:
            if known == model:
                return ratings
        del self._rated[_MODELS_KEPT - 1 :]
        self._rated.append((model, PreEvent(self.directory.history, model)))
        return self._rated[-1][1]

    def answer(self, question: Question) -> Answer:
        """The same skills and records as `PreEvent.rated`, with their parts."""
        before, as_of = self.before_event(question.model), question.as_of
        spellings = self.directory.courses(as_of)
        known_as = {
            id_: spellings[course.id]
            for id_, course in question.courses.items()
            if course.id and course.id in spellings
        }
        courses = {
            id_: before.with_record(replace(course, id=known_as.get(id_, "")), as_of)
            for id_, course in question.courses.items()
        }
        tour, host = question.tour or self.directory.main_tour(as_of), next(iter(courses.values()))
        ratings = before.ratings.rate(as_of, question.player_ids, tour=tour, course=host)
        return Answer(
            {
                id_: PlayerPrior(
                    rating.skill, "rating" if rating.known else "newcomer", rating.parts
                )
                for id_, rating in ratings.items()
            },
            {id_: course.record for id_, course in courses.items() if course.record},
            known_as,
        )
