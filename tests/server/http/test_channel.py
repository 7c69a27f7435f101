import socket
from concurrent.futures import ThreadPoolExecutor, wait

from waitress.adjustments import Adjustments

from derev_server.http.listener import _Channel


def test_the_main_loop_waits_for_a_sending_thread_instead_of_spinning():
    ours, theirs = socket.socketpair()
    with ours, theirs, ThreadPoolExecutor(1) as main_loop:
        server = type("Server", (), {"active_channels": {}})
        channel = _Channel(server, ours, None, Adjustments(), map={})
        with channel.outbuf_lock:
            channel.total_outbufs_len = 1
            writable = main_loop.submit(channel.writable)
            wait([writable], timeout=0.05)
            channel.total_outbufs_len = 0
        assert not writable.result()
