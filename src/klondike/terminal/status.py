"""What the state comes to in words: the status line, the prospects, and the notices."""

from rich.cells import cell_len, set_cell_size

from klondike.engine import codec
from klondike.terminal import words
from klondike.terminal.client import Body
from klondike.terminal.words import t

_LEVELS = ("winnable", "easy", "medium", "hard")


def status_line(state: Body, width: int) -> str:
    """The deal on the left and the figures on the right. In a narrow window the figures win."""
    rules, mode = state["rules"], state["mode"]
    limit = codec.from_fields(rules).pass_limit
    figures = [
        t(f"status.{mode}") if mode != "counted" else state["assisted"] and t("status.assisted"),
        limit and t("terminal.pass", number=limit - state["view"]["passes_left"], limit=limit),
        rules["scoring"] != "none" and f"{t('status.score')} {words.score(state['score'], rules)}",
        state["cumulative"] and f"{t('status.balance')} {words.money(state['balance'])}",
        f"{t('status.moves')} {words.number(state['moves'])}",
        words.clock(state["seconds"]),
    ]
    right = "  ".join(str(figure) for figure in figures if figure)
    deal = t("stats.own-deal") if state["deal"] is None else f"#{state['deal']}"
    room = max(width - cell_len(right) - 2, 0)
    level = [t(f"coach.label.{state['label']}")] if state["label"] in _LEVELS else []
    parts = [deal, *level, *words.rules_name(rules).split(" · ")]
    names = (" · ".join(parts[:count]) for count in range(len(parts), 0, -1))
    left = next((name for name in names if cell_len(name) < room), "")
    return f" {set_cell_size(left, room)}{right} "


def prospects(state: Body) -> str:
    if state["won"]:
        return _win_line(state)
    if state["can_finish"]:
        return t("finish.sure")
    return f"{t('stuck')} {t('terminal.ways-out')}" if state["stuck"] else ""


def news(state: Body, before: Body) -> str:
    """What a change has done to the money and the record, besides moving cards."""
    if state["uid"] == before["uid"]:
        return ""
    said = []
    if forfeited := state["forfeited"]:
        stake, balance = words.money(forfeited), words.money(state["balance"])
        said.append(t("balance.forfeited", stake=stake, balance=balance))
    if state["mode"] != "counted":
        said.append(t(f"status.{state['mode']}-why"))
    elif (label := state["label"]) in _LEVELS and state["settings"]["deals"] not in (label, "any"):
        said.append(t("coach.deals.nearest", name=t(f"coach.label.{label}")))
    return " ".join(said)


def notice_text(notice: Body) -> str:
    parts = [notice["kind"]]
    if notice["kind"] == "set-aside":
        # If nothing could be read, all may be lost.
        lost = ["lost"] if notice["lost"] else ["lost-none"] if notice["kept"] else []
        parts = ["kept", *lost, "original"]
    return " ".join(t(f"notice.{part}", **notice) for part in parts)


def _win_line(state: Body) -> str:
    rules, bonus = state["rules"], state["score_parts"]["bonus"]
    said = [t("say.won", count=state["moves"], time=words.clock(state["seconds"]))]
    if rules["scoring"] != "none":
        said.append(t("say.score", score=words.score(state["score"], rules)))
    if bonus:
        said.append(f"({t('win.bonus')} {words.score(bonus, rules)})")
    return " ".join([*said, t("terminal.after-win")])
