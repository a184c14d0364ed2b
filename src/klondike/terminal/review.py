"""The review, on a board of its own. It fills in while the coach is still thinking."""

from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.screen import Screen
from textual.widgets import Static

from klondike.coach.habits import habit_words
from klondike.player.wording import joined, words
from klondike.terminal.board import Board
from klondike.terminal.client import Body, Client, RefusedError
from klondike.terminal.dialogs import KeyBar
from klondike.terminal.keys import key_name
from klondike.terminal.layout import least_width, view_from
from klondike.terminal.painting import Marks, marks_of, notes_from
from klondike.terminal.words import language, rules_name, t

_LEAST_PANEL_WIDTH = 30


class Return(NamedTuple):
    """Where the player wants to play on from, and what to try there."""

    moment: int
    earlier: bool
    shown: Body


def game_name(game: Body) -> str:
    return f"{game['words'][language()]} · {rules_name(game['rules'])}"


class Review(Screen[Return | None]):
    def __init__(self, client: Client, uid: str) -> None:
        super().__init__()
        self._client, self._uid = client, uid
        self._revision = client.state["revision"]
        self._review: Body | None = None
        self._chosen: int | None = None
        self._thinking, self._earlier = True, False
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
        moments, moment = review["moments"], self._moment(review)
        marked = [at for at, each in enumerate(moments) if each["mark"]]
        places = {
            "left": moment - 1,
            "right": moment + 1,
            "home": 0,
            "end": len(moments) - 1,
            "<": max((at for at in marked if at < moment), default=moment),
            ">": min((at for at in marked if at > moment), default=moment),
        }
        key = {"←": "left", "→": "right", ",": "<", ".": ">"}.get(key, key)
        if key in places:
            self._chosen = min(max(places[key], 0), len(moments) - 1)
            self._panel.scroll_home(animate=False)
            self._show()
        elif key in ("up", "down"):
            self._panel.scroll_relative(y=1 if key == "down" else -1, animate=False)
        elif key == "m" and self._can_look_longer:
            self.run_worker(self._look(longer=True))
        elif key == "e" and review["game"]["has_earlier"] and not self._thinking:
            self._earlier, self._chosen = True, None
            self.run_worker(self._look(longer=False))
        elif key == "enter" and (resume := moments[moment]["resume"]) is not None:
            self.dismiss(Return(resume, self._earlier, moments[resume]))

    @property
    def _can_look_longer(self) -> bool:
        return not self._thinking and (self._review or {}).get("finding") == "undecided"

    def _moment(self, review: Body) -> int:
        return int(review["opening"]) if self._chosen is None else self._chosen

    async def _look(self, longer: bool) -> None:
        self._thinking = True
        question = {"revision": self._revision, "uid": self._uid, "longer": longer}
        question["earlier"] = self._earlier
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
            moment = self._moment(review)
            shown = review["moments"][moment]
            self._show_board(review, moment)
            self._name_line.update(f" {game_name(review['game'])}")
            story = [shown["name"], *(part["words"] for part in shown["story"])]
            story += [habit_words(shown["habit"])] if shown["habit"] else []
            figures = words("review.judging") if self._thinking else review["summary"]
            paragraphs = [review["headline"], joined(story, "\n"), figures, review["payouts"]]
            self._words.update(joined(paragraphs, "\n\n")[language()])
            if self._can_look_longer:
                keys.append(("M", t("review.longer")))
            if review["game"]["has_earlier"]:
                keys.append(("E", t("review.earlier-attempt")))
            if shown["resume"] is not None:
                keys.append(("Enter", t("review.back", number=shown["resume"] + 1)))
            keys += [("←", ""), ("→", t("terminal.step")), ("<", ""), (">", t("terminal.marked"))]
        self._keys.show(keys)

    def _show_board(self, review: Body, moment: int) -> None:
        """The move that was played is marked. The words go beside the cards if there is room."""
        view = view_from(review["views"][moment], review["game"]["rules"])
        played = review["moments"][moment]["played"]
        marks = marks_of(played[0]) if played else Marks()
        self._board.show(view, marks, notes_from(review["views"][moment]))
        self._board.visible = True
        self.set_class(self.size.width - least_width(view) >= _LEAST_PANEL_WIDTH, "side-by-side")
        self._board.styles.min_width = least_width(view)
