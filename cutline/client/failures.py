"""A server's refusal, as the error that the server raised."""

from contextlib import suppress

import httpx
from pydantic import BaseModel, ValidationError

from cutline import errors
from cutline.retry import retry_after_seconds

_ERRORS: dict[int, type[errors.CutlineError]] = {
    401: errors.UnauthorizedError,
    403: errors.ForbiddenError,
    404: errors.NotFoundError,
    409: errors.ConflictError,
    413: errors.TooLargeError,
    422: errors.InvalidError,
    429: errors.TooManyError,
    502: errors.UnavailableError,  # this and 504 come from a proxy while the server restarts
    503: errors.UnavailableError,
    504: errors.UnavailableError,
}


class UnreachableError(errors.UnavailableError):
    """No answer came, so a write may or may not have been made."""

    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        self.retry_after = 0  # no server asked for a wait


class _Problem(BaseModel):
    detail: str
    field: str | None = None


def refusal(response: httpx.Response) -> errors.CutlineError:
    """It has a `detail` even if it came from a proxy."""
    problem = _Problem(detail=response.reason_phrase)
    with suppress(ValidationError):
        problem = _Problem.model_validate_json(response.content)
    error = _ERRORS.get(response.status_code, errors.CutlineError)(problem.detail)
    error.status, error.field = response.status_code, problem.field
    error.retry_after = retry_after_seconds(response.headers.get("retry-after", ""))
    return error
