"""`klondike play`: serve the table and open it."""

import os
import signal
import sys
import threading
from contextlib import closing, suppress
from typing import Annotated, Any

import typer

from klondike.cli.options import with_rules
from klondike.cli.output import warn
from klondike.coach.worker import Worker
from klondike.engine import codec
from klondike.engine.errors import KlondikeError
from klondike.server.listening import listen
from klondike.session import Session
from klondike.session.launching import adopt
from klondike.store.database import Database

_SIGNS_OF_A_BROWSER = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME")


@with_rules
def command(
    *,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="Default: 8052, or the next free one."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    host: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help="This computer's address on the home network, so that a phone can play.",
        ),
    ] = None,
    terminal: Annotated[
        bool, typer.Option("--terminal", help="Play here, without a browser.")
    ] = False,
    rule_flags: dict[str, Any],
) -> None:
    """Play in your browser. Rule flags are remembered, like the options on the page."""
    if terminal and (host is not None or port is not None):
        raise KlondikeError("--terminal serves nothing, so it takes no --host or --port")
    with closing(Database()) as database, closing(Worker()) as worker:
        session = Session(database, worker)
        worker.compile_ahead()
        for notice in database.notices:
            warn(str(notice))
        if terminal:
            from klondike.terminal import run

            run(session, adopt(session, rule_flags))
        else:
            _serve(session, host, port, rule_flags, open_browser=not no_browser)


def _serve(
    session: Session,
    host: str | None,
    port: int | None,
    rule_flags: dict[str, Any],
    *,
    open_browser: bool,
) -> None:
    listener, address = listen(host, port)
    # Stop as on Ctrl+C, so that the database is closed and left as one file.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listener, suppress(KeyboardInterrupt):
        waiting = adopt(session, rule_flags)
        link = address.link(codec.to_query(waiting) if waiting else "")
        print(f"Klondike is at {link}", flush=True)
        if address.secret:
            _print_qr_code(link)
        print("Every move is saved. Press Ctrl+C to stop.", flush=True)
        if open_browser:
            threading.Thread(target=_open_browser, args=(link,), daemon=True).start()

        from klondike.server.app import serve

        serve(session, listener, address)


def _print_qr_code(link: str) -> None:
    import segno

    code = segno.make_qr(link)
    code.terminal(compact="utf" in (sys.stdout.encoding or "").lower(), border=2)
    print("Scan this with a phone on the same network. Anyone who has the link can play.")


def _open_browser(link: str) -> None:
    import webbrowser

    # Without a display, Python would start a text browser, which cannot show the table.
    headless = sys.platform == "linux" and not any(map(os.environ.get, _SIGNS_OF_A_BROWSER))
    if headless or not webbrowser.open(link):
        print("No browser could be opened here: open that address yourself.", flush=True)
