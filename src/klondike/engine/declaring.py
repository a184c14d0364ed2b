"""What the declaration of a rule is made of. `Rules` holds the declarations."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

from klondike.engine.errors import InvalidRulesError, quoted

_Default = TypeVar("_Default")


class Words(NamedTuple):
    en: str
    ko: str


class Choice(NamedTuple):
    """A value that the option screens offer."""

    value: Any
    label: Words
    tag: Words | None = None
    """How a heading names it, where its label would not be understood alone."""
    layout: Mapping[str, Any] = {}
    """The fields of `Layout` that it sets."""


@dataclass(frozen=True)
class Rule:
    label: Words
    help: Words
    choices: tuple[Choice, ...] = ()
    """Without any, it is a switch that its label names."""
    numbers: tuple[int, float] | None = None
    """The least and the most that it takes, besides its choices."""
    number_label: Words | None = None
    """For those, with `{count}`."""
    group: Literal["windows", "more"] = "more"
    """Whether Windows Solitaire had it, or it is shown under "More rules"."""
    only_with: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    """The values that other rules must have for it to change anything."""
    taste: bool = False
    """Whether results under its values are compared as one."""
    of_play: bool = True
    """Whether it bears on the moves or the score of one game, and so is a flag and in links."""

    def defaults_to(self, default: _Default) -> _Default:
        """The field of `Rules` that this declares."""
        return field(default=default, metadata={"rule": self})

    @property
    def values(self) -> tuple[Any, ...]:
        return tuple(choice.value for choice in self.choices) or (False, True)

    @property
    def kind(self) -> type:
        return int if self.numbers else type(self.values[0])

    def choice(self, value: Any) -> Choice:
        """The value with its words, offered or not."""
        for choice in self.choices:
            if choice.value == value:
                return choice
        label = self.number_label or self.label
        return Choice(value, Words(*(text.format(count=value) for text in label)))

    def check(self, name: str, value: object) -> None:
        if self.numbers:
            least, most = self.numbers
            is_number = type(value) is int and least <= value <= most
            if not (is_number or (value is None and None in self.values)):
                allowed = f"{least} or more" if most == math.inf else f"{least} to {most}"
                raise InvalidRulesError(f"{name} must be {allowed}, not {quoted(value)}")
        elif self.kind is bool:
            if type(value) is not bool:
                raise InvalidRulesError(f"{name} must be true or false")
        elif value not in self.values:
            allowed = ", ".join(self.values)
            raise InvalidRulesError(f"unknown {name} {quoted(value)}: choose from {allowed}")
