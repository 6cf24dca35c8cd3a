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
_FEWEST_FOR_TOTALS = 3
"""A run ends with its totals if it has at least this many results and failures."""


class ConversionRun(ProgressLine):
    """A run of a converter: its progress bar, its messages and its exit status. Use it in a `with` statement.

    Failures and remarks are printed at once. A remark starts with "note:", which tells it from a failure. Skipped
    files are only counted, and one remark sums them up at the end. A long run then ends with a line of totals.
    """

    def __init__(
        self, parser: Parser, noun: str = "picture", verb: str = "converted", label: str = "Converting"
    ) -> None:
        """Start a run. `noun` and `verb` word its totals, as in "converted 3 fonts", and `label` its progress bar."""
        super().__init__(label)
        self._parser = parser
        self._noun = noun
        self._verb = verb
        self._result_count = 0
        self._problem_counts: Counter[Severity] = Counter()
        self._skipped_by_cause: Counter[str] = Counter()
        self.status = 0
        """The exit status, which is 1 once anything has failed."""

    def __exit__(self, *exception_info: object) -> None:
        self.clear()
        if self._skipped_by_cause:
            self.remark(self._summarise_skipped())
        ran_to_the_end = not any(exception_info)
        if ran_to_the_end and self._result_count + self._problem_counts[Severity.FAILURE] >= _FEWEST_FOR_TOTALS:
            self._print_on_standard_error(self._totals())

    def report(self, problem: Problem) -> None:
        """Print a problem on standard error, or only count it if it is a skipped file."""
        self._problem_counts[problem.severity] += 1
        if problem.severity is Severity.SKIPPED:
            self._skipped_by_cause[problem.cause] += 1
        elif problem.severity is Severity.REMARK:
            self.remark(problem)
        else:
            self._print_on_standard_error(problem)
            self.status = 1

    def remark(self, message: object) -> None:
        """Print something that is worth knowing, but is no failure, on standard error."""
        self._print_on_standard_error(f"note: {message}")

    def say(self, line: str) -> None:
        """Print the line of one result on standard output, above the progress bar, and count it in the totals."""
        self._result_count += 1
        self.print_above(one_line(line))

    def _print_on_standard_error(self, message: object) -> None:
        self.clear()
        # If both streams go to one file, the lines must arrive there in the order in which they were printed.
        print(end="", flush=True)
        self._parser.complain(message)

    def _totals(self) -> str:
        """Return a line such as `converted 250 fonts, with 2 failures and 10 notes on single files`."""
        failures = amount(self._problem_counts[Severity.FAILURE], "failure")
        totals = f"{self._verb} {amount(self._result_count, self._noun)}, with {failures}"
        if remark_count := self._problem_counts[Severity.REMARK]:
            totals += f" and {amount(remark_count, 'note')} on single files"
        return totals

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


def write_into(folder: Path, files: dict[str, bytes], *, durable: bool = False) -> None:
    """Write files, given by name, into a folder that is made if need be. Write all of them, or raise `FormatError`.

    A name may start with a subfolder, which is made too. No file is replaced until all have been written as drafts.
    `durable` waits for the disk, which is worth its time only for a file that another run could not make again.
    """
    data_by_path = {folder / name: data for name, data in files.items()}
    try:
        for parent in dict.fromkeys(path.parent for path in data_by_path):
            parent.mkdir(parents=True, exist_ok=True)
        write_files(data_by_path, CLI_TIMEOUT, durable=durable)
    except OSError as error:
        raise FormatError(f"cannot write to {error.filename}: {describe_os_error(error)}") from None
    except UnicodeError:
        raise FormatError("its name cannot be written in this system's encoding") from None
