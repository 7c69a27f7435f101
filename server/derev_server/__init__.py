"""The local server and the `derev` command."""

HOST = "127.0.0.1"
DEFAULT_PORT = 8731
