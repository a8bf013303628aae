"""How a command reaches a Cutline server: which key it may send, and what a refusal says."""

from app.platform.api_key import api_key, key_file
from app.platform.settings import Settings
from cutline.client import Client, UnreachableError
from cutline.client.address import is_local
from cutline.client.call import Call, Reply
from cutline.errors import CutlineError


def server_key(settings: Settings, url: str) -> str:
    """The key in the local file is for the local server, and is never sent to another."""
    if not settings.api_key:
        if not is_local(url):
            raise CutlineError(f"Set CUTLINE_API_KEY to the key of {url}")
        if not key_file(settings).exists():
            raise CutlineError("There is no key yet: start `cutline serve`, or set CUTLINE_API_KEY")
    return api_key(settings)


def answered(refusal: CutlineError) -> str:
    return f"The server answered {refusal.status}: {refusal.detail}"


class CommandClient(Client):
    """The client, with any failure worded for a terminal and made one that ends the command."""

    def send(self, call: Call[Reply]) -> Reply:
        try:
            return super().send(call)
        except UnreachableError as error:
            raise CutlineError(error.detail) from None
        except CutlineError as error:
            raise CutlineError(answered(error)) from None
