"""What goes into the one-file program, and what stays out."""

import platform
import shutil
import sys
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

import pyglet
from PyInstaller.building.api import EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.utils.hooks import collect_data_files

from retro_minefield.commands.launcher import icon_file
from retro_minefield.files.onefile import LICENCES_NAME, WINDOWED_EXE
from retro_minefield.registry import DEFAULT_GAME
from tools.app import CHECKOUT, DIST
from tools.app.licences import licences_text

_PACKAGE = CHECKOUT / "retro_minefield"
_DATA_IN_PROGRAM = "retro_minefield/data"

_PYGLET_PARTS = ("app", "display", "gl", "graphics", "image", "media", "window")
"""pyglet imports these packages and their modules by name, where PyInstaller cannot see it."""

_UNUSED_MODULES = [
    # Pillow's readers of other formats, its fonts, and its links to other toolkits.
    *("PIL._avif", "PIL._webp", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk", "PIL.ImageTk", "tkinter"),
    # Copies of other projects inside pyglet.
    "pyglet.extlibs",
    # OpenSSL. Python has hash functions of its own.
    *("ssl", "_ssl", "_hashlib"),
    # Tools for programmers, which libraries import only to test themselves.
    *("doctest", "pdb", "pydoc", "readline", "setuptools", "unittest"),
]

_LIBRARIES_OF_THE_SYSTEM = (
    # Every Linux has these. Our copies could be too old for the graphics driver, which would be made to use them.
    *("libgcc_s.so*", "libstdc++.so*", "libz.so*"),
    # These have been part of Windows since Windows 10.
    *("api-ms-win-*.dll", "ucrtbase.dll"),
)


def build(work_folder: Path) -> None:
    """Build the program, and on Windows its twin without a console. This must run inside PyInstaller."""
    contents = Analysis(
        [str(_PACKAGE / "commands" / "onefile_main.py")],
        pathex=[str(CHECKOUT)],
        datas=[(str(CHECKOUT / "data"), _DATA_IN_PROGRAM), *collect_data_files("anyascii")],
        hiddenimports=_modules_imported_by_name(),
        excludes=_UNUSED_MODULES,
    )
    libraries = [entry for entry in contents.binaries if not _belongs_to_the_system(entry[0])]
    licences = _write_licences(work_folder, [*contents.scripts, *contents.pure, *libraries, *contents.datas])
    licences_entry = (f"{_DATA_IN_PROGRAM}/{LICENCES_NAME}", str(licences), "DATA")
    parts = [PYZ(contents.pure), contents.scripts, libraries, contents.datas, [licences_entry]]

    if sys.platform == "win32":
        icon = work_folder / "icon.ico"
        icon.write_bytes(icon_file(DEFAULT_GAME, "ICO"))
        _write_program(parts, name="retro-minefield.exe", icon=str(icon))
        _write_program(parts, name=WINDOWED_EXE, icon=str(icon), console=False)
    else:
        # Debugging symbols can be a third of the size.
        _write_program(parts, name="retro-minefield", strip=True)
    shutil.copy(licences, DIST / f"licences-{platform.system().lower()}.txt")


def _modules_imported_by_name() -> list[str]:
    modules = ["anyascii._data", *_modules_in(_PACKAGE, root=CHECKOUT)]
    pyglet_folder = Path(pyglet.__file__).parent
    for part in _PYGLET_PARTS:
        modules += _modules_in(pyglet_folder / part, root=pyglet_folder.parent)
    return modules


def _modules_in(package: Path, root: Path) -> Iterator[str]:
    """Yield the name of each module of a package. Nothing is imported, since some modules would need a display."""
    for file in sorted(package.rglob("*.py")):
        path = file.parent if file.stem == "__init__" else file.with_suffix("")
        yield ".".join(path.relative_to(root).parts)


def _belongs_to_the_system(library: str) -> bool:
    return any(fnmatch(library, pattern) for pattern in _LIBRARIES_OF_THE_SYSTEM)


def _write_licences(work_folder: Path, entries: list[tuple[str, str, str]]) -> Path:
    """Write the licences of PyInstaller's entries, each of which is a name, a source file and a kind."""
    # A link has no contents of its own, and nor has a namespace package, whose source is "-".
    sources = {Path(source) for _, source, kind in entries if kind != "SYMLINK" and source != "-"}
    # PyInstaller makes one archive in the work folder, from modules of Python's standard library.
    files = {source for source in sources if not source.is_relative_to(work_folder)}
    path = work_folder / LICENCES_NAME
    path.write_text(licences_text(files), "utf-8")
    return path


def _write_program(parts: list[object], **options: object) -> None:
    path = Path(EXE(*parts, upx=False, **options).name)
    print(f"Built {path.relative_to(CHECKOUT)}, {path.stat().st_size / 1e6:.1f} MB")
