"""How a command reaches a Cutline server: which key it may send, and what a refusal says."""

from typing import Any

import httpx

from app.platform.api_key import api_key, key_file
from app.platform.settings import Settings
from cutline.errors import CutlineError


def is_local(url: str) -> bool:
    try:
        return httpx.URL(url).host in ("127.0.0.1", "localhost", "::1")
    except httpx.InvalidURL as error:
        raise CutlineError(f"{url} is not a server's address: {error}") from None


def server_key(settings: Settings, url: str) -> str:
    """The key in the local file is for the local server, and is never sent to another."""
    if not settings.api_key:
        if not is_local(url):
            raise CutlineError(f"Set CUTLINE_API_KEY to the key of {url}")
        if not key_file(settings).exists():
            raise CutlineError("There is no key yet: start `cutline serve`, or set CUTLINE_API_KEY")
    return api_key(settings)


def server_client(url: str, key: str) -> httpx.Client:
    headers = {"Authorization": f"Bearer {key}"}
    # A proxy named in the environment has no business with this machine's own traffic.
    return httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=not is_local(url))


def problem_in(response: httpx.Response) -> dict[str, Any]:
    """A refusal's fields. It has a `detail` even if it came from a proxy."""
    ours = response.headers.get("content-type") == "application/problem+json"
    return {"detail": response.reason_phrase, **(response.json() if ours else {})}
