"""Messages for the player that wait until a window can show them."""


class Notices:
    """The messages that have not been shown yet. Any part of the program can add one, even before a window exists."""

    def __init__(self) -> None:
        self.waiting: list[str] = []

    def add(self, text: str) -> None:
        """Add a message, unless the same message is already waiting."""
        if text not in self.waiting:
            self.waiting.append(text)
