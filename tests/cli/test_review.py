import json

from klondike import Position
from klondike.formats import write_position
from klondike.player.memory import remember
from tests.coach.games import BLUNDER, blundered


def test_json_has_a_chance_for_each_position_and_the_mistakes(klondike):
    game = blundered()
    status, out, _ = klondike("review", game.number, "--moves", " ".join(game.moves), "--json")
    found = json.loads(out)
    assert (status, len(found["chances"])) == (0, len(game.moves) + 1)
    worst = max(found["mistakes"], key=lambda mistake: mistake["cost"])
    assert worst["move"] == BLUNDER and "3♠" in worst["reason"]
    better = Position.deal(game.number).play(game.moves[: BLUNDER - 1]).play(worst["better"])
    assert better != game.positions[BLUNDER]


def test_a_position_with_unknown_cards_is_judged_in_words(klondike):
    game = blundered()
    position = write_position(remember(game.views)[BLUNDER - 1].table)
    status, out, _ = klondike("review", position, "--moves", game.moves[BLUNDER - 1])
    assert status == 0 and "You played: 3♠ on 4♥." in out and "Better: " in out


def test_an_illegal_move_is_refused_by_its_number(klondike):
    status, out, error = klondike("review", 1, "--moves", "d f1-2")
    assert (status, out) == (2, "") and "move 2" in error
