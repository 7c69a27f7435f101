"""The server's own page, and the report on a file dropped there."""

import mimetypes
import re
import tempfile
from pathlib import Path

from flask import Blueprint, Response, render_template, request

from derev_model.errors import DerevError
from derev_server import DEFAULT_PORT
from derev_server.http.api import detector
from derev_server.http.errors import Refusal
from derev_server.http.health import VERSION
from derev_server.http.limits import MAX_REQUEST_BYTES, REQUEST_TOO_LARGE

home = Blueprint("home", __name__)

# Windows takes these from the registry, where a wrong one would make browsers refuse the file.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")

# A report carries its own styles and pictures. It may run no script and fetch nothing.
_REPORT_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'self'"
    )
}
_SUFFIXES = re.compile(r"(?:\.[A-Za-z0-9]{1,10}){0,2}\Z")
_LONGEST_NAME = 255


@home.get("/")
def page() -> str:
    return render_template(
        "home.html",
        version=VERSION,
        model=detector().info,
        port=request.environ["SERVER_PORT"],
        default_port=str(DEFAULT_PORT),
        max_bytes=MAX_REQUEST_BYTES,
        too_large=REQUEST_TOO_LARGE,
    )


@home.get("/report")
def report_frame() -> Response:
    """An empty page for the home page to put a report in, under the report's own policy."""
    return Response("<!doctype html><title>Report</title>", headers=_REPORT_HEADERS)


@home.post("/report")
def report() -> Response:
    """The body is the file, and `name` its name."""
    from derev_server.files import report_for

    name = request.args.get("name", "reviews")[-_LONGEST_NAME:]
    # The table readers need a path. Of the sender's name only the suffixes go into it.
    suffixes = _SUFFIXES.search(name)
    with tempfile.TemporaryDirectory(prefix="derev-") as folder:
        path = Path(folder, "reviews" + (suffixes[0] if suffixes else ""))
        path.write_bytes(request.get_data(cache=False))
        try:
            return Response(report_for(path, detector(), name), headers=_REPORT_HEADERS)
        except DerevError as error:
            raise Refusal(400, "unreadable_file", str(error).replace(str(path), name)) from None
