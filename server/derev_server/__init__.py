"""The local server and the `derev` command."""

HOST = "127.0.0.1"
DEFAULT_PORT = 8731


def port_option(port: int) -> list[str]:
    """What a shown command needs in order to use the port."""
    return [] if port == DEFAULT_PORT else ["--port", str(port)]
