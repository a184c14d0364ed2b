"""Who wins the listed deals of each level, in games that had no part in grading them.

    python -m benchmarks.levels [--deals N] [--hints N] [--survey N]

`odds times` is how much a level raises the odds that the coach gives at the deal.
"""

import argparse
from statistics import mean

from klondike import Game, Position, Rules, autoplay, chance
from klondike.coach.casual import play_greedily
from klondike.coach.deals import GRADES, casual_wins, has_grade
from klondike.coach.graded import graded_deals
from klondike.player import habit_wins

FRESH_SEED = 1


def row(rules, level, asked):
    numbers = graded_deals(rules, level)
    starts = [Position.deal(number, rules) for number in numbers[: asked.deals]]
    casual = mean(won for start in starts for won in casual_wins(start, 5, FRESH_SEED))
    greedy = mean(any(after.won for _, after in play_greedily(start)) for start in starts)
    habits = mean(habit_wins(start)[0] for start in starts)
    cells = [f"{share:.0%}" for share in (casual, greedy, habits)]
    if hinted := numbers[: asked.hints]:
        # Half a win and half a loss keep the odds finite.
        wins = sum(autoplay(number, rules).won for number in hinted)
        blind = mean(chance(Game(number, rules).views).win for number in hinted)
        times = (wins + 0.5) / (len(hinted) - wins + 0.5) * (1 - blind) / blind
        cells += [f"{wins / len(hinted):.0%}", f"odds times {times:.1f}"]
    if asked.survey:
        deals = (Position.deal(number, rules) for number in range(asked.survey))
        cells.append(f"{mean(has_grade(start, level) for start in deals):.1%} of all deals")
    return " | ".join([f"| draw {rules.draw}", level, *cells, ""])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--hints", type=int, default=50)
    parser.add_argument("--survey", type=int, default=0)
    asked = parser.parse_args()
    for draw in (1, 3):
        for level in GRADES:
            print(row(Rules(draw=draw), level, asked), flush=True)


if __name__ == "__main__":
    main()
