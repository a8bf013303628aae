"""Beginning a write's forecast while the disk is still taking the write.

Nobody sees that forecast until the write is durable. If the commit fails, it is dropped.
"""

from collections.abc import Callable

from app.forecasts.channel import Begun
from app.forecasts.channels import Channels
from app.forecasts.forecaster import Forecaster
from app.tournaments.catalogue import LogId
from app.tournaments.state import State
from app.tournaments.store import TournamentStore


class EarlyForecasts:
    def __init__(
        self,
        store: TournamentStore,
        channels: Channels,
        forecaster: Forecaster,
        has_workers: Callable[[], bool],
    ) -> None:
        self._store, self._channels, self._forecaster = store, channels, forecaster
        self._has_workers = has_workers

    def begin(self, state: State, seq_before: int) -> Callable[[], None] | None:
        """For the writer's thread. The event loop is to call the result once the commit is made."""
        channel = self._channels.open.get(state.id)
        if channel is None or channel.log_id != LogId(state.id, state.generation):
            return None
        # One that is behind has a forecast under way, and the next will cover many writes.
        if channel.seq != seq_before or self._has_workers() or not self._forecaster.ready:
            return None
        if not state.is_built:  # building it would hold up the commit
            return None
        inputs = state.inputs()
        begun = Begun(inputs, self._forecaster.begin(inputs))

        def committed() -> None:
            self._store.keep_inputs(inputs)
            channel.begun = begun

        return committed
