"""Running the model, in threads of its own so that the event loop never waits for it."""

import asyncio
import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from app.forecasts.compiling import begin_compiling, call_plan_kernels
from app.forecasts.published import Made
from app.platform import metrics
from app.platform.background import until_done
from cutline.inputs.to_core import Inputs
from sim_core.forecast import Forecast, forecast
from sim_core.simulate.tallies import call_simulator

# At least two at once, so that one with a million simulations does not hold up the others. More
# than there are cores, or than four, would only take turns at running Python.
_FEWEST_AT_ONCE, AT_ONCE = 2, 4


def forecast_of(inputs: Inputs, threads: int = 1) -> Forecast:
    definition = inputs.definition
    return forecast(
        inputs.tournament,
        inputs.facts,
        inputs.priors.model,
        sims=definition.sims,
        seed=definition.seed,
        threads=threads,
    )


class Forecaster:
    def __init__(self, threads: int) -> None:
        self.ready = False  # the kernels are compiled and loaded
        self._threads = threads
        at_once = min(max(threads, _FEWEST_AT_ONCE), AT_ONCE)
        self._pool = ThreadPoolExecutor(at_once, thread_name_prefix="forecast")
        self._in_hand: set[Future[Made]] = set()  # waiting or under way
        self._compiling = asyncio.Lock()

    async def warm_up(self) -> None:
        """The markets' kernels compile after the forecast's, and no forecast waits for them."""
        run = partial(asyncio.get_running_loop().run_in_executor, self._pool)
        async for attempt in until_done("The trial forecast"):
            with attempt:
                compiling = begin_compiling()
                async with self._compiling:
                    await run(compiling.wait_for_plan)
                    await run(call_plan_kernels)  # they load while the simulator compiles
                    await run(compiling.wait_for_simulator)
                await run(call_simulator)
                await run(compiling.wait_for_markets)
        self.ready = True

    async def forecast(self, inputs: Inputs) -> Made:
        async with self._compiling:
            pass  # or else this process would compile them too
        return await asyncio.wrap_future(self.begin(inputs))

    def begin(self, inputs: Inputs) -> Future[Made]:
        """Any thread may call it, once the kernels are compiled."""
        began = time.perf_counter()

        def run() -> Made:
            share = self._threads // min(max(len(self._in_hand), 1), AT_ONCE)
            made = Made.of(inputs, forecast_of(inputs, max(share, 1)))
            metrics.FORECAST.observe(time.perf_counter() - began)
            return made

        self._in_hand.add(future := self._pool.submit(run))
        future.add_done_callback(self._in_hand.discard)
        return future

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
