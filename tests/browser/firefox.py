"""The system's Firefox, in which every name leads to a store on this computer."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from selenium import webdriver
from werkzeug import Request, Response
from werkzeug.serving import make_server

from derev_server import DEFAULT_PORT


def find_firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


class Store:
    """Answers with `html` at any address that the browser opens, and with nothing else."""

    def __init__(self) -> None:
        self.html = ""
        app = Request.application(self._answer)
        self._server = make_server("127.0.0.1", 0, app, threaded=True, ssl_context="adhoc")
        self.port = self._server.port

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=[0.02]).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()

    def _answer(self, request: Request) -> Response:
        if request.headers.get("Sec-Fetch-Dest") != "document":
            return Response(status=404)
        return Response(self.html, mimetype="text/html")


@contextmanager
def launch_firefox(store: Store, **preferences: str | int | bool) -> Iterator[webdriver.Firefox]:
    options = webdriver.FirefoxOptions()
    options.binary_location = find_firefox() or ""
    options.add_argument("-headless")
    options.accept_insecure_certs = True
    options.enable_bidi = True
    loopback_only: dict[str, str | int | bool] = {
        "network.proxy.type": 0,
        "network.dns.native-is-localhost": True,
        "network.socket.forcePort": f"443={store.port};80={store.port}",
        # The first-run page must not call a server that the developer happens to be running.
        "network.security.ports.banned": str(DEFAULT_PORT),
    }
    for name, value in (loopback_only | preferences).items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver
