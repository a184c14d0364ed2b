"""What a player can do to the game on the table. Each change is saved before its call returns."""

from collections.abc import Callable
from sqlite3 import Connection
from typing import Any, TypeVar, cast

from klondike.engine import assist, codec
from klondike.engine.cards import Card
from klondike.engine.errors import IllegalMoveError
from klondike.engine.notation import ANY_FOUNDATION, parse_move, pile_index
from klondike.engine.position import Deal, trace
from klondike.engine.rules import Rules
from klondike.engine.unknown import require_known
from klondike.game import Game
from klondike.session import recording
from klondike.session.choosing import Dealer
from klondike.session.stored_game import StoredGame
from klondike.session.thinking import NotYetError, Thinker
from klondike.store import current, games, history, ledger, notes, settings
from klondike.store.database import Database

Part = TypeVar("Part")


class Session(StoredGame):
    """A method given a `revision` raises `StaleError` unless that is still the current one."""

    def __init__(self, database: Database, thinker: Thinker) -> None:
        super().__init__(database)
        self.thinker = thinker
        self.dealer = Dealer(thinker)
        self._owed: tuple[object, Rules] | None = None
        self._parts: dict[object, object] = {}
        self.listeners.append(self.stock_up)

    def part(self, make: Callable[["Session"], Part]) -> Part:
        """What a group of actions remembers between requests, made when first asked for."""
        with self.lock:
            if make not in self._parts:
                self._parts[make] = make(self)
            return cast(Part, self._parts[make])

    @property
    def owed_rules(self) -> Rules | None:
        """The rules of a New Game that is still looking for its deal."""
        return self._owed[1] if self._owed and self._owed[0] == self._occasion() else None

    def play(self, moves: str, revision: int | None = None, *, autoplay: bool = True) -> None:
        """Play one undo step, which also holds whatever autoplay sends home after it."""
        with self._change(revision):
            steps = trace(self.game.position, moves)
            played = [move for move, _ in steps]
            if played and autoplay and self.settings["autoplay"]:
                played += assist.safe_moves(steps[-1][1], self._taken_back(played))
            alone = not (self.game.assisted or self.settings["light"])
            self.game.play(played)
            if played and self.outcome == "untouched":
                self.record = self.record._replace(outcome="playing", began_alone=alone)

    def send_to_best_place(self, source: str, size: int, revision: int | None = None) -> None:
        with self.lock:
            self.check(revision)
            column = self.settings["click_prefers"] == "column"
            move = assist.best_move(self.game.position, source, size, prefer_column=column)
            self._play_found([move] if move else None, "that card has nowhere to go")

    def send_all_home(self, revision: int | None = None) -> None:
        with self.lock:
            self.check(revision)
            self._play_found(assist.all_home(self.game.position), "no card can go home")

    def finish(self, revision: int | None = None) -> None:
        with self.lock:
            self.check(revision)
            self._play_found(assist.finishing_moves(self.game.position), "the win is not sure yet")

    def undo(self, revision: int | None = None) -> None:
        with self._change(revision) as db:
            self.game.undo()
            if self.record.is_final:
                self._practise()
            elif not self.game.moves:
                self._keep_attempt(db, self.game.redone())
            self.record = self.record._replace(undos=self.record.undos + 1)

    def redo(self, revision: int | None = None) -> None:
        with self._change(revision):
            self.game.redo()

    def restart(self, revision: int | None = None) -> None:
        """Back to the deal. Unless it was won, it stays the same game: one stake, counted once."""
        with self._change(revision) as db:
            self._rewind(db, 0)
            self.game.seconds = 0

    def new_game(
        self,
        deal: Deal | None = None,
        rules: Rules | None = None,
        revision: int | None = None,
        *,
        label: str | None = None,
    ) -> None:
        """Replace the game. By default the dealer picks the deal, and the options the rules."""
        with self.lock:
            self.check(revision)
            rules = rules or self.next_rules
            if deal is None:
                with self.database.reading() as db:
                    played = history.numbers(db, level := self.settings["deals"])
                try:
                    deal, label = self.dealer.choose(rules, level, played)
                except NotYetError:
                    self._owed = self._occasion(), rules
                    raise
            with self._change(revision) as db:
                game = Game(deal, rules, balance=self.bank)
                require_known(game.start)
                self._leave(db)
                self._lay(db, game, label)

    def go_back(self, uid: str, move_count: int, revision: int | None = None) -> None:
        """Play on from an earlier move: of this game with help, or of a stored one as practice."""
        with self._change(revision) as db:
            if uid == self.uid:
                self._rewind(db, move_count)
            else:
                game, record = games.load(db, uid).rewound(move_count), games.read(db, uid)
                self._leave(db)
                self.game = game
                self.record = recording.opened(game, record and record.label, practice=True)
            self.game.assisted = True

    def mark_shown(self, uid: str | None = None) -> None:
        """Call this before hidden cards of a game, by default the one on the table, are shown.

        From then on that deal is played with help, whenever it is on the table.
        """
        with self._transaction() as db:
            start = self.game.start if uid in (None, self.uid) else games.load(db, uid).start
            notes.merge(db, [notes.shown(start)])
            if not self.record.is_final and notes.was_shown(db, self.game.start):
                self.game.assisted = True
                self._amend(db, assisted=True)

    def count_hint(self) -> None:
        with self._transaction(durable=False) as db:
            if not self.record.is_final:
                self._amend(db, hints=self.record.hints + 1)

    def close_win(self, revision: int | None = None) -> None:
        with self._transaction() as db:
            self.win_closed |= self.game.won and revision in (None, self.revision)
            current.write(db, self._row())

    def reset_balance(self, revision: int | None = None) -> None:
        with self._transaction() as db:
            self._check(revision)
            ledger.reset(db)
            self.bank = 0
            self._save(db)

    def reset_statistics(self, key: str | None) -> None:
        """Forget the games of one set of rules, or all. The balance and a game in progress stay."""
        with self._transaction() as db:
            if self.record.is_final and key in (None, codec.to_key(self.game.rules)):
                # The cards stay as they lie, since a new deal would cost a stake.
                self._practise()
                self._save(db)
            history.forget(db, key)

    def change_settings(self, changes: dict[str, Any]) -> None:
        for name, value in changes.items():
            settings.check(name, value)
        with self._transaction() as db:
            settings.write(db, changes)
            self.settings = settings.read(db)
            self.level_chosen |= "deals" in changes

    def forget_owed_deal(self) -> None:
        self._owed = None
        self.stock_up()

    def stock_up(self) -> None:
        self.dealer.next_job(self.owed_rules or self.next_rules, self.settings["deals"])

    def _occasion(self) -> object:
        """A deal is owed only until the game is replaced, or an option about dealing changes."""
        return self.uid, self.next_rules, self.settings["deals"]

    def _play_found(self, moves: list[str] | None, otherwise: str) -> None:
        if not moves:
            raise IllegalMoveError(otherwise)
        self.play(" ".join(moves), self.revision)

    def _taken_back(self, latest: list[str]) -> list[Card]:
        """The cards that the player has fetched from a foundation, which autoplay leaves alone."""
        before = [*self.game.positions]
        before += (position for _, position in trace(before[-1], latest))
        return [
            position.foundations[pile_index(parse_move(move).source)][-1]
            for move, position in zip((*self.game.moves, *latest), before, strict=False)
            if move.startswith(ANY_FOUNDATION)
        ]

    def _rewind(self, db: Connection, move_count: int) -> None:
        attempt, self.game = self.game, self.game.rewound(move_count)
        if self.record.is_final:
            self._practise()
        else:
            self._keep_attempt(db, attempt)

    def _keep_attempt(self, db: Connection, attempt: Game) -> None:
        """So that a game which is given up after a restart still has something to watch."""
        record = recording.advanced(self.record, attempt)
        if self.outcome == "playing" and len(self.game.moves) < record.moves:
            self.record = record._replace(restarted=True)
            games.write(db, self.record, None if record.restarted else games.encode(attempt))

    def _amend(self, db: Connection, **fields: Any) -> None:
        self.record = self.record._replace(**fields)
        games.write(db, self.record)
