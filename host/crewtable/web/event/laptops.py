"""Carries an event to and from another laptop, as a download and an upload."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from crewtable.errors import CrewtableError
from crewtable.language import say
from crewtable.logbook.database import Logbook
from crewtable.tournament import Event, merging
from crewtable.web import html
from crewtable.web.event.hall import Fields, Hall, form_route, told


@contextmanager
def as_file(upload: html.Upload) -> Iterator[Path]:
    """For what reads only files. Errors name the upload, and not its copy."""
    with TemporaryDirectory(prefix="crewtable-") as folder:
        path = Path(folder, "upload")
        path.write_bytes(upload.data)
        try:
            yield path
        except CrewtableError as error:
            raise CrewtableError(str(error).replace(str(path), upload.name)) from error


def _share(event: Event, _: Fields) -> Response:
    with TemporaryDirectory(prefix="crewtable-") as folder:
        merging.share(event, path := Path(folder, f"event-{event.id}.sqlite"))
        headers = {"Content-Disposition": f'attachment; filename="{path.name}"'}
        return Response(path.read_bytes(), 200, headers, "application/vnd.sqlite3")


def routes(hall: Hall) -> list[Route]:
    def take_in(upload: html.Upload) -> Response:
        with as_file(upload) as path, Logbook(hall.path) as logbook:
            merged = merging.merge(logbook, path)
        return told([f"{upload.name}: {merged.summary}", *merged.told])

    async def merge(request: Request) -> Response:
        _, uploads = await html.form_with_files(request)
        if "file" not in uploads:
            raise CrewtableError(say("entries.pick_file"))
        return await to_thread.run_sync(take_in, uploads["file"])

    return [hall.action("share", _share), form_route("/event/merge", merge)]
