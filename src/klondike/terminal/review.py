"""The review, on a board of its own. It fills in while the coach is still thinking."""

from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.screen import Screen
from textual.widgets import Static

from klondike.terminal import telling
from klondike.terminal.board import Board
from klondike.terminal.client import Body, Client, RefusedError
from klondike.terminal.dialogs import KeyBar
from klondike.terminal.keys import key_name
from klondike.terminal.layout import least_width, view_from
from klondike.terminal.painting import Marks, marks_of, notes_from
from klondike.terminal.words import t

_LEAST_PANEL_WIDTH = 30


class Return(NamedTuple):
    """Where the player wants to play on from, and what to try there."""

    moment: int
    better: list[Body]
    advice: str


class Review(Screen[Return | None]):
    def __init__(self, client: Client, uid: str) -> None:
        super().__init__()
        self._client, self._uid = client, uid
        self._revision = client.state["revision"]
        self._review: Body | None = None
        self._chosen: int | None = None
        self._thinking = True
        self._board = Board(view_from(client.state["view"], client.state["rules"]))
        self._board.disabled, self._board.visible = True, False
        self._name_line = Static(t("review.title"), markup=False, id="status")
        self._words, self._keys = Static(markup=False), KeyBar()
        self._panel = VerticalScroll(self._words, can_focus=False)

    def compose(self) -> ComposeResult:
        yield from (self._name_line, Container(self._board, self._panel), self._keys)

    def on_mount(self) -> None:
        self._show()
        self.run_worker(self._look(longer=False))

    def on_unmount(self) -> None:
        if self._thinking:
            self._client.call("coach/review/cancel")

    def on_resize(self) -> None:
        self._show()

    def on_key(self, event: events.Key) -> None:
        if self.is_current:
            event.stop()
            self.press(key_name(event))

    def press(self, key: str) -> None:
        if key in ("escape", "esc", "q", "l"):
            self.dismiss(None)
        if not (review := self._review):
            return
        findings, moment = telling.Findings(review), self._moment(review)
        places = {
            "left": moment - 1,
            "right": moment + 1,
            "home": 0,
            "end": findings.end,
            "<": max((at for at in findings.marked if at < moment), default=moment),
            ">": min((at for at in findings.marked if at > moment), default=moment),
        }
        key = {"←": "left", "→": "right", ",": "<", ".": ">"}.get(key, key)
        if key in places:
            self._chosen = min(max(places[key], 0), findings.end)
            self._panel.scroll_home(animate=False)
            self._show()
        elif key in ("up", "down"):
            self._panel.scroll_relative(y=1 if key == "down" else -1, animate=False)
        elif key == "m" and self._can_look_longer:
            self.run_worker(self._look(longer=True))
        elif key == "enter" and not self._is_at_the_win(review):
            better = findings.better(moment)
            kind = "better" if moment in findings.mistakes else "try-winning"
            advice = t(f"review.{kind}", line=telling.line_text(better)) if better else ""
            self.dismiss(Return(moment, better, advice))

    @property
    def _can_look_longer(self) -> bool:
        return not self._thinking and (self._review or {}).get("finding") == "undecided"

    def _is_at_the_win(self, review: Body) -> bool:
        return review["finding"] == "won" and self._moment(review) == len(review["steps"])

    def _moment(self, review: Body) -> int:
        return telling.Findings(review).telling_moment if self._chosen is None else self._chosen

    async def _look(self, longer: bool) -> None:
        self._thinking = True
        question = {"revision": self._revision, "uid": self._uid, "longer": longer}
        try:
            found = await self._client.ask("coach/review", self._take, **question)
        except RefusedError as refusal:
            self._words.update(str(refusal))
            return
        finally:
            self._thinking = False
        if found:
            self._take(found)
        elif self.is_current:
            self.dismiss(None)

    def _take(self, answer: Body) -> None:
        if "views" not in answer:
            self._words.update(t(f"coach.{answer['status']}"))
        elif answer != self._review:
            self._review = answer
            self._show()

    def _show(self) -> None:
        keys = [("Esc", t("close"))]
        if review := self._review:
            findings, moment = telling.Findings(review), self._moment(review)
            self._show_board(review, moment)
            self._name_line.update(f" {telling.game_name(review['game'])}")
            paragraphs = [
                findings.headline(),
                "\n".join(
                    [findings.moment_name(moment), *findings.story(moment, not self._thinking)]
                ),
                t("review.judging") if self._thinking else findings.figures(),
                findings.payouts(),
            ]
            self._words.update("\n\n".join(paragraphs))
            if self._can_look_longer:
                keys.append(("M", t("review.longer")))
            if not self._is_at_the_win(review):
                keys.append(("Enter", t("terminal.play-from-here")))
            keys += [("←", ""), ("→", t("terminal.step")), ("<", ""), (">", t("terminal.marked"))]
        self._keys.show(keys)

    def _show_board(self, review: Body, moment: int) -> None:
        """The move that was played is marked. The words go beside the cards if there is room."""
        view = view_from(review["views"][moment], review["game"]["rules"])
        played = review["steps"][moment : moment + 1]
        marks = marks_of(played[0]["move"]) if played else Marks()
        self._board.show(view, marks, notes_from(review["views"][moment]))
        self._board.visible = True
        self.set_class(self.size.width - least_width(view) >= _LEAST_PANEL_WIDTH, "side-by-side")
        self._board.styles.min_width = least_width(view)
