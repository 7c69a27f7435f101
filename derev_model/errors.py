"""The one exception that the commands show as a single line."""


class DerevError(Exception):
    """A problem that the user can mend. Its message names the cause."""
