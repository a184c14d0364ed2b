"""The terminal's one way to the session: the same actions and the same state that the page has."""

import asyncio
from collections.abc import Callable
from typing import Any

from klondike.session import Session, respond
from klondike.terminal import words

Body = dict[str, Any]

_SECONDS_BETWEEN_ASKS = 0.05


class RefusedError(Exception):
    """Its text is for the player."""

    def __init__(self, body: Body) -> None:
        super().__init__(words.refusal(body))
        self.code = body["error"]


class Client:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.state: Body = {}
        self.call("state")

    def call(self, name: str, **arguments: Any) -> Body:
        """Carry out an action. An answer that holds the state becomes `state`."""
        status, body, _ = respond(self._session, name, arguments)
        assert isinstance(body, dict)
        if status >= 400:
            raise RefusedError(body)
        if "settings" in body:
            self.state = body
            words.speak(body["settings"]["language"])
        return body

    async def ask(
        self, name: str, on_wait: Callable[[Body], object], **arguments: Any
    ) -> Body | None:
        """Ask until the coach has answered, while keys still work. None if it was cancelled."""
        while (answer := self.call(name, **arguments))["status"] in ("preparing", "thinking"):
            on_wait(answer)
            await asyncio.sleep(_SECONDS_BETWEEN_ASKS)
        return None if answer["status"] == "cancelled" else answer
