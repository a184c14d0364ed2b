"""Serving the page. The index holds the texts and the game, so the cards need no request."""

import zlib
from contextlib import suppress
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from klondike import page
from klondike.session import Session
from klondike.session.state import state_json
from klondike.store.database import StorageError


def routes(session: Session) -> list[Route]:
    def index(_request: Request) -> Response:
        with suppress(StorageError):
            session.refresh()
        return HTMLResponse(page.index(page.embedded("first-state", state_json(session))))

    async def asset(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in page.names():
            raise HTTPException(404)
        content = page.content(name)
        headers = {"Cache-Control": "no-cache", "ETag": f'"{zlib.crc32(content):x}"'}
        if request.headers.get("if-none-match") == headers["ETag"]:
            return Response(status_code=304, headers=headers)
        return Response(content, media_type=page.TYPES[Path(name).suffix], headers=headers)

    return [Route("/", index), Route("/web/{name:path}", asset)]
