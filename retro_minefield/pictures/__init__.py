"""Read Amiga pictures, in the IFF ILBM, PBM and ACBM formats, as pillow images.

The names in `__all__` are public. The modules inside this package are not.

>>> from retro_minefield import pictures
>>> from retro_minefield.files.bundled import DATA
>>> pictures.open(DATA / "pics" / "Minefield.pic", aspect=True).size
(640, 512)
>>> [(picture.name, picture.image.size) for picture in pictures.find(DATA / "pics")]
[('Minefield', (640, 256))]
"""

from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from retro_minefield.archives.explorer import Explorer, Problem, Progress, Report, Severity
from retro_minefield.archives.nodes import Node
from retro_minefield.files.disk import read_file
from retro_minefield.files.errors import FormatError, prefix_errors
from retro_minefield.pictures import iff, ilbm

__all__ = ["FormatError", "Picture", "Problem", "Severity", "find", "open"]


class Picture(NamedTuple):
    """A picture that `find` has found."""

    name: str
    """The name of the picture's file, without a suffix."""
    source: str
    """The path of the file, which may lead into a disk image or an archive."""
    image: Image.Image


def open(
    path: str | PathLike[str], *, transparent: bool = False, aspect: bool = False, report: Report | None = None
) -> Image.Image:
    """Return the picture in an IFF file, in mode P, RGB or RGBA. Raise `FormatError` if it is unreadable.

    `transparent` keeps the picture's transparency, if it has any. `aspect` repeats rows or columns, to give the pixels
    the shape that they had on the Amiga. `report` is called with a `Problem` for each remark about the file.
    """
    warn = _remark_reporter(report or _ignore_problem, str(path))
    with prefix_errors(path):
        data = read_file(Path(path), ilbm.MAX_BYTES)
        return ilbm.read_ilbm(data, warn, transparent=transparent, aspect=aspect)


def find(
    *paths: str | PathLike[str],
    transparent: bool = False,
    aspect: bool = False,
    report: Report | None = None,
    progress: Progress | None = None,
) -> Iterator[Picture]:
    """Yield every picture in some files, folders, disk images and archives, each picture once.

    `transparent` and `aspect` are as for `open`. A file that cannot be read is left out, and `report` is called with a
    `Problem`. `progress` is called with the share of the work that is done, from 0 to 1.
    """
    report_problem = report or _ignore_problem
    seen_files: set[object] = set()

    def read_picture(file: Node, head: bytes, bystander: bool) -> Iterator[Picture | None]:
        """Yield the picture in a file that starts with `head`. A bystander is a file that only lay in a folder."""
        source = str(file)
        if not iff.is_picture(head):
            severity = Severity.SKIPPED if bystander else Severity.FAILURE
            report_problem(Problem(source, iff.describe_other_file(head), severity))
            return
        # None tells the explorer that the folder holds a picture, even if this one is damaged or was seen before.
        yield None
        if file.identity in seen_files:
            return
        seen_files.add(file.identity)
        warn = _remark_reporter(report_problem, source)
        try:
            image = ilbm.read_ilbm(file.read(ilbm.MAX_BYTES), warn, transparent=transparent, aspect=aspect)
        except FormatError as error:
            report_problem(Problem(source, str(error)))
        else:
            yield Picture(Path(file.name).stem, source, image)

    explorer = Explorer(report_problem, progress)
    yield from explorer.search([Path(path) for path in paths], read_picture, "IFF picture")


def _remark_reporter(report: Report, source: str) -> Callable[[str], object]:
    """Return a function that passes a warning about the file `source` to `report`, as a remark."""
    return lambda warning: report(Problem(source, warning, Severity.REMARK))


def _ignore_problem(problem: Problem) -> None:
    pass
