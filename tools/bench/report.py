"""The benchmark's output, which is a Markdown table with one row for each measurement."""

from typing import NamedTuple

TABLE_HEADING = "| Work | Ours | Baseline | Target | Result |\n|---|---|---|---|---|"
_VERDICTS = {True: "met", False: "**missed**", None: ""}


class Measurement(NamedTuple):
    """A row of the table. The texts are ready to print, with their units."""

    work: str
    """The work that was measured."""
    ours: str
    """This project's result."""
    baseline: str = ""
    """The result to compare with: another program's, or this project's on easier work."""
    target: str = ""
    met: bool | None = None
    """True if the result meets the target, False if it does not, and None if there is no target."""

    @property
    def verdict(self) -> str:
        return _VERDICTS[self.met]


def table_row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def format_ms(seconds: float) -> str:
    """Return a time as text in milliseconds. Shorter times get more decimal places."""
    milliseconds = 1000 * seconds
    if milliseconds < 1:
        return f"{milliseconds:.2f} ms"
    if milliseconds < 100:
        return f"{milliseconds:.1f} ms"
    return f"{milliseconds:.0f} ms"
