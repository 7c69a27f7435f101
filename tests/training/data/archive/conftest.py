import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        content = self.server.content
        fault = self.server.faults.pop(0) if self.server.faults else 200
        if fault == "silence":
            self.server.closing.wait()
            return
        self.send_response(200 if fault == "cut" else fault)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if fault == "cut" else content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A local server that downloads go to. `faults` lists what its next answers do wrong."""

    def offer(content):
        server.content = content
        monkeypatch.setenv("DEREV_ARCHIVE_SHA256", hashlib.sha256(content).hexdigest())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.faults, server.offer = 0, [], offer
        server.cache, server.closing = tmp_path / "cache", threading.Event()
        offer(b"the archive" * 20_000)
        monkeypatch.setenv("DEREV_ARCHIVE_URL", f"http://127.0.0.1:{server.server_port}/DeRev.zip")
        monkeypatch.setenv("DEREV_CACHE_DIR", str(server.cache))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda _: None))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()
