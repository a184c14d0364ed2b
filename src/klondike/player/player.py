"""The fair player's front: one hint, a whole game, and how often it wins a deal."""

from itertools import repeat

from klondike.engine.notation import Moves
from klondike.engine.position import Position
from klondike.engine.rules import DEFAULT_RULES, Rules
from klondike.engine.unknown import require_named, unnamed_cards
from klondike.formats import Deal, read_deal
from klondike.game import Game
from klondike.player.advice import Hint, as_hint
from klondike.player.estimates import chance_at, checked_games, recall
from klondike.player.memory import Knowledge, Seen, dealt_out, remember
from klondike.player.policy import plan_ahead, sure_moves


def hint(views: Seen, *, seed: int = 0) -> Hint | None:
    """The best move for a player who has seen `views` (`Game.views`), or None if nothing helps."""
    memory = recall(views)
    plan = plan_ahead(memory, seed)
    return as_hint(plan, chance_at(memory, seed)) if plan.moves else None


def autoplay(deal: Deal, rules: Rules = DEFAULT_RULES, *, seed: int = 0, moves: Moves = "") -> Game:
    """The game that following every hint gives, after `moves`.

    The `??` cards of a position are first dealt at random, unseen by the player.
    """
    game = Game(_dealt_out(deal, rules, seed), rules)
    game.play(moves)
    memory = remember(game.views)
    while ahead := sure_moves(memory, seed):
        for move in ahead:
            game.play(move)
            memory.append(Knowledge(game.view))
    return game


def fair_win_rate(
    deal: Deal, rules: Rules = DEFAULT_RULES, *, games: int = 40, seed: int = 0
) -> float:
    """The share of quick games of this deal that the fair player wins.

    Each starts knowing nothing, does not look ahead, and settles close choices by chance.
    """
    from klondike.player.search.calls import quick_games

    start = Position.deal(_dealt_out(deal, rules, seed), rules)
    homes = quick_games(repeat((Knowledge(start.view), start), checked_games(games)), seed)
    return sum(home == len(start.rules.layout.pack) for home in homes) / games


def habit_wins(start: Position) -> tuple[bool, ...]:
    """Whether a player who keeps the guide's habits wins, and then with each habit broken.

    It knows the order of the stock, as after one look through it.
    """
    from klondike.player.search.calls import habit_games

    return tuple(won for won, _ in habit_games(start))


def is_ready() -> bool:
    """Whether a hint can be had without waiting for the compiler."""
    from klondike.player.search import calls

    return calls.is_ready()


def prepare() -> None:
    """Compile the search, or load it from the disk, so that the first hint does not wait."""
    hint(Game(0).views)


def warm_up() -> None:
    """As `prepare`, for quick games too."""
    prepare()
    fair_win_rate(0, games=1)
    habit_wins(Game(0).position)


def _dealt_out(deal: Deal, rules: Rules, seed: int) -> Deal:
    """The deal with every card named."""
    given = read_deal(deal, rules)
    if not isinstance(given, Position):
        return given
    require_named(given)
    return dealt_out(given, unnamed_cards(given), seed)
