"""The API's description. FastAPI's own route would work it out on the event loop, for a second."""

from fastapi import APIRouter, Request, Response

from app.platform.documents import Document, json_response
from app.platform.executors import Readers

router = APIRouter(include_in_schema=False)


@router.api_route("/openapi.json", methods=["GET", "HEAD"])
async def get_openapi(request: Request, readers: Readers) -> Response:
    return json_response(
        await readers.document("openapi", lambda: Document.of(request.app.openapi()))
    )
