"""Train an agent on `half`, draw one, and compare it with the greedy player on fresh deals.

The agent gives each legal move a score, the sum of a learnt weight for each of its features, and
picks by softmax. It learns by REINFORCE: each deal is played several times, and the moves of the
games that sent more cards home become likelier.

pip install ".[gym]"
python examples/train.py [ROUNDS]
"""

import sys

import gymnasium
import numpy as np

from klondike import Rules, survey
from klondike.env import CARD_CODES, FACE_DOWN

RULES = {"variant": "half", "draw": 1}
GAMES, GAMES_A_DEAL, MOST_STEPS, RATE = 512, 8, 200, 0.2
ROUNDS, TRIALS = 100, 20 * GAMES

envs = gymnasium.make_vec(
    "Klondike-v0",
    GAMES,
    max_episode_steps=MOST_STEPS,
    end_when_stuck=True,
    remember_stock=True,
    **RULES,
)

# The observation's piles, as docs/research/environment.md lays them out.
PILES = ["1", "2", "3", "4", "5", "f1", "f2", "w", "d"]
SLOTS = [17] * 5 + [13] * 2 + [11] * 2
STARTS = np.cumsum([0, *SLOTS[:-1]])
UNSEEN, IN_A_COLUMN, AT_HOME, IN_THE_TALON, ON_A_FACE_DOWN_CARD = range(5)
PLACE = np.repeat([IN_A_COLUMN] * 5 + [AT_HOME] * 2 + [IN_THE_TALON] * 2, SLOTS)

# For each action: the pile that it takes from, how many cards, and its kind, such as "w-f".
SOURCE = np.array([PILES.index(move.lstrip("t").split("-")[0]) for move in envs.moves])
SIZE = np.array([int(move.partition("/")[2] or 1) for move in envs.moves])
KINDS, KIND = np.unique(
    [move.translate(dict.fromkeys(b"0123456789/")) for move in envs.moves], return_inverse=True
)
FEATURES, VALUES = 7, 13


def features_of(observations, games, actions):
    """For each legal action of a game, the places of its weights."""
    cards = observations[:, : sum(SLOTS)].astype(int)
    source = SOURCE[actions]
    length = np.add.reduceat(cards > 0, STARTS, axis=1, dtype=int)[games, source]
    face_down = np.add.reduceat(cards == FACE_DOWN, STARTS, axis=1, dtype=int)
    left = np.where(source < PILES.index("w"), length - SIZE[actions], 0)
    card = np.where(actions > 0, cards[games, STARTS[source] + left], CARD_CODES["AH"])

    where = np.full((len(cards), FACE_DOWN + 1), UNSEEN)
    covers = (np.roll(cards, 1, axis=1) == FACE_DOWN) & (PLACE == IN_A_COLUMN)
    np.put_along_axis(where, cards, np.where(covers, ON_A_FACE_DOWN_CARD, PLACE), axis=1)
    other_suit = np.where(card < CARD_CODES["AS"], card + 13, card - 13)
    values = [
        (card - 1) % 13,  # its rank
        np.minimum(left - face_down[games, source], 1) + 1,  # whether it lies on a face-up card
        face_down[games, source],
        face_down[games, -1] > 0,  # whether part of the stock is unseen
        where[games, other_suit - 1],  # the card that may lie on it
        where[games, card - 2],  # the card that may lie on that one
        where[games, card + 1],  # the card that goes home after it
    ]
    first = KIND[actions, None] * FEATURES + np.arange(FEATURES)
    return first * VALUES + np.clip(np.column_stack(values), 0, VALUES - 1)


def play(weights, deals, chance):
    """Each game's cards home, and the gradient of the log-chance of its moves."""
    observations, info = envs.reset(options={"deals": deals})
    playing, home = np.arange(GAMES), np.zeros(GAMES)
    gradients = np.zeros((GAMES, len(weights)))
    while len(playing):
        games, actions = np.nonzero(info["action_mask"][playing].view(bool))
        features = features_of(observations[playing], games, actions)
        scores = weights[features].sum(axis=1)
        firsts = np.searchsorted(games, np.arange(len(playing)))
        # The best score after Gumbel noise is a draw from the softmax.
        noisy = scores + chance.gumbel(size=len(scores))
        picked = noisy == np.maximum.reduceat(noisy, firsts)[games]
        chances = np.exp(scores) / np.add.reduceat(np.exp(scores), firsts)[games]
        np.add.at(gradients, (playing[games, None], features), (picked - chances)[:, None])

        chosen = np.zeros(GAMES, int)
        chosen[playing] = actions[picked]
        observations, rewards, ended, cut_off, info = envs.step(chosen)
        home[playing] += rewards[playing]
        playing = playing[~(ended | cut_off)[playing]]
    return home, gradients


def train(weights, rounds, chance):
    spread = np.zeros_like(weights)
    for done in range(rounds):
        deals = chance.integers(TRIALS, 2**62, GAMES // GAMES_A_DEAL).repeat(GAMES_A_DEAL)
        home, gradients = play(weights, deals, chance)
        by_deal = home.reshape(-1, GAMES_A_DEAL)
        gradient = (by_deal - by_deal.mean(axis=1, keepdims=True)).ravel() @ gradients
        # As RMSProp, with steps that shrink to nothing.
        spread += (gradient**2 - spread) / min(done + 1, 20)
        weights += RATE * (1 - done / rounds) * gradient / (np.sqrt(spread) + 1e-9)


def win_rate(weights, chance):
    batches = np.arange(TRIALS).reshape(-1, GAMES)
    return np.mean([play(weights, deals, chance)[0] == 26 for deals in batches])


if __name__ == "__main__":
    chance, weights = np.random.default_rng(0), np.zeros(len(KINDS) * FEATURES * VALUES)
    print(f"untrained: {win_rate(weights, chance):.1%} of {TRIALS:,} deals won")
    train(weights, int(sys.argv[1]) if sys.argv[1:] else ROUNDS, chance)
    print(f"trained: {win_rate(weights, chance):.1%}")
    print(f"greedy: {survey(TRIALS, Rules(**RULES), player='greedy').wins / TRIALS:.1%}")
