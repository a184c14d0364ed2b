"""The rows of a survey's file: plain CSV, one for each deal.

Every row repeats the version and the method, so that any CSV reader opens the file as it is.
Earlier versions lack the last columns, which then have their default values.
"""

import re
from dataclasses import replace
from typing import cast, get_args

from klondike.engine import codec
from klondike.engine.errors import KlondikeError, quoted
from klondike.engine.rules import DEFAULT_RULES
from klondike.odds.csv_file import Row
from klondike.odds.players import Method
from klondike.odds.strategies import Strategy
from klondike.odds.tally import Outcome
from klondike.solver import Verdict

VERSION = 3

_COLUMNS_OF_VERSION_1 = (
    *("deal", "verdict", "dollars", "nodes", "node_limit", "player", "seed"),
    *("variant", "draw", "passes", "scoring", "timed", "turn_by_hand", "version"),
)
_COLUMNS_OF_VERSION_2 = (*_COLUMNS_OF_VERSION_1, "memory_mb", "source", "spaces")
COLUMNS = tuple(dict.fromkeys((*_COLUMNS_OF_VERSION_2, "list", *codec.OF_PLAY)))
_COLUMNS_OF = {1: _COLUMNS_OF_VERSION_1, 2: _COLUMNS_OF_VERSION_2, VERSION: COLUMNS}
_DEFAULTS = {name: codec.to_text(getattr(DEFAULT_RULES, name)) for name in codec.OF_PLAY}
HEADER = ",".join(COLUMNS) + "\n"

_OPTIONAL = {"dollars", "nodes", "node_limit", "memory_mb", "source"}
_VERDICTS = get_args(Verdict)
# As spreadsheets and data frames write one: 20000, 20,000, 20.000, 20 000 or 20000.0.
_WHOLE_NUMBER = re.compile(r"([-−]?(?:[0-9]{1,30}|[0-9]{1,3}(?:[,.'\s][0-9]{3}){1,9}))(?:[.,]00?)?")


class RowFormat:
    """Writes and reads the rows of one method, and refuses those of any other."""

    def __init__(self, method: Method, list_digest: str) -> None:
        rules = replace(method.rules, passes=method.rules.pass_limit or 0)
        seeded = method.player not in ("solver", "greedy")
        self._settings = {
            "player": str(method.player),
            "seed": str(method.seed) if seeded else "",
            "list": list_digest,
            **{name: codec.to_text(getattr(rules, name)) for name in codec.OF_PLAY},
        }
        self._solves = method.player == "solver"
        self._pays = rules.scoring == "vegas"
        self._strategy = method.player if isinstance(method.player, Strategy) else None
        self._accepted: set[tuple[str | None, ...]] = set()

    def row(self, outcome: Outcome) -> Row:
        cells = {name: "" if n is None else str(n) for name, n in outcome._asdict().items()}
        source = self._strategy.digest if self._strategy else ""
        return cells | self._settings | {"version": str(VERSION), "source": source}

    def outcome(self, row: Row) -> Outcome | None:
        """None for a row that is empty, or a note of the user's."""
        verdict = row.get("verdict", "").strip().lower()
        if verdict not in _VERDICTS and _whole(row.get("deal", "")) is None:
            return None
        self._check_method(row)
        if verdict not in _VERDICTS or (verdict == "unknown" and not self._solves):
            raise _damaged(row, "verdict")
        needed = ("nodes", "node_limit") if self._solves else ("dollars",) * self._pays
        figures = {name: _figure(row, name) for name in needed}
        memory = _whole(row.get("memory_mb", ""))
        return Outcome(_figure(row, "deal"), cast(Verdict, verdict), **figures, memory_mb=memory)

    def is_cut_short(self, row: Row, columns: list[str]) -> bool:
        """Whether a kill while writing could have left this as the last row."""
        if columns[-1] not in row:
            return True
        whole = (self._settings | {"version": str(VERSION)}).get(columns[-1], "")
        return whole != row[columns[-1]] and whole.startswith(row[columns[-1]])

    def _check_method(self, row: Row) -> None:
        key = (row.get("version"), row.get("source"), *map(row.get, self._settings))
        if key in self._accepted:
            return
        if (version := _figure(row, "version")) not in _COLUMNS_OF:
            raise KlondikeError(f"this release cannot read version {quoted(version)} of a survey")
        for name, wanted in self._settings.items():
            if name not in _COLUMNS_OF[version]:
                found = _DEFAULTS.get(name, "")
            elif name not in row or (wanted and name != "list" and not row[name].strip()):
                raise _damaged(row, name)
            else:
                found = _setting(name, row[name])
            if found.lower() != wanted.lower():
                if name == "list":
                    raise KlondikeError("this survey is of other deals; choose another file")
                raise KlondikeError(
                    f"this survey was made with {name} {quoted(found, 60)}, not "
                    f"{quoted(wanted, 60)}; resume it with its own rules and player, "
                    "or choose another file"
                )
        if strategy := self._strategy:
            unchanged = strategy.digest, strategy.own_digest if version < 3 else None
            if row.get("source", "").strip().lower() not in unchanged:
                raise KlondikeError(
                    f"{strategy} has changed since it played this deal; delete the file or "
                    "choose another to play the deals again, or undo the change to resume"
                )
        self._accepted.add(key)


def version_of(columns: list[str]) -> int:
    """The version of the rows that fit these columns."""
    fitting = (n for n, names in _COLUMNS_OF.items() if {*names} - _OPTIONAL <= {*columns})
    return max(fitting, default=1)


def _setting(name: str, text: str) -> str:
    if (number := _whole(text)) is not None:
        return str(number)
    return codec.to_text(codec.from_text(name, text)) if name in codec.KINDS else text.strip()


def _figure(row: Row, name: str) -> int:
    number = _whole(row.get(name, ""))
    if number is None or (number < 0 and name != "dollars"):
        raise _damaged(row, name)
    return number


def _whole(text: str) -> int | None:
    if len(text) < 30 and text.isdecimal():
        return int(text)
    if match := _WHOLE_NUMBER.fullmatch(text.strip()):
        return int(re.sub(r"[^-0-9]", "", match[1].replace("−", "-")))
    return None


def _damaged(row: Row, name: str) -> KlondikeError:
    fault = f"its {name} is {quoted(row[name])}" if row.get(name) else f"it has no {name}"
    return KlondikeError(f"this row is damaged: {fault}; delete it to have that deal played again")
