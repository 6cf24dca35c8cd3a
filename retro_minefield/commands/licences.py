"""`retro-minefield licences`, a command that only the one-file program has."""

from collections.abc import Sequence

from retro_minefield.commands.arguments import Parser
from retro_minefield.files.bundled import DATA
from retro_minefield.files.onefile import LICENCES_NAME


def main(arguments: Sequence[str]) -> int:
    parser = Parser("retro-minefield licences", "Show the licences of all that is in this program.")
    parser.parse_args(arguments)
    print((DATA / LICENCES_NAME).read_text("utf-8"), end="")
    return 0
