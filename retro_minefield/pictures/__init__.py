"""Amiga pictures as pillow images. What this module names in `__all__` is public; the modules inside it are not.

>>> from retro_minefield import pictures
>>> from retro_minefield.formats.bundled import DATA
>>> pictures.open(DATA / "pics" / "Minefield.pic", aspect=True).size
(640, 512)
>>> [(picture.name, picture.image.size) for picture in pictures.find(DATA / "pics")]
[('Minefield', (640, 256))]
"""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from retro_minefield.formats.explorer import Explorer, Problem, Progress, Report, Severity
from retro_minefield.formats.files import FormatError, naming, read_file
from retro_minefield.formats.volume import Node
from retro_minefield.pictures import ilbm

__all__ = ["FormatError", "Picture", "Problem", "Severity", "find", "open"]


class Picture(NamedTuple):
    name: str
    """That of its file, without a suffix."""
    source: str
    image: Image.Image


def open(
    path: str | PathLike[str], *, transparent: bool = False, aspect: bool = False, report: Report | None = None
) -> Image.Image:
    """An IFF ILBM or PBM file. Raises `FormatError`."""
    tell = report or (lambda problem: None)
    with naming(path):
        data = read_file(Path(path), ilbm.MAX_BYTES)
        return ilbm.read_ilbm(
            data,
            lambda remark: tell(Problem(str(path), remark, Severity.REMARK)),
            transparent=transparent,
            aspect=aspect,
        )


def find(
    *paths: str | PathLike[str],
    transparent: bool = False,
    aspect: bool = False,
    report: Report | None = None,
    progress: Progress | None = None,
) -> Iterator[Picture]:
    """Every picture in files, folders, disk images and archives. What cannot be read goes to `report`."""
    tell, seen = report or (lambda problem: None), set[object]()
    explorer = Explorer(tell, progress)

    def read(node: Node, head: bytes, bystander: bool) -> Iterator[Picture | None]:
        if not ilbm.is_picture(head):
            tell(Problem(str(node), ilbm.what_else(head), Severity.SKIPPED if bystander else Severity.FAILURE))
            return
        yield None
        if node.identity not in seen:
            seen.add(node.identity)
            try:
                image = ilbm.read_ilbm(
                    node.read(ilbm.MAX_BYTES),
                    lambda remark: tell(Problem(str(node), remark, Severity.REMARK)),
                    transparent=transparent,
                    aspect=aspect,
                )
            except FormatError as error:
                tell(Problem(str(node), str(error)))
            else:
                yield Picture(Path(node.name).stem, str(node), image)

    yield from explorer.search(list(map(Path, paths)), read, "IFF picture")
