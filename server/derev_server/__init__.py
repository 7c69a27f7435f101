"""The local server and the `derev` command."""
