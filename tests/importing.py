"""Importing a file as the page does."""

from klondike.session import respond


def imported(session, file, *, skip=False):
    """The last answer: what was done, or the refusal."""
    answer = respond(session, "stats/import/begin", {"file": file}).body
    while "error" not in answer and answer.get("status") != "done":
        answer = respond(session, "stats/import/step", {"skip": skip}).body
    return answer
