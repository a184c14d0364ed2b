"""The site's adapter over the session. web/site/workers/table.js calls it, and keeps its folder."""

import traceback
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from pyodide.ffi import to_js  # type: ignore[import-not-found]

from klondike.engine.errors import KlondikeError
from klondike.session import (
    PATIENCE,
    Download,
    Reply,
    Session,
    actions,
    respond,
    respond_again,
    wire,
)
from klondike.site.inside.thinker import Job, Thinker
from klondike.store.database import Database


class Table:
    patience = PATIENCE

    def __init__(self, folder: str, order: Callable[[object], None]) -> None:
        self.thinker = Thinker(lambda message: order(to_js(message)))
        self._folder = Path(folder)
        self._database: Database | None = None
        self._first_replies: dict[int, Reply] = {}

    @cached_property
    def _session(self) -> Session:
        """Made by the first request, when the folder has been filled."""
        self._database = Database(self._folder, journal="MEMORY")
        return Session(self._database, self.thinker)

    def respond(self, request: int, name: str, body: Any) -> Any:
        """`body` is JSON or a file. If the reply is `pending`, wait and send the request again."""
        first = self._first_replies.pop(request, None)
        reply = self._reply(
            name, body.encode() if isinstance(body, str) else body.to_bytes(), first
        )
        content, _ = wire.encode(reply)
        sent: dict[str, object] = {"status": reply.status}
        if isinstance(reply.body, Download):
            sent |= {"body": content, "file": reply.body.name, "type": reply.body.media_type}
        else:
            sent |= {"body": content.decode(), "isState": {"view", "settings"} <= reply.body.keys()}
        if first is None and isinstance(job := reply.pending, Job):
            self._first_replies[request] = reply
            sent["pending"] = job.number
            job.hurry()
        return to_js(sent)

    def is_waiting_for(self, number: int) -> bool:
        return number in self.thinker.jobs

    def let_go(self) -> None:
        """The files are about to change under SQLite, as another tab has changed them."""
        if self._database:
            self._database.close()

    def _reply(self, name: str, body: bytes, first: Reply | None) -> Reply:
        try:
            given = wire.decode(name, "", body)
            if first is None:
                return respond(self._session, name, given)
            return respond_again(self._session, name, given, first)
        except KlondikeError as error:
            return actions.refusal(error)
        except Exception as error:
            traceback.print_exc()
            return Reply(500, {"error": "invalid", "message": repr(error)})
