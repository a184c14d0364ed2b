"""Keeping the game in memory and the stored one the same, across tabs and launches."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from sqlite3 import Connection

from klondike.engine.errors import KlondikeError
from klondike.engine.rules import Rules
from klondike.game import Game
from klondike.session import recording
from klondike.session.choosing import listed_deal
from klondike.store import audit, current, games, ledger, notes, settings, valid
from klondike.store.current import Current
from klondike.store.database import Database, Notice, RepairedError, StorageError

LONGEST_TICK = 5.0
"""A longer silence than this means that nobody was watching, and the clock does not count it."""


class StaleError(KlondikeError):
    """The change was meant for a position that is no longer on the table."""


class StoredGame:
    """The game on the table, its record and clock, the options and the Vegas balance.

    Hold `lock` to read several attributes together, and change them only through `Session`.
    """

    game: Game
    record: games.Record

    def __init__(self, database: Database) -> None:
        self.database = database
        self.lock = threading.RLock()
        self.listeners: list[Callable[[], None]] = []
        """Called, under `lock`, after the game or the settings have changed. Keep them quick."""
        self.revision = 0
        self.settings = dict(settings.DEFAULTS)
        self.bank = 0
        """The cumulative Vegas balance, the game on the table included."""
        self.forfeited = (0, 0)
        """The revision that last replaced an untouched deal, and the stake that this cost."""
        self.level_chosen = False
        """False for a new player, who has yet to say which deals they want."""
        self.next_uid: str | None = None
        """The name of the next game, if a front end has begun it already."""
        self.win_closed = False
        self._saved, self._stake = "", 0
        self._ticked: float | None = None
        self._trusted = False
        self.refresh()

    @property
    def uid(self) -> str:
        return self.record.uid

    @property
    def outcome(self) -> games.Outcome:
        return self.record.outcome

    @property
    def label(self) -> str | None:
        return self.record.label

    @property
    def is_staked(self) -> bool:
        """Whether this game plays for the balance."""
        return self.record.balance is not None

    @property
    def stake(self) -> int:
        """What replacing an untouched deal would cost. Every deal costs its stake."""
        return self._stake

    @property
    def next_rules(self) -> Rules:
        return settings.chosen_rules(self.settings)

    @property
    def in_progress(self) -> bool:
        """Whether replacing the game would lose something, so that the player must be asked."""
        return self.outcome == "playing"

    @property
    def clock_runs(self) -> bool:
        return not self.game.won and bool(self.game.seconds or self.game.moves)

    def refresh(self) -> None:
        """Catch up with what other launches have done."""
        with suppress(RepairedError), self._transaction():
            pass

    def tick(self, *, watching: bool = True) -> None:
        """Catch up, and count the time since the last tick.

        Call it every second or two while the player can see the table, and once with
        `watching=False` when they no longer can.
        """
        # A full disk stops the clock. The next move reports it.
        with suppress(StorageError), self._transaction(durable=False) as db:
            if self.clock_runs and (watching or self._ticked):
                self._count_time()
                self._ticked = self._ticked if watching else None
                self._write_clock(db)

    def count_seconds(self, seconds: float) -> None:
        """Put the clock forward to `seconds`, for a front end that has timed the moves itself."""
        with self._transaction(durable=False) as db:
            if not self.game.won and seconds > self.game.seconds:
                self.game.seconds, self._ticked = min(seconds, valid.LONGEST_GAME), None
                self._write_clock(db)

    def _write_clock(self, db: Connection) -> None:
        if not self.record.restarted:
            self.record = self.record._replace(seconds=self.game.seconds, score=self.game.score)
            games.write(db, self.record)
        current.write(db, self._row())

    def check(self, revision: int | None) -> None:
        """Catch up, and raise `StaleError` unless `revision` is None or still the current one."""
        with self._transaction():
            self._check(revision)

    def _check(self, revision: int | None) -> None:
        if revision not in (None, self.revision):
            raise StaleError("the game has moved on in another window")

    def _count_time(self) -> None:
        now = time.time()
        if self.clock_runs and self._ticked and 0 < now - self._ticked <= LONGEST_TICK:
            self.game.seconds = min(self.game.seconds + now - self._ticked, valid.LONGEST_GAME)
        self._ticked = now

    @contextmanager
    def _change(self, revision: int | None) -> Iterator[Connection]:
        with self._transaction() as db:
            self._check(revision)
            self._count_time()
            yield db
            self.win_closed = False
            self._save(db)

    @contextmanager
    def _transaction(self, *, durable: bool = True) -> Iterator[Connection]:
        with self.lock:
            before = (self.revision, self.settings)
            try:
                with self.database.writing(durable=durable) as db:
                    self._catch_up(db)
                    yield db
            except StorageError:
                # What is in memory was not saved, so the stored game must replace it.
                self._trusted = False
                with suppress(StorageError), self.database.writing() as db:
                    self._catch_up(db)
                raise
            finally:
                if before != (self.revision, self.settings):
                    for listener in self.listeners:
                        listener()

    def _catch_up(self, db: Connection) -> None:
        chosen = settings.chosen(db)
        self.settings, self.level_chosen = settings.DEFAULTS | chosen, "deals" in chosen
        row = current.read(db)
        record = row and games.read(db, row.uid)
        if row is None or record is None:
            audit.check_links(db)
            self._begin(db)
            return
        is_new = row.revision != self.revision or not self._trusted
        self.revision, self.bank, self._ticked = row.revision, row.bank, row.ticked
        try:
            game = games.decode(row.save) if is_new else self.game
        except KlondikeError:
            # It is as it was written, perhaps by a later release with more rules.
            self.database.notices.append(Notice("unreadable-game", self.database.path))
            games.leave(db, row.uid)
            self._deal_first(db)
            return
        self.game, self.record, self.win_closed = game, record, bool(row.win_closed)
        self._saved = row.save
        self._find_stake(db)
        game.seconds = row.seconds
        game.assisted |= bool(record.assisted)
        self._trusted = True
        if record.is_final and not game.won:
            # Version 1 let a won game be played on under its own name.
            self._practise()
            self._save(db)

    def _begin(self, db: Connection) -> None:
        """Deal the first game, or carry the one in memory over into a fresh database."""
        self.revision, self.bank = max(self.revision, current.first_revision()), ledger.balance(db)
        if hasattr(self, "game") and not self.record.is_final:
            self.record = self.record._replace(restarted=False)
            self._save(db)
        else:
            self._deal_first(db)

    def _deal_first(self, db: Connection) -> None:
        rules = self.next_rules
        # There is no waiting for the thinker here, so a level that has no list gets any deal.
        number, label = listed_deal(rules, self.settings["deals"], set())
        self._lay(db, Game(number, rules, balance=self.bank), label)
        self._save(db)

    def _lay(self, db: Connection, game: Game, label: str | None = None) -> None:
        game.assisted |= notes.was_shown(db, game.start)
        self.game, self.record = game, recording.opened(game, label)
        if self.next_uid:
            self.record, self.next_uid = self.record._replace(uid=self.next_uid), None

    def _leave(self, db: Connection) -> None:
        self._write_record(db, games.encode(self.game))
        if self.outcome == "untouched":
            ledger.forfeit(db, self.uid)
        self.forfeited = self.revision + 1, self.stake
        games.leave(db, self.uid)

    def _practise(self) -> None:
        """Leave a finished record as it is, and go on with a copy that counts for nothing."""
        self.record = recording.opened(self.game, self.label, practice=True)

    def _save(self, db: Connection) -> None:
        self._saved = games.encode(self.game)
        self._write_record(db, self._saved)
        self.revision += 1
        current.write(db, self._row())
        self._find_stake(db)
        self._trusted = True

    def _write_record(self, db: Connection, save: str) -> None:
        if self.record.is_final:
            return
        record = recording.advanced(self.record, self.game)
        if self.is_staked:
            self.bank += ledger.settle(db, record)
            record = record._replace(balance=self.bank)
        games.write(db, record, None if record.restarted else save)
        self.record = record

    def _find_stake(self, db: Connection) -> None:
        is_at_stake = self.is_staked and self.outcome == "untouched"
        self._stake = ledger.stake(db, self.uid) if is_at_stake else 0

    def _row(self) -> Current:
        clock = self.game.seconds, self._ticked
        return Current(self.uid, self.revision, self.bank, *clock, self._saved, self.win_closed)
