from typing import Annotated

from app.history.ratings.service import RatingsService
from app.platform.dependencies import provided

Ratings = Annotated[RatingsService, provided(RatingsService)]
