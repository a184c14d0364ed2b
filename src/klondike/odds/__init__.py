"""How often Klondike can be won. See docs/research/odds.md."""

from klondike.odds.blind import Ceiling
from klondike.odds.nomove import no_move_chance
from klondike.odds.pairing import Comparison
from klondike.odds.strategies import StrategyError
from klondike.odds.surveying import ceiling, compare, survey, survey_in_stages
from klondike.odds.tally import Odds

__all__ = [
    "Ceiling",
    "Comparison",
    "Odds",
    "StrategyError",
    "ceiling",
    "compare",
    "no_move_chance",
    "survey",
    "survey_in_stages",
]
