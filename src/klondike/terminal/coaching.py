"""Asking the coach: a hint, whether the game can still be won, and where it was lost."""

from typing import Any

from klondike.terminal import telling
from klondike.terminal.client import Body
from klondike.terminal.dialogs import Question
from klondike.terminal.games import may_abandon
from klondike.terminal.review import Review
from klondike.terminal.screen import Table
from klondike.terminal.words import t


async def hint(table: Table) -> None:
    if table.client.state["won"] or not (answer := await _ask(table, "coach/hint")):
        return
    if plan := answer.get("plan"):
        table.advise(plan["steps"], telling.plan_text(plan))
    else:
        table.say(f"{t('coach.nothing')} {t('terminal.ways-out')}")


async def verdict(table: Table) -> None:
    if table.client.state["won"] or not await _may_look(table):
        return
    if answer := await _ask(table, "coach/verdict", explain=True):
        said = [t(f"coach.verdict.{answer['verdict']}")]
        if payout := answer.get("payout"):
            said.append(telling.payout_text(payout))
        if answer["verdict"] == "loss":
            said += [telling.knot_text(answer), t("terminal.review-offer")]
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
        text = f"{t('review.nothing-played')} {t('review.offer', game=telling.game_name(game))}"
        if not await Question(t("review.command"), text, t("review.title")).asked(table):
            return
    else:
        table.say(t("review.nothing-played"))
        return
    revision = client.call("tick", watching=False)["revision"]
    if (chosen := await table.app.push_screen_wait(Review(client, uid))) is None:
        return
    if uid == client.state["uid"] or await may_abandon(table, "review.leave-game"):
        table.carry_out("game/back", revision=revision, uid=uid, moves=chosen.moment)
        if chosen.better:
            table.advise(chosen.better, chosen.advice)


async def _may_look(table: Table) -> bool:
    state = table.client.state
    if state["assisted"] or state["won"]:
        return True
    question = Question(t("coach.look.title"), t("coach.look.text"), t("coach.look.yes"))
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
