"""Starting games: new, again, by number and from a link. None is thrown away without asking."""

from typing import Any

from klondike.terminal import words
from klondike.terminal.client import RefusedError
from klondike.terminal.dialogs import Dealing, DealNumber, Question
from klondike.terminal.options import Options
from klondike.terminal.screen import Table
from klondike.terminal.words import t


async def may_abandon(table: Table, title: str = "abandon.title", then: str = "") -> bool:
    state = table.client.state
    if not state["in_progress"]:
        return True
    cost = "stake" if state["cumulative"] else "loss"
    text = t(f"abandon.{cost if state['mode'] == 'counted' else 'uncounted'}")
    return await Question(t(title), f"{text}\n{then}".strip(), t("abandon.yes")).asked(table)


async def new_game(table: Table) -> None:
    state = table.client.state
    level = t(f"coach.deals.{state['settings']['deals']}")
    then = t("terminal.next", rules=f"{level} · {words.rules_name(state['settings'])}")
    if await may_abandon(table, then=then):
        await _deal(table, "game/new", state["revision"])


async def open_game(table: Table, **game: str) -> None:
    """`game` is a link's `query`, or the `text` that the player typed."""
    revision = table.client.state["revision"]
    await _deal(table, "game/open", revision, **game)
    await _finish_opening(table, revision, game)


async def deal_by_number(table: Table) -> None:
    revision, text, problem = table.client.state["revision"], "", ""
    rules = words.rules_name(table.client.state["settings"])
    while typed := await table.app.push_screen_wait(DealNumber(rules, text, problem)):
        try:
            await _deal(table, "game/open", revision, text=typed)
        except RefusedError as refusal:
            if refusal.code not in ("deal", "link", "invalid"):
                raise
            text, problem = typed, str(refusal)
        else:
            await _finish_opening(table, revision, {"text": typed})
            return


async def restart(table: Table) -> None:
    state = table.client.state
    kind = "won" if state["won"] else "text" if state["mode"] == "counted" else "uncounted"
    question = Question(t("restart.title"), t(f"restart.{kind}"), t("command.restart"))
    if not state["moves"] or await question.asked(table):
        table.carry_out("game/restart", revision=state["revision"])


async def options(table: Table) -> None:
    deal_now = await table.app.push_screen_wait(Options(table.client))
    table.start_afresh()
    if deal_now:
        await new_game(table)


async def _finish_opening(table: Table, revision: int, game: dict[str, str]) -> None:
    answer = table.client.state
    if answer.get("already"):
        table.say(t("deal.already-begun" if answer["moves"] else "deal.already"))
    elif answer.get("must_ask") and await may_abandon(table):
        await _deal(table, "game/open", revision, abandon=True, **game)


async def _deal(table: Table, action: str, revision: int, **arguments: Any) -> None:
    """If a winnable deal is wanted and none is ready, wait for one."""
    try:
        table.carry_out(action, revision=revision, **arguments)
    except RefusedError as refusal:
        if refusal.code != "dealing":
            raise
        try:
            if choice := await table.app.push_screen_wait(Dealing(table.client)):
                table.carry_out("coach/deal/take", revision=revision, unproved=choice == "any")
        finally:
            table.client.call("coach/deal/cancel")
