"""Goes once Play along uses `advice_json`."""

from klondike.coach.hints import advice_json as plan_json

__all__ = ["plan_json"]
