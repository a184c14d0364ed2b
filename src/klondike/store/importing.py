"""Reading an export back, a little at a time, so that the page can show the progress."""

import json
import math
import time
from contextlib import suppress
from typing import Any, Literal

from klondike.engine.errors import KlondikeError
from klondike.formats.checksum import checksum
from klondike.game import TooLongError, check_length
from klondike.store import (
    contents,
    exporting,
    games,
    ledger,
    notes,
    packing,
    salvage,
    settings,
    valid,
)
from klondike.store.contents import CheckedGame, Contents
from klondike.store.exporting import Part

LARGEST_FILE = 256 * 1024 * 1024

_CHANGED = "it has changed since it was written"


class BadFileError(KlondikeError):
    """A file that cannot be imported. `place` is the number of the line or the game at fault."""

    def __init__(
        self,
        reason: Literal["syntax", "foreign", "newer", "cut", "game", "long"] | Part,
        message: str,
        place: int = 0,
    ) -> None:
        super().__init__(message)
        self.reason, self.place = reason, place


class DatabaseReading:
    """A copy of the database itself, which a site that cannot start hands out."""

    skips, done = True, 0

    def __init__(self, data: bytes) -> None:
        found = salvage.read(data)
        played = [each for each in found.games if each.record.outcome != "untouched"]
        if not played:
            raise BadFileError("foreign", "this database holds no games of klondike's")
        self._contents, self.total = found._replace(games=played), len(played)

    def advance(self, _seconds: float) -> Contents:
        return self._contents


class Reading:
    """An export being checked. Making one, and `advance`, raise `BadFileError`."""

    def __init__(self, data: bytes) -> None:
        self._file = file = _parse(data)
        _refuse_long_games(file["games"])
        self.skips = False
        """Whether a damaged game or part is left out, rather than refused."""
        self.done, self.total = 0, len(file["games"])
        # One flipped bit makes a 2 of a 3.
        self._has_checksums = file["version"] >= 3 or "checksums" in file
        self._is_version_1 = file["version"] == 1 and not self._has_checksums
        self._games: list[CheckedGame] = []
        self._faults: list[BadFileError] = []
        self._unreadable: list[str] = self._part("games") or []
        self._settings: dict[str, Any] = self._part("settings") or {}
        self._ledger: list[ledger.Entry] | None = self._part("ledger")
        self._notes: list[notes.Note] = self._part("notes") or []
        self._staked_deals = {entry.game: entry.deal for entry in self._ledger or ()}

    def advance(self, seconds: float = math.inf) -> Contents | None:
        """Replay games for about that long. After the last, return all that the file holds."""
        if self._faults and not self.skips:
            raise self._faults[0]
        deadline = time.monotonic() + seconds
        while self.done < self.total:
            number = self.done + 1
            try:
                self._games.append(self._game(self._file["games"][self.done]))
            except (KlondikeError, RecursionError) as error:
                # Version 1 wrote damaged games without noticing.
                if not (self.skips or self._is_version_1):
                    raise BadFileError("game", f"game {number}: {error}", number) from None
            self.done = number
            if time.monotonic() > deadline:
                break
        return self._contents() if self.done == self.total else None

    def _part(self, part: Part) -> Any:
        """What a part of the file holds, or None if it is damaged."""
        try:
            if self._has_checksums:
                written = valid.field(self._file, "checksums", dict).get(part)
                if written != exporting.checksum_of(part, self._file):
                    raise KlondikeError(_CHANGED)
            return _READERS[part](self._file)
        except (KlondikeError, RecursionError) as error:
            self._faults.append(BadFileError(part, f"its {part}: {error}"))
            return None

    def _game(self, entry: Any) -> CheckedGame:
        on_table = valid.field(entry, "uid", valid.Uid) == self._file.get("in_progress")
        content = {name: value for name, value in entry.items() if name != "checksum"}
        if self._has_checksums and entry.get("checksum") != checksum(content):
            raise KlondikeError(_CHANGED)
        game = contents.checked_game(entry, on_table=on_table)
        if self._staked_deals.get(game.record.uid) not in (None, ledger.deal_of(game.record)):
            raise KlondikeError("the ledger has another deal for it")
        return game

    def _contents(self) -> Contents:
        records = [each.record for each in self._games]
        options, entries, known = self._settings, self._ledger, self._notes
        if entries is None:
            entries = ledger.reconstructed(records)
        elif "ledger" not in self._file:
            entries = ledger.reconstructed(records, self._file["balance"])
        if self._is_version_1:
            assisted = (each.save for each in self._games if each.record.assisted)
            known = [notes.shown(games.start_of(save)) for save in assisted]
        if not self._has_checksums:
            options = settings.EARLIER_DEFAULTS | options
        left_out = len(self._unreadable) + self.total - len(self._games)
        return Contents(self._games, options, entries, known, left_out)


def begin(data: bytes) -> Reading | DatabaseReading:
    """`data` is an export, the database itself, or any text with a link that holds an export."""
    if data.startswith(b"SQLite format 3") and len(data) <= LARGEST_FILE:
        return DatabaseReading(data)
    export = packing.unpack(data, LARGEST_FILE + 1) if packing.is_packed(data) else data
    if export is None:
        raise BadFileError("cut", "the link is cut short or damaged")
    if len(export) > LARGEST_FILE:
        raise BadFileError("foreign", f"too large: the limit is {LARGEST_FILE >> 20} MB")
    return Reading(export)


def _parse(data: bytes) -> dict[str, Any]:
    try:
        text = data.decode(json.detect_encoding(data), errors="replace")
        file = json.loads(text) if text.lstrip().startswith("{") else {}
    except json.JSONDecodeError as error:
        message = f"not valid JSON at line {error.lineno}: {error.msg}"
        raise BadFileError("syntax", message, error.lineno) from None
    except (ValueError, RecursionError):
        file = {}
    version: Any = file.get("version")
    is_ours = file.get("format") == exporting.FORMAT and type(version) is int and version >= 1
    if is_ours and version > exporting.VERSION:
        raise BadFileError("newer", "this file is from a newer version of klondike: upgrade")
    if not (is_ours and isinstance(file.get("games"), list)):
        raise BadFileError("foreign", "this is not a JSON file that klondike exported")
    return dict(file)


def _listed(file: dict[str, Any], name: str) -> list[Any]:
    return list(valid.field(file, name, list)) if name in file else []


def _unreadable_games(file: dict[str, Any]) -> list[str]:
    """Versions 1 and 2 named the games that they could not write."""
    unreadable = _listed(file, "unreadable")
    uids = [entry.get("uid") for entry in file["games"] if isinstance(entry, dict)]
    if file.get("in_progress") not in (None, *uids, *unreadable):
        raise KlondikeError("the game in progress is not among them")
    return unreadable


def _settings(file: dict[str, Any]) -> dict[str, Any]:
    given = valid.field(file, "settings", dict)
    # A later release may know more options than this one.
    options = {name: value for name, value in given.items() if name in settings.DEFAULTS}
    for name, value in options.items():
        settings.check(name, value)
    return options


def _ledger(file: dict[str, Any]) -> list[ledger.Entry]:
    balance = valid.field(file, "balance", valid.Amount)
    entries = {e.id: e for e in map(ledger.TABLE.checked, _listed(file, "ledger"))}.values()
    if "ledger" in file and (total := sum(entry.amount for entry in entries)) != balance:
        raise KlondikeError(f"it adds up to {total}, but the balance is {balance}")
    return list(entries)


def _notes(file: dict[str, Any]) -> list[notes.Note]:
    return [notes.Note(*valid.checked(notes.Note, each)) for each in _listed(file, "notes")]


_READERS = {"games": _unreadable_games, "settings": _settings, "ledger": _ledger, "notes": _notes}


def _refuse_long_games(entries: list[Any]) -> None:
    for number, entry in enumerate(entries, 1):
        try:
            # Any other fault is named when the game is replayed.
            with suppress(TypeError, KeyError):
                check_length(entry["save"]["steps"])
        except TooLongError as error:
            raise BadFileError("long", f"game {number}: {error}", number) from None
