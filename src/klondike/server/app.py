"""The HTTP adapter: the page, and each of the session's actions under /api."""

import socket
import sys
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from klondike.engine.errors import KlondikeError
from klondike.server import page
from klondike.server.guard import Guard
from klondike.server.listening import Address
from klondike.session import PATIENCE, Reply, Session, actions, respond, respond_again, wire

# A request takes the interpreter back from a busy thread many times, and waits this long each time.
_SWITCH_SECONDS = 0.0005


def _answer(session: Session, name: str, query: str, body: bytes) -> Reply:
    try:
        arguments = wire.decode(name, query, body)
    except KlondikeError as error:
        return actions.refusal(error)
    reply = respond(session, name, arguments)
    if reply.pending is None:
        return reply
    # A job that failed is reported by its action.
    with suppress(KlondikeError):
        reply.pending.wait(PATIENCE)
    return respond_again(session, name, arguments, reply)


def create_app(session: Session, address: Address) -> ASGIApp:
    async def api(request: Request) -> Response:
        name = request.path_params["name"]
        action = actions.table().get(name)
        if action is None:
            raise HTTPException(404)
        if (request.method == "POST") == action.reads:
            raise HTTPException(405)
        try:
            body = await request.body()
        except ClientDisconnect:
            return Response(status_code=400)
        reply = await run_in_threadpool(_answer, session, name, request.url.query, body)
        content, headers = wire.encode(reply)
        return Response(content, reply.status, headers)

    routes = [*page.routes(session), Route("/api/{name:path}", api, methods=["GET", "POST"])]
    return Guard(Starlette(routes=routes), address)


def configure(session: Session, address: Address) -> uvicorn.Config:
    return uvicorn.Config(
        create_app(session, address),
        log_level="error",
        ws="none",
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )


def serve(session: Session, listener: socket.socket, address: Address) -> None:
    """Answer requests until interrupted."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    uvicorn.Server(configure(session, address)).run([listener])
