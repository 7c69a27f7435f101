"""Who may ask. Any web page can send requests to loopback, so listening there is not enough."""

import re

from flask import Response, request

from derev_server.http.errors import Refusal

_LOOPBACK = re.compile(
    r"(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])(?P<port>:\d{1,5})?", re.IGNORECASE | re.ASCII
)
# Firefox gives each installation a random id, and Chrome each unpacked folder.
_EXTENSION = re.compile(r"(?:chrome|moz)-extension://[\w-]+", re.ASCII)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # Answers quote reviews, which must not end up in the browser's cache.
    "Cache-Control": "no-store",
}


def refuse_strangers() -> None:
    """Refuse another site's name pointed at this computer, and another site's scripts."""
    host = _LOOPBACK.fullmatch(request.headers.get("Host", ""))
    if not host:
        raise Refusal(403, "forbidden_host", "The Host header must be 127.0.0.1 or localhost.")
    origin = request.headers.get("Origin")
    if origin is None or _EXTENSION.fullmatch(origin):
        return
    port = host["port"] or ""
    if origin not in (f"http://{host[0]}", f"http://127.0.0.1{port}", f"http://localhost{port}"):
        raise Refusal(
            403,
            "forbidden_origin",
            "The Origin header must be a browser extension's or this server's own.",
        )


def add_safety_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
