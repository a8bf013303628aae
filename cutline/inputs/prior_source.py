"""Deciding what to look up for a definition: players' skills and courses' records."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Self

from cutline.inputs.definition import CourseSpec, Definition
from cutline.inputs.priors import PlayerPrior, Priors
from cutline.inputs.to_core import build_course
from cutline.names import plain, tour_label, week_of
from sim_core.model import Model
from sim_core.ratings.parameters import MAIN_TOUR
from sim_core.tournament import Course, CourseRecord, Skill

# An amendment that states none of these leaves the priors as they are.
INPUTS = frozenset({"players", "courses", "start_date", "tour"})

_UNNAMED = CourseSpec.model_fields["id"].default


@dataclass(frozen=True)
class Question:
    """All that the history's answer depends on."""

    model: Model
    as_of: date
    tour: str | None
    courses: dict[str, Course]  # by id, the host first; each `Course.id` is its `plain` name
    player_ids: tuple[str, ...]


@dataclass(frozen=True)
class Answer:
    players: dict[str, PlayerPrior]
    records: dict[str, CourseRecord] = field(default_factory=dict)  # these two by course id
    known_as: dict[str, str] = field(default_factory=dict)

    @classmethod
    def without_history(cls, question: Question) -> Self:
        skill = question.model.ratings.newcomer(question.tour or MAIN_TOUR)
        return cls(dict.fromkeys(question.player_ids, PlayerPrior(skill, "newcomer")))


class PriorSource:
    """Where `look_up` has no answer yet, its methods return the `Question` in place of priors.

    A server can then read its history without holding up the tournament's other writes.
    """

    def __init__(
        self, model: Model, look_up: Callable[[Question], Answer | None] = Answer.without_history
    ) -> None:
        self._model, self._look_up = model, look_up

    def resolve(
        self, before: Definition, after: Definition, standing: Priors | None, today: date
    ) -> Priors | Question:
        """A rating stands until its week, tour or host changes, and a record until its course does.

        A tournament keeps the model that it began with.
        """
        kept = standing or Priors(self._model)
        rated_on = kept.as_of or before.start_date or today
        as_of = after.start_date or rated_on
        was, courses = _courses(before), _courses(after)
        same_week = week_of(as_of) == week_of(rated_on)
        same_host = [*was.values()][:1] == [*courses.values()][:1]
        stand = same_week and same_host and _tour(before) == _tour(after)
        as_of = rated_on if same_week else as_of

        rated_as = {player.id: player.rated_as for player in after.players}
        moved = {each.id for each in before.players if each.rated_as != rated_as.get(each.id)}
        players = {
            player_id: prior
            for player_id, prior in kept.players.items()
            if stand and prior.source != "given" and player_id not in moved
        }
        for player in after.players:
            if player.skill:
                players[player.id] = PlayerPrior(Skill(**dict(player.skill)), "given")
        unrated = {id_: rated_as[id_] for id_ in rated_as if id_ not in players}
        same = [id_ for id_, course in courses.items() if same_week and course == was.get(id_)]
        answer = Answer({})
        if unrated or len(same) < len(courses):
            asked = tuple(dict.fromkeys(unrated.values()))
            question = Question(kept.model, as_of, _tour(after), courses, asked)
            if (found := self._look_up(question)) is None:
                return question
            answer = found
        players |= {id_: answer.players[history_id] for id_, history_id in unrated.items()}
        records = {
            id_: (kept.courses if id_ in same else answer.records).get(id_) for id_ in courses
        }
        names = {id_: (kept if id_ in same else answer).known_as.get(id_) for id_ in courses}
        return Priors(
            kept.model,
            {player.id: players[player.id] for player in after.players},
            {id_: record for id_, record in records.items() if record},
            {id_: name for id_, name in names.items() if name},
            as_of,
        )

    def afresh(self, definition: Definition, standing: Priors, today: date) -> Priors | Question:
        """As if the tournament were new, but with the model that it began with."""
        return self.resolve(Definition(), definition, Priors(standing.model), today)


def course_names(definition: Definition) -> dict[str, str | None]:
    """What the history would call each course: its name, else an id that was chosen for it."""
    uses = Counter(plain(course.name or course.id) for course in definition.courses)

    def name(course: CourseSpec) -> str | None:
        if course.name and uses[plain(course.name)] > 1:  # the courses of one club
            return f"{course.name} {course.id}"
        return course.name or (None if course.id == _UNNAMED else course.id)

    return {course.id: name(course) for course in definition.courses}


def _courses(definition: Definition) -> dict[str, Course]:
    names = course_names(definition)
    return {
        course.id: replace(build_course(course), id=plain(names[course.id] or ""))
        for course in definition.courses
    }


def _tour(definition: Definition) -> str | None:
    return definition.tour and tour_label(definition.tour)
