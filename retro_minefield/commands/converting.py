"""What the two converters share: how a run tells of what it meets."""

import glob
import os
from collections import Counter
from pathlib import Path

from retro_minefield.commands.arguments import Parser, one_line
from retro_minefield.commands.progress import ProgressLine
from retro_minefield.formats.explorer import Problem, Severity
from retro_minefield.formats.files import A_WHILE, FormatError, reason, write_files
from retro_minefield.formats.plurals import amount

CONTACT_SHEET = "contact-sheet.html"
_CAUSES_NAMED = 4


class Run(ProgressLine):
    """At its end, one line sums up the files that were skipped."""

    def __init__(self, parser: Parser) -> None:
        super().__init__("Converting")
        self._parser, self._skipped = parser, Counter[str]()
        self.status = 0

    def __exit__(self, *problem: object) -> None:
        self.clear()
        if total := self._skipped.total():
            causes = [f"{cause.partition(';')[0]} ({count:,})" for cause, count in self._skipped.most_common()]
            named = ", ".join(causes[:_CAUSES_NAMED] + ["others"] * (len(causes) > _CAUSES_NAMED))
            self._parser.complain(f"skipped {amount(total, 'file')}: {named}")

    def report(self, problem: Problem) -> None:
        if problem.severity is Severity.SKIPPED:
            self._skipped[problem.cause] += 1
        else:
            self.clear()
            self._parser.complain(problem)
            self.status |= problem.severity is Severity.FAILURE

    def say(self, line: str) -> None:
        self.print_above(one_line(line))


def expanded(paths: list[Path]) -> list[Path]:
    """With the files that `*` and `?` stand for, since the shells of Windows leave that to the program."""

    def matches(path: Path) -> list[Path]:
        found = [] if os.path.lexists(path) else glob.glob(str(path).replace("[", "[[]"))  # noqa: PTH207 (it may be absolute)
        return sorted(map(Path, found)) or [path]

    return [match for path in paths for match in matches(path)]


def write_into(folder: Path, files: dict[str, bytes]) -> None:
    """All of them, or none."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_files({folder / name: data for name, data in files.items()}, A_WHILE)
    except OSError as error:
        raise FormatError(f"cannot write to {folder}: {reason(error)}") from None
    except UnicodeError:
        raise FormatError("its name cannot be written in this system's encoding") from None
