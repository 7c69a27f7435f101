"""The socket and waitress, set up so that neither puts a review on the disk or in a log."""

import contextlib
import errno
import logging
import select
import socket
import sys
import time
from typing import Any, cast
from wsgiref.types import WSGIApplication

import waitress.server
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer
from waitress.task import ErrorTask

from derev_model.errors import DerevError
from derev_server import HOST
from derev_server.http.errors import refusal_for_status
from derev_server.http.limits import MAX_REQUEST_BYTES, MAX_UPLOADS
from derev_server.http.memory import return_free_memory, share_one_heap

# Uploads cannot take the threads that the API needs.
THREADS = 8 + MAX_UPLOADS
LARGE_REQUEST_SECONDS = 0.1
DRAIN_SECONDS = 2.0


def listen(port: int) -> socket.socket:
    """Take the port on loopback.

    Left to bind by itself, waitress sets SO_REUSEADDR, with which Windows shares a busy port.
    """
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise DerevError(
                f"Port {port} is already in use. If http://{HOST}:{port} shows DeRev, it is "
                "running already; if not, choose another port with --port."
            ) from error
        raise DerevError(f"Cannot listen on port {port}: {error.strerror}") from error


def create_server(app: WSGIApplication, listener: socket.socket) -> BaseWSGIServer:
    # Waitress warns whenever a request has to wait for a thread, which is no fault.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    share_one_heap()
    server = waitress.server.create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        ident="DeRev",
        # Waitress refuses a body of exactly this size too.
        max_request_body_size=MAX_REQUEST_BYTES + 1,
        # Past these sizes it would move requests and answers to temporary files.
        inbuf_overflow=sys.maxsize,
        outbuf_overflow=sys.maxsize,
        recv_bytes=2**18,
        # Only by reading on during a request does it notice that the client has left.
        channel_request_lookahead=1,
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = _Channel
    return server


class _JsonErrorTask(ErrorTask):
    """Answers, in our JSON, the requests that waitress refuses before Flask sees them."""

    def execute(self) -> None:
        # Waitress's type stubs take the request for its error.
        error = cast(HTTPRequestParser, self.request).error
        assert error is not None
        body = refusal_for_status(error.code, error.body).body.model_dump_json().encode()
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json")]
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)
        _drain(self.channel.socket)


class _Channel(HTTPChannel):
    error_task_class = _JsonErrorTask

    def service(self) -> None:
        began = time.thread_time()
        super().service()
        # Work is the better measure of size, since a small file may unpack to a large one.
        if time.thread_time() - began > LARGE_REQUEST_SECONDS:
            return_free_memory()

    def writable(self) -> bool:
        """Waits for a thread that is in the middle of sending, which never blocks.

        Waitress would spin until that thread is done, and on a busy core keep it from finishing.
        """
        with self.outbuf_lock:
            return super().writable()

    def check_client_disconnected(self) -> Any:  # Waitress's type stubs say None for a bool.
        """A server that is stopping has as little use for the answer."""
        return self.server.task_dispatcher.stop_count > 0 or not self.connected

    def send_continue(self) -> None:
        # Waitress would invite a body that it has already refused for its size.
        if self.request and not self.request.error:
            super().send_continue()


def _drain(connection: socket.socket | None) -> None:
    """Discard what the client is still sending.

    Closing with unread data resets the connection, and the client would never see the answer.
    """
    if connection is None:
        return
    deadline = time.monotonic() + DRAIN_SECONDS
    with contextlib.suppress(OSError, ValueError):
        connection.shutdown(socket.SHUT_WR)
        while (left := deadline - time.monotonic()) > 0:
            if not select.select([connection], [], [], left)[0] or not connection.recv(2**20):
                return
