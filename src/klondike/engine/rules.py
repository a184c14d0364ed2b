"""Every rule, declared once. Flags, links, saves and option screens are all made from this."""

import math
from dataclasses import dataclass, fields
from functools import cache, cached_property
from typing import Any

from klondike.engine.declaring import Choice, Rule, Words
from klondike.engine.errors import InvalidRulesError, quoted
from klondike.engine.facts import Facts, facts_of
from klondike.engine.layout import IN_ANY_SUIT, IN_SUIT, Layout
from klondike.engine.tables import Tables

MAX_DRAW = 7


@dataclass(frozen=True, repr=False)
class Rules:
    """One set of rules. A new rule goes last, since the order is that of stored keys."""

    variant: str = Rule(
        Words("Variant", "게임 종류"),
        Words("The pack and the piles.", "쓰는 카드와 줄의 수가 달라집니다."),
        (
            Choice("classic", Words("Classic", "클론다이크")),
            Choice(
                "double",
                Words("Double", "더블 클론다이크"),
                layout={"columns": 9, "foundations": "CDHSCDHS"},
            ),
            Choice(
                "double-wrap",
                Words("Double wrap", "더블 클론다이크 (이어 쌓기)"),
                layout={"columns": 9, "laps": 2, "empty_takes_any": True},
            ),
            Choice(
                "half", Words("Half", "하프 클론다이크"), layout={"columns": 5, "foundations": "HS"}
            ),
            Choice("joker", Words("Joker", "조커 클론다이크"), layout={"jokers": True}),
            Choice(
                "joker-color",
                Words("Joker by colour", "조커 클론다이크 (색 구분)"),
                layout={"jokers": True, "jokers_keep_colour": True},
            ),
        ),
    ).defaults_to("classic")

    draw: int = Rule(
        Words("Draw", "카드 뽑기"),
        Words("How many cards turn at a time.", "한 번에 뽑는 카드 수입니다."),
        (Choice(1, Words("Draw one", "한 장씩")), Choice(3, Words("Draw three", "세 장씩"))),
        numbers=(1, MAX_DRAW),
        number_label=Words("Draw {count}", "{count}장씩"),
        group="windows",
    ).defaults_to(3)

    passes: int | None = Rule(
        Words("Passes through the stock", "덱을 넘겨 보는 횟수"),
        Words(
            "By scoring, only Vegas has a limit.", "점수 방식대로 하면 베가스식만 제한이 있습니다."
        ),
        (
            Choice(None, Words("By scoring", "점수 방식대로")),
            Choice(1, Words("1 pass", "덱 1회")),
            *(Choice(count, Words(f"{count} passes", f"덱 {count}회")) for count in (2, 3, 5)),
            Choice(0, Words("No limit", "무제한"), Words("Unlimited passes", "덱 무제한")),
        ),
        numbers=(0, math.inf),
        number_label=Words("{count} passes", "덱 {count}회"),
    ).defaults_to(None)

    scoring: str = Rule(
        Words("Scoring", "점수 계산"),
        Words("Points, dollars or neither.", "점수나 금액으로 계산하거나, 계산하지 않습니다."),
        (
            Choice("standard", Words("Standard", "표준")),
            Choice("vegas", Words("Vegas", "베가스식")),
            Choice("none", Words("No score", "점수 없음")),
        ),
        group="windows",
    ).defaults_to("standard")

    timed: bool = Rule(
        Words("Timed", "시간 반영"),
        Words("The clock counts in the score.", "걸린 시간이 점수에 반영됩니다."),
        group="windows",
        only_with={"scoring": ("standard", "vegas")},
    ).defaults_to(False)

    cumulative: bool = Rule(
        Words("Cumulative Vegas", "베가스식 점수 누적"),
        Words("The balance carries over to the next game.", "금액이 다음 게임으로 이어집니다."),
        group="windows",
        only_with={"scoring": ("vegas",)},
        taste=True,
        of_play=False,
    ).defaults_to(False)

    turn_by_hand: bool = Rule(
        Words("Turn cards up by hand", "카드를 직접 뒤집기"),
        Words(
            "An uncovered card waits for you to turn it, as in the older Windows.",
            "예전 윈도우처럼, 드러난 카드를 눌러야 뒤집힙니다.",
        ),
        taste=True,
    ).defaults_to(False)

    undo: str = Rule(
        Words("Undo", "되돌리기"),
        Words(
            "Unlimited as in Windows 7, one step as in Windows XP, or off. The clock runs on.",
            "윈도우 7은 무제한, 윈도우 XP는 한 번만 되돌릴 수 있었습니다. 시간은 계속 흐릅니다.",
        ),
        (
            Choice("unlimited", Words("Unlimited", "무제한")),
            Choice("one", Words("One step", "한 번만")),
            Choice("off", Words("Off", "사용 안 함")),
        ),
        taste=True,
        of_play=False,
    ).defaults_to("unlimited")

    spaces: str = Rule(
        Words("An empty column takes", "빈 줄에 놓을 수 있는 카드"),
        Words(
            "An empty column takes only a king, or any card.",
            "빈 줄에 킹만 놓을지, 아무 카드나 놓을지 정합니다.",
        ),
        (
            Choice("king", Words("A king", "킹만")),
            Choice(
                "any",
                Words("Any card", "아무 카드나"),
                Words("Any card in a space", "빈 줄에 아무 카드나"),
                layout={"empty_takes_any": True},
            ),
        ),
    ).defaults_to("king")

    take_backs: bool = Rule(
        Words("Take cards back from the foundations", "올린 카드 다시 내리기"),
        Words(
            "Whether a foundation's top card may return to a column. Undo works either way.",
            "짝패 스택에 올린 카드를 줄로 다시 내릴 수 있습니다. 꺼도 되돌리기는 됩니다.",
        ),
        (
            Choice(True, Words("Yes", "가능")),
            Choice(
                False,
                Words("No", "불가"),
                Words("No take-backs", "올린 카드 못 내림"),
                layout={"cards_come_back": False},
            ),
        ),
    ).defaults_to(True)

    build: str = Rule(
        Words("Columns build down", "줄에 카드 놓는 방법"),
        Words(
            "Which cards of the next higher rank a card may lie on.",
            "숫자가 하나 큰 카드 가운데 어떤 카드 위에 놓을 수 있는지 정합니다.",
        ),
        (
            Choice("alternate", Words("Alternating colours", "색을 번갈아")),
            Choice(
                "suit",
                Words("In suit", "같은 무늬끼리"),
                Words("Build in suit", "같은 무늬끼리 놓기"),
                layout={"building": IN_SUIT},
            ),
            Choice(
                "any",
                Words("Any suit", "무늬 상관없이"),
                Words("Build in any suit", "무늬 상관없이 놓기"),
                layout={"building": IN_ANY_SUIT},
            ),
        ),
    ).defaults_to("alternate")

    def __post_init__(self) -> None:
        for name, rule in RULES.items():
            rule.check(name, getattr(self, name))

    @cached_property
    def layout(self) -> Layout:
        """The variant, with the house rules in force."""
        changes: dict[str, Any] = {}
        for name, rule in RULES.items():
            for choice in rule.choices:
                if choice.value == getattr(self, name):
                    changes |= choice.layout
        return _shared(Layout(**changes))

    @cached_property
    def tables(self) -> Tables:
        return self.layout.tables

    @cached_property
    def facts(self) -> Facts:
        return facts_of(self.layout)

    @property
    def carries_balance(self) -> bool:
        return self.cumulative and self.scoring == "vegas"

    @cached_property
    def pass_limit(self) -> int | None:
        """The passes allowed in all, or None for no limit."""
        if self.passes is not None:
            return self.passes or None
        if self.scoring == "vegas":
            return 1 if self.draw == 1 else 3
        return None

    def __getstate__(self) -> dict[str, Any]:
        """Another process makes its own tables."""
        return {name: getattr(self, name) for name in RULES}

    def __repr__(self) -> str:
        changed = (f.name for f in fields(self) if getattr(self, f.name) != f.default)
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"


@cache
def _shared(layout: Layout) -> Layout:
    """Equal layouts are one object, so that their tables are made once."""
    return layout


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise InvalidRulesError(f'rules must be Rules, such as Rules("half"), not {quoted(rules)}')
    return rules


RULES: dict[str, Rule] = {field.name: field.metadata["rule"] for field in fields(Rules)}
DEFAULT_RULES = Rules()
VARIANTS = {name: Rules(name).layout for name in RULES["variant"].values}
