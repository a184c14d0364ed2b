"""How often Klondike can be won. See docs/research/odds.md."""

from klondike.odds.nomove import no_move_chance
from klondike.odds.pairing import Comparison
from klondike.odds.strategies import StrategyError
from klondike.odds.surveying import compare, survey, survey_in_stages
from klondike.odds.tally import Odds

__all__ = [
    "Comparison",
    "Odds",
    "StrategyError",
    "compare",
    "no_move_chance",
    "survey",
    "survey_in_stages",
]
