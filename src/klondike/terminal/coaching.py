"""Asking the coach: a hint, whether the game can still be won, and where it was lost."""

from typing import Any

from klondike.terminal.client import Body
from klondike.terminal.dialogs import Question
from klondike.terminal.games import may_abandon
from klondike.terminal.review import Review, game_name
from klondike.terminal.screen import Table
from klondike.terminal.words import language, t


async def hint(table: Table, again: bool = False) -> None:
    if table.client.state["won"] or not (answer := await _ask(table, "coach/hint", again=again)):
        return
    if advice := answer["advice"]:
        table.advise(advice["next"], _said(advice["words"], advice["note"]))
    else:
        table.say(f"{t('coach.nothing')} {t('terminal.ways-out')}")


async def verdict(table: Table) -> None:
    if table.client.state["won"] or not await _may_look(table):
        return
    if answer := await _ask(table, "coach/verdict", explain=True):
        said = [_said(answer["words"], answer.get("note"))]
        if answer["verdict"] == "loss":
            said.append(t("terminal.review-offer"))
        table.client.call("state")
        table.say(" ".join(said))


async def review(table: Table) -> None:
    """With nothing played on the table, an earlier game is named and offered, never just shown."""
    client = table.client
    uid = client.state["uid"]
    if client.state["moves"]:
        if not await _may_look(table):
            return
    elif game := client.call("coach/review/latest")["game"]:
        uid = game["uid"]
        text = f"{t('review.nothing-played')} {t('review.offer', game=game_name(game))}"
        if not await Question(t("review.command"), text, t("review.title")).asked(table):
            return
    else:
        table.say(t("review.nothing-played"))
        return
    revision = client.call("tick", watching=False)["revision"]
    if (chosen := await table.app.push_screen_wait(Review(client, uid))) is None:
        return
    if uid == client.state["uid"] or await may_abandon(table, "review.leave-game"):
        back = {"uid": uid, "moves": chosen.moment, "earlier": chosen.earlier}
        table.carry_out("coach/review/back", revision=revision, **back)
        if chosen.shown["advice"]:
            table.advise(chosen.shown["better"], _said(chosen.shown["advice"]))
        elif chosen.shown["better"]:
            await hint(table, again=True)


def _said(*sentences: Body | None) -> str:
    return " ".join(words[language()] for words in sentences if words)


async def _may_look(table: Table) -> bool:
    state = table.client.state
    if state["assisted"] or state["won"]:
        return True
    is_counted = state["mode"] == "counted" and state["outcome"] == "playing"
    text = t("coach.look.counted" if is_counted else "coach.look.text")
    question = Question(t("coach.look.title"), text, t("coach.look.yes"))
    return await question.asked(table) and state["uid"] == table.client.state["uid"]


async def _ask(table: Table, action: str, **arguments: Any) -> Body | None:
    said = ""

    def on_wait(answer: Body) -> None:
        nonlocal said
        if (words := t(f"coach.{answer['status']}")) != said:
            table.say(said := words)

    revision = table.client.state["revision"]
    try:
        return await table.client.ask(action, on_wait, revision=revision, **arguments)
    finally:
        table.take_back(said)
