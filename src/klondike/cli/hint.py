"""`klondike hint`: the best move, not seeing hidden cards."""

from klondike.cli.dealsource import GivenDeal, read_deals
from klondike.cli.options import DealArgument, JsonFlag, MovesOption, SeedOption, with_rules
from klondike.cli.output import print_json, say
from klondike.coach.habits import habit_words
from klondike.coach.hints import advice_json
from klondike.engine.errors import on_line
from klondike.engine.rules import Rules
from klondike.game import Game
from klondike.player import chance, hint, options
from klondike.player.memory import remember
from klondike.player.wording import joined, money, percent


@with_rules
def command(
    deal: DealArgument,
    *,
    moves: MovesOption = "",
    seed: SeedOption = 0,
    as_json: JsonFlag = False,
    rules: Rules,
) -> None:
    """Suggest the best move and give the chance of winning, without seeing any hidden card."""
    for given in read_deals(deal, rules):
        with on_line(given.line):
            game = Game(given.deal, rules)
            game.play(moves)
            (_print_record if as_json else _report)(given, game, seed)


def _print_record(given: GivenDeal, game: Game, seed: int) -> None:
    views = game.views
    found = hint(views, seed=seed)
    note = found and advice_json(remember(views)[-1].table, found.plan)["note"]
    record = {
        "move": found.move if found else None,
        "reason": found.reason if found else None,
        "note": note and note["en"],
        **_figures(*chance(views, seed=seed)),
        "options": [
            {"moves": " ".join(plan.moves), "words": plan.words}
            | _figures(plan.chance, plan.dollars)
            for plan in options(views, seed=seed)
        ],
    }
    print_json(given.origin | record)


def _figures(win: float, dollars: float | None) -> dict[str, float]:
    return {"chance": round(win, 4)} | ({} if dollars is None else {"dollars": round(dollars, 2)})


def _report(given: GivenDeal, game: Game, seed: int) -> None:
    views = game.views
    if not (found := hint(views, seed=seed)):
        say(f"{given.label}: {'the game is won' if game.won else 'nothing helps'}.")
        return
    advice = advice_json(remember(views)[-1].table, found.plan)
    say(f"{given.label}: {found.move}. {joined([advice['words'], advice['note']])['en']}", "bold")
    if advice["habit"]:
        say(habit_words(advice["habit"])["en"])
    for plan in options(views, seed=seed):
        score = "" if plan.dollars is None else f" {money(plan.dollars):>4}"
        say(f"  {percent(plan.chance):>4}{score}  {plan.words}")
