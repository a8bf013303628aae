from typing import Annotated

from app.forecasts.live import LiveForecasts
from app.platform.dependencies import provided

Live = Annotated[LiveForecasts, provided(LiveForecasts)]
