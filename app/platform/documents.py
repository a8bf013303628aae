"""Replies that are serialised once, however many read them."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Self

import orjson
from starlette.responses import Response


@dataclass(frozen=True)
class Document:
    body: bytes

    @classmethod
    def of(cls, content: object) -> Self:
        """As JSON."""
        return cls(orjson.dumps(content, option=orjson.OPT_UTC_Z | orjson.OPT_SERIALIZE_NUMPY))

    @cached_property
    def text(self) -> str:
        return self.body.decode()

    @cached_property
    def etag(self) -> str:
        return f'"{sha256(self.body).hexdigest()[:24]}"'


def json_response(document: Document) -> Response:
    return Response(document.body, media_type="application/json")
