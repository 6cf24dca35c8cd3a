"""What `convert-font` and `convert-picture` share: expanding their inputs, reporting on a run, and writing files."""

import glob
import os
from collections import Counter
from pathlib import Path

from retro_minefield.archives.explorer import Problem, Severity
from retro_minefield.commands.arguments import Parser, one_line
from retro_minefield.commands.progress import ProgressLine
from retro_minefield.files.disk import CLI_TIMEOUT, write_files
from retro_minefield.files.errors import FormatError, describe_os_error
from retro_minefield.plurals import amount

CONTACT_SHEET = "contact-sheet.html"
"""The file name of the page that shows all the fonts of a run."""
_MOST_CAUSES_NAMED = 4


class ConversionRun(ProgressLine):
    """A run of a converter: its progress bar, its messages and its exit status. Use it in a `with` statement.

    Failures and remarks are printed at once. Skipped files are only counted, and one line sums them up at the end.
    """

    def __init__(self, parser: Parser) -> None:
        super().__init__("Converting")
        self._parser = parser
        self._skipped_by_cause: Counter[str] = Counter()
        self.status = 0
        """The exit status, which is 1 once anything has failed."""

    def __exit__(self, *exception_info: object) -> None:
        self.clear()
        if self._skipped_by_cause:
            self._parser.complain(self._summarise_skipped())

    def report(self, problem: Problem) -> None:
        """Print a problem on standard error, or only count it if it is a skipped file."""
        if problem.severity is Severity.SKIPPED:
            self._skipped_by_cause[problem.cause] += 1
            return
        self.clear()
        self._parser.complain(problem)
        if problem.severity is Severity.FAILURE:
            self.status = 1

    def say(self, line: str) -> None:
        """Print one line on standard output, above the progress bar."""
        self.print_above(one_line(line))

    def _summarise_skipped(self) -> str:
        """Return a line that counts the skipped files, and names the most common causes."""
        causes = []
        for cause, count in self._skipped_by_cause.most_common(_MOST_CAUSES_NAMED):
            without_advice, _, _ = cause.partition(";")
            causes.append(f"{without_advice} ({count:,})")
        if len(self._skipped_by_cause) > _MOST_CAUSES_NAMED:
            causes.append("others")
        return f"skipped {amount(self._skipped_by_cause.total(), 'file')}: {', '.join(causes)}"


def expand_wildcards(paths: list[Path]) -> list[Path]:
    """Replace each path that has `*` or `?` by the files that match. The shells of Windows leave this to programs."""
    expanded = []
    for path in paths:
        expanded += _matching_paths(path)
    return expanded


def _matching_paths(path: Path) -> list[Path]:
    """Return the sorted paths that a pattern matches. A path that exists, or that matches nothing, is kept as it is."""
    if os.path.lexists(path):
        return [path]
    pattern = str(path).replace("[", "[[]")  # A bracket stands for itself.
    matches = glob.glob(pattern)  # noqa: PTH207 (Path.glob refuses an absolute pattern)
    return sorted(map(Path, matches)) or [path]


def write_into(folder: Path, files: dict[str, bytes]) -> None:
    """Write files, given by name, into a folder that is made if need be. Write all of them, or raise `FormatError`.

    After a failure, none of the files has been written.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_files({folder / name: data for name, data in files.items()}, CLI_TIMEOUT)
    except OSError as error:
        raise FormatError(f"cannot write to {folder}: {describe_os_error(error)}") from None
    except UnicodeError:
        raise FormatError("its name cannot be written in this system's encoding") from None
