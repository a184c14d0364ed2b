"""The file of a survey that keeps sums and no rows: a little JSON, replaced every few seconds."""

import json
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from klondike.engine import codec
from klondike.engine.errors import KlondikeError
from klondike.engine.rules import Rules
from klondike.formats.checksum import checksum
from klondike.odds.files import holding, replacing
from klondike.odds.tally import Odds

Content = dict[str, Any]
_SECONDS_BETWEEN_SAVES = 5
_DAMAGE = ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError


class _HasOdds(Protocol):
    @property
    def odds(self) -> Odds: ...


Result = TypeVar("Result", bound=_HasOdds)


@dataclass(frozen=True)
class SummaryFormat(Generic[Result]):
    name: str
    version: int
    parse: Callable[[Content], Result]
    first_with_checksum: int = 1

    def read(self, path: Path) -> tuple[Content, Result]:
        """Its rules and first deal, and its result."""
        try:
            content = json.loads(path.read_bytes())
            if content["version"] <= self.version:
                is_checked = content["version"] >= self.first_with_checksum or "checksum" in content
                if is_checked and content.pop("checksum") != checksum(content):
                    raise ValueError
                return {name: content[name] for name in ("rules", "start")}, self.parse(content)
        except (
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            ArithmeticError,
            RecursionError,
        ):
            raise KlondikeError(f"{path} is not the file of {self.name}, or is damaged") from None
        raise KlondikeError(f"{path} is from a later release")

    @contextmanager
    def resuming(
        self, path: Path | None, rules: Rules, deals: range
    ) -> Iterator[tuple[Result | None, Callable[[Content], None]]]:
        """What the file holds so far, and a function to give each new content to."""
        if path is None:
            yield None, lambda _content: None
            return
        heading = {"rules": codec.to_key(rules), "start": deals.start}
        latest: Content = {}
        saved_at = -math.inf

        def keep(content: Content, seconds: float = _SECONDS_BETWEEN_SAVES) -> None:
            nonlocal latest, saved_at
            latest = content
            if content and time.monotonic() - saved_at >= seconds:
                whole = {"version": self.version, **heading, **content}
                with replacing(path) as fresh:
                    fresh.write_text(json.dumps(whole | {"checksum": checksum(whole)}, indent=1))
                saved_at = time.monotonic()

        with holding(path):
            is_begun = path.exists() and path.stat().st_size
            try:
                yield self._resumed(path, heading, deals) if is_begun else None, keep
            finally:
                keep(latest, 0)

    def _resumed(self, path: Path, heading: Content, deals: range) -> Result:
        found, result = self.read(path)
        for name, wanted in heading.items():
            if found[name] != wanted:
                raise KlondikeError(
                    f"{path} was made with {name} {found[name]}, not {wanted}; choose another file"
                )
        if deals.start + result.odds.deals > deals.stop:
            raise KlondikeError(
                f"{path} already sums up {result.odds.deals} deals; ask for that many or more"
            )
        return result
