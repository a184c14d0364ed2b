"""The rules that each search knows. Nothing here loads Numba."""

from collections.abc import Container

from klondike.engine.rules import Rules
from klondike.kernels.support import ANY, BESIDE_THE_CARDS, EITHER, Support

_Values = dict[str, Container[object]]

_STOCK: _Values = {**BESIDE_THE_CARDS, "draw": range(1, 8), "passes": ANY, "turn_by_hand": EITHER}
_SPACES: _Values = {"spaces": ("king", "any"), "empty_takes_any": EITHER}
_ONE_PACK: _Values = {"columns": range(1, 8), "foundations": ("CDHS", "HS")}

ONE_PACK = Support("the one-pack search", **_STOCK, **_SPACES, **_ONE_PACK)
SHORTEST = Support("the search for the shortest win", **_STOCK, **_ONE_PACK)
UNTIL_A_JOKER = Support(
    "the search for a joker",
    **_STOCK,
    **_SPACES,
    **_ONE_PACK,
    jokers=(True,),
    jokers_keep_colour=EITHER,
)
GENERAL = Support(
    "the solver",
    **_STOCK,
    **_SPACES,
    columns=range(1, 10),
    foundations=("CDHS", "HS", "CDHSCDHS"),
    laps=(1, 2),
    jokers=EITHER,
    jokers_keep_colour=EITHER,
)

ONE_PACK_SEARCH = "klondike.solver.onepack.decide"


def search_for(rules: Rules) -> str:
    """The module of the quickest search that knows these rules."""
    if ONE_PACK.allows(rules):
        return ONE_PACK_SEARCH
    GENERAL.check(rules)
    return "klondike.solver.general.decide"


def shortener_for(rules: Rules) -> str:
    """The module that shortens a win: the exact one if it knows these rules."""
    if SHORTEST.allows(rules):
        return "klondike.solver.best.exact.shorten"
    GENERAL.check(rules)
    return "klondike.solver.best.beam.shorten"
