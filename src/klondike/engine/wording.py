"""The declarations of the rules, as headings and as data for an option screen."""

from typing import Any

from klondike.engine import codec
from klondike.engine.declaring import Choice, Words
from klondike.engine.rules import DEFAULT_RULES, RULES, Rules


def rules_in_words(rules: Rules, language: str = "en") -> list[str]:
    """The parts of a heading: variant, draw and scoring, then each other rule that is unusual."""
    chosen = codec.named_fields(codec.with_taste(rules, DEFAULT_RULES))
    return [getattr(_tag(RULES[name].choice(value)), language) for name, value in chosen.items()]


def described_rules() -> list[dict[str, Any]]:
    """Each rule as plain JSON data. Its texts are keys of `rule_texts`."""
    return [
        {
            "name": name,
            "default": getattr(DEFAULT_RULES, name),
            "group": rule.group,
            "label": f"options.{name}",
            "help": f"options.{name}-note",
            "choices": [
                {
                    "value": choice.value,
                    "label": _key(name, choice),
                    "tag": _key(name, choice) + ("-tag" if choice.tag else ""),
                }
                for choice in rule.choices
            ],
            "other": f"{name}.other" if rule.number_label else None,
            "only_with": {other: list(values) for other, values in rule.only_with.items()},
            "taste": rule.taste,
            "of_play": rule.of_play,
        }
        for name, rule in RULES.items()
    ]


def rule_texts() -> dict[str, dict[str, str]]:
    """By key and then by language, as the page keeps its other texts."""
    texts: dict[str, Words | None] = {}
    for name, rule in RULES.items():
        texts[f"options.{name}"], texts[f"options.{name}-note"] = rule.label, rule.help
        texts[f"{name}.other"] = rule.number_label
        for choice in rule.choices:
            key = _key(name, choice)
            texts[key], texts[f"{key}-tag"] = choice.label, choice.tag
    return {key: words._asdict() for key, words in texts.items() if words}


def _key(name: str, choice: Choice) -> str:
    return f"{name}.{'usual' if choice.value is None else codec.to_text(choice.value)}"


def _tag(choice: Choice) -> Words:
    return choice.tag or choice.label
