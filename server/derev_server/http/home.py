"""The server's own page, and the report on a file dropped there."""

import mimetypes

from flask import Blueprint, Response, render_template, request

from derev_model.invocation import command_line
from derev_model.schema import MAX_REVIEW_CHARACTERS
from derev_server import port_option
from derev_server.http import limits
from derev_server.http.api import detector
from derev_server.http.errors import request_too_large, use_the_command
from derev_server.http.health import VERSION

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


@home.get("/")
def page() -> str:
    port, path = int(request.environ["SERVER_PORT"]), detector().path
    options = [*port_option(port), *(["--model", str(path)] if path else [])]
    return render_template(
        "home.html",
        version=VERSION,
        model=detector().info,
        port=port,
        is_default_port=not port_option(port),
        extension_command=command_line("derev", "extension", "derev-extension"),
        autostart_command=command_line("derev", "autostart", "on", *options),
        serve_command=command_line("derev", "serve", *options),
        max_characters=MAX_REVIEW_CHARACTERS,
        max_bytes=limits.MAX_REQUEST_BYTES,
        too_large=request_too_large(),
        too_many=use_the_command("Drop one file at a time. To score several together"),
    )


@home.get("/report")
def report_frame() -> Response:
    """An empty page for the home page to put a report in, under the report's own policy."""
    return Response("<!doctype html><title>Report</title>", headers=_REPORT_HEADERS)


@home.post("/report")
def report() -> Response:
    """The body is the file."""
    # The file scorer is imported late, which keeps the idle server small.
    from derev_server.http.dropped_file import respond

    response = respond()
    response.headers.update(_REPORT_HEADERS)
    return response
