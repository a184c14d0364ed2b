"""The fair player's front: one hint, a whole game, and how often it wins a deal."""

from itertools import repeat

from klondike.engine.notation import Moves
from klondike.engine.position import Position
from klondike.engine.rules import DEFAULT_RULES, Rules
from klondike.engine.unknown import require_named, unnamed_cards
from klondike.engine.view import View
from klondike.formats import Deal, read_deal
from klondike.game import Game
from klondike.player.advice import Hint, as_hint
from klondike.player.estimates import chance_at, checked_games, recall
from klondike.player.memory import Seen, dealt_out, extended, remember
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
    return autoplay_with_views(deal, rules, seed, moves)[0]


def autoplay_with_views(
    deal: Deal, rules: Rules, seed: int, moves: Moves
) -> tuple[Game, list[View], int]:
    """The game, what its player saw, and the moment at which the player took over."""
    start, first = _start(deal, rules, seed)
    game = Game(start, rules)
    game.play(moves)
    memory, given = remember([first, *game.views[1:]]), len(game.moves)
    while ahead := sure_moves(memory, seed):
        views = []
        for move in ahead:
            game.play(move)
            views.append(game.view)
        memory = extended(memory, views)
    return game, [first, *game.views[1:]], given


def fair_win_rate(
    deal: Deal, rules: Rules = DEFAULT_RULES, *, games: int = 40, seed: int = 0
) -> float:
    """The share of quick games of this deal that the fair player wins.

    Each starts knowing nothing, does not look ahead, and settles close choices by chance.
    """
    from klondike.player.search.front import quick_games

    given, first = _start(deal, rules, seed)
    start = Position.deal(given, rules)
    homes = quick_games(repeat((remember([first])[0], start), checked_games(games)), seed)
    return sum(home == len(start.rules.layout.pack) for home in homes) / games


def habit_wins(start: Position) -> tuple[bool, ...]:
    """Whether a player who keeps the guide's habits wins, and then with each habit broken.

    It knows the order of the stock, as after one look through it.
    """
    from klondike.player.search.front import habit_games

    return tuple(won for won, _ in habit_games(start))


def is_ready() -> bool:
    """Whether a hint can be had without waiting for the compiler."""
    from klondike.player.search import front

    return front.is_ready()


def prepare() -> None:
    """Compile the search, or load it from the disk, so that the first hint does not wait."""
    hint(Game(0).views)


def warm_up() -> None:
    """As `prepare`, for quick games too."""
    prepare()
    fair_win_rate(0, games=1)
    habit_wins(Game(0).position)


def _start(deal: Deal, rules: Rules, seed: int) -> tuple[Deal, View]:
    """The deal with every card named, and what the player sees of it."""
    given = read_deal(deal, rules)
    if not isinstance(given, Position):
        return given, Position.deal(given, rules).view
    require_named(given)
    start = dealt_out(given, unnamed_cards(given), seed)
    return start, given._replace(waste=start.waste).first_view
