"""The actions that export and import."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from klondike.engine.errors import KlondikeError
from klondike.session.actions import Body, Download, RefusalError, action
from klondike.session.core import Session
from klondike.store import exporting, importing, merging, packing, spreadsheet
from klondike.store.importing import BadFileError, DatabaseReading, Reading

_STEP_SECONDS = 0.2


class _Upload:
    """The file that is being imported step by step."""

    def __init__(self, _session: Session) -> None:
        self.reading: Reading | DatabaseReading | None = None


@action("stats/export.json", reads=True)
def export_everything(session: Session) -> Download:
    with session.database.reading() as db:
        return Download(_name("json"), "application/json", exporting.write(db))


@action("stats/export.link", reads=True)
def export_link(session: Session) -> Body:
    with session.database.reading() as db:
        return {"fragment": packing.pack(exporting.write(db))}


@action("stats/export.csv", reads=True)
def export_history(session: Session) -> Download:
    with session.database.reading() as db:
        return Download(_name("csv"), "text/csv; charset=utf-8", spreadsheet.write(db))


@action("stats/import/begin", locks=False)
def begin_import(session: Session, file: bytes) -> Body:
    upload = session.part(_Upload)
    upload.reading = None
    with _explaining():
        upload.reading = reading = importing.begin(file)
    return {"total": reading.total}


@action("stats/import/step")
def continue_import(session: Session, skip: bool = False) -> Body:
    """Nothing is written until the last step. From `skip` on, what is damaged is left out."""
    upload = session.part(_Upload)
    if (reading := upload.reading) is None:
        raise KlondikeError("no file is being imported")
    reading.skips |= skip
    with _explaining():
        contents = reading.advance(_STEP_SECONDS)
    if contents is None:
        return {"status": "working", "done": reading.done, "total": reading.total}
    session.refresh()
    with session.database.writing() as db:
        imported = merging.merge(db, contents)
    session.refresh()
    upload.reading = None
    return {"status": "done"} | imported._asdict()


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except BadFileError as error:
        raise RefusalError("file", str(error), reason=error.reason, place=error.place) from None


def _name(extension: str) -> str:
    return f"klondike-{time.strftime('%Y-%m-%d')}.{extension}"
