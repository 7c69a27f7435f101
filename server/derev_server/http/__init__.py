"""The local HTTP server: the API that the extension asks, and the home page."""
