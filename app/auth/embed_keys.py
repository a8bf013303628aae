"""What a key in a public address may ask for. Whatever is not listed here is refused."""

from starlette.requests import HTTPConnection

from cutline.errors import ForbiddenError

_PICTURES = "/image.png", "/image.svg"  # with any query, since sites add their own to an address
# By what follows the tournament's path, the query's names. `live` could also push other markets.
_SHOWN: dict[str, set[str]] = {
    "": set(),
    "/embedding": set(),
    "/feeds": set(),
    "/live": {"compact", "decimals", "dead_heat"},
    "/history": {"player", "limit"},
}


def check_shown(connection: HTTPConnection, tournament_path: str) -> None:
    scope = connection.scope
    route = scope["path"].removeprefix(tournament_path)
    if route not in (*_SHOWN, *_PICTURES) or scope.get("method", "GET") not in ("GET", "HEAD"):
        raise ForbiddenError("An embed key reads only what embeds and pictures show")
    if route in _SHOWN and (others := connection.query_params.keys() - _SHOWN[route]):
        raise ForbiddenError("An embed key cannot ask for this", min(others))


def is_for_publishing(path: str) -> bool:
    return path.startswith("/embed/") or path.endswith(_PICTURES)


def is_embed(connection: HTTPConnection) -> bool:
    """For a listed route whose whole reply has more than an embed shows."""
    reader = connection.scope.get("reader")
    return reader is not None and reader.role == "embed"
