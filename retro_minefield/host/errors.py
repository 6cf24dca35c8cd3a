"""The one error that the host raises on purpose."""


class DisplayError(Exception):
    """No window can be opened on this machine. The message tells the player why."""
