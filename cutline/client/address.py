"""Telling a server on this machine from one elsewhere."""

from ipaddress import ip_address

import httpx

from cutline.errors import CutlineError


def is_local(url: str) -> bool:
    try:
        host = httpx.URL(url).host
    except httpx.InvalidURL as error:
        raise CutlineError(f"{url} is not a server's address: {error}") from None
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
