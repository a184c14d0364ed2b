"""The site's adapter over the session. web/site/workers/table.js calls it, and keeps its folder."""

import json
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
from klondike.session.state import state_json
from klondike.site.in_browser import journal
from klondike.site.in_browser.thinker import Job, Thinker
from klondike.store.database import FILE_NAME, Database


class Table:
    wait_seconds = PATIENCE

    def __init__(self, folder: str, release: str, order: Callable[[object], None]) -> None:
        self.thinker = Thinker(lambda message: order(to_js(message)))
        self._folder, self._release = Path(folder), release
        self._snapshot_revision: int | None = None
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
            sent |= {"body": content.decode()}
            if reply.status == 200 and (
                "settings" in reply.body or self._session.revision != self._snapshot_revision
            ):
                sent["snapshot"] = self._snapshot()
        if first is None and isinstance(job := reply.pending, Job):
            self._first_replies[request] = reply
            sent["pending"] = job.number
            job.hurry()
        return to_js(sent)

    def replay(self, written: str) -> Any:
        is_first_visit = not (self._folder / FILE_NAME).exists()
        try:
            found = journal.replay(
                self._session, json.loads(written), is_first_visit=is_first_visit
            )
        except KlondikeError:
            found = {"movesLost": True}
        return to_js(found)

    def is_waiting_for(self, number: int) -> bool:
        return number in self.thinker.jobs

    def let_go(self) -> None:
        """The files are about to change under SQLite, as another tab has changed them."""
        if self._database:
            self._database.close()

    def _snapshot(self) -> str:
        """All that the page needs to play on without Python."""
        state, save = state_json(self._session), self._session.game.to_dict()
        self._snapshot_revision = state["revision"]
        line = {"steps": save["steps"], "cursor": save["cursor"]}
        return json.dumps({"release": self._release, "state": state, **line})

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
