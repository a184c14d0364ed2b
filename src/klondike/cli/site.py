"""`klondike site`."""

from pathlib import Path
from typing import Annotated

import typer

from klondike.cli.output import say


def command(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder, or an earlier site.")],
    url: Annotated[
        str | None,
        typer.Option(help="Where the site will be. Shared links need it to show a picture."),
    ] = None,
) -> None:
    """Write the game as static files that any web host can serve."""
    from klondike.site.building import write_site

    release = write_site(folder, say, url)
    say(f"Wrote release {release} to {folder}. Copy that folder to any web host.")
    say(f"To try it here: python -m http.server --bind 127.0.0.1 --directory {folder}")
