"""Collects the licences of everything that goes into the one-file program.

Each file is traced to the package that installed it: by pip, by conda or by Debian. The licences are read from those
packages on the machine that builds. A file that cannot be traced stops the build, so nothing ships without a licence.
"""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from retro_minefield import __version__
from tools.app import CHECKOUT

_LICENCE_FILE_NAME = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_DEBIAN_COMMON_LICENCE = re.compile(r"/usr/share/common-licenses/[\w.+-]*\w")
"""Debian keeps one copy of each well-known licence, and a package's copyright file gives only the path."""
_PUBLIC_DOMAIN = ("blessing", "Unlicense")
"""conda gives SQLite one of these as its licence, and no file."""
_RULE = "=" * 79


class UnknownLicenceError(Exception):
    """The licence of a file cannot be found."""


class Component(NamedTuple):
    """A piece of software in the program. Its title is its name and version."""

    title: str
    licence_files: tuple[Path, ...]
    is_public_domain: bool = False


_OUR_OWN = Component(f"Retro Minefield {__version__}", (CHECKOUT / "LICENSE",))


def licences_text(files: Iterable[Path]) -> str:
    """Return a list of the software that these files belong to, followed by all its licences."""
    others = {component_of(file) for file in files} - {_OUR_OWN}
    components = [_OUR_OWN, *sorted(others, key=lambda component: component.title.lower())]
    titles = "".join(f"  {component.title}\n" for component in components)
    sections = [_section(component) for component in components]
    return "\n".join([f"This program holds the software below. The licences follow.\n\n{titles}", *sections])


def _section(component: Component) -> str:
    texts = [file.read_text("utf-8", errors="replace").strip() for file in component.licence_files]
    if component.is_public_domain:
        texts.append("This software is in the public domain.")
    if not texts:
        raise UnknownLicenceError(f"{component.title} has no licence file on this machine")
    return f"{_RULE}\n{component.title}\n{_RULE}\n\n" + "\n\n".join(texts) + "\n"


def component_of(file: Path) -> Component:
    """Return the software that a file belongs to, or raise `UnknownLicenceError`."""
    file = file.resolve()
    if file.is_relative_to(CHECKOUT / "retro_minefield") or file.is_relative_to(CHECKOUT / "data"):
        return _OUR_OWN
    component = _pip_files().get(file) or _conda_files().get(file) or _part_of_python(file) or _debian_package(file)
    if component is None:
        raise UnknownLicenceError(
            f"the licence of {file} is not known; build on Debian or Ubuntu, or with conda-forge's Python"
        )
    return component


@cache
def _pip_files() -> dict[Path, Component]:
    """Return the owner of each file that pip has installed. A wheel's licences cover the libraries inside it."""
    owners: dict[Path, Component] = {}
    for package in metadata.distributions():
        files = package.files or []
        licences = tuple(Path(file.locate()) for file in files if _is_licence_of_wheel(file))
        component = Component(f"{package.name} {package.version}", licences)
        folder = Path(str(package.locate_file(""))).resolve()
        owners |= {folder / file: component for file in files}
    return owners


def _is_licence_of_wheel(file: metadata.PackagePath) -> bool:
    return file.parts[0].endswith(".dist-info") and bool(_LICENCE_FILE_NAME.search("/".join(file.parts[1:])))


@cache
def _conda_files() -> dict[Path, Component]:
    """Return the owner of each file that conda has installed, which is nothing unless this Python is from conda."""
    prefix = Path(sys.base_prefix).resolve()
    owners: dict[Path, Component] = {}
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        folder = Path(package["extracted_package_dir"], "info", "licenses")
        licences = tuple(sorted(path for path in folder.rglob("*") if path.is_file()))
        is_public_domain = package.get("license") in _PUBLIC_DOMAIN
        component = Component(f"{package['name']} {package['version']}", licences, is_public_domain)
        owners |= {prefix / file: component for file in package["files"]}
    return owners


def _part_of_python(file: Path) -> Component | None:
    library = Path(sysconfig.get_path("stdlib")).resolve()
    is_standard_module = file.is_relative_to(library) and "site-packages" not in file.parts
    if is_standard_module or file.name.startswith("libpython"):
        return Component(f"Python {platform.python_version()}", (library / "LICENSE.txt",))
    return None


def _debian_package(file: Path) -> Component | None:
    if not shutil.which("dpkg-query"):
        return None
    # Debian may list a file under /lib that really lies in /usr/lib.
    owner = _dpkg_query("--search", "*" + str(file).removeprefix("/usr")).partition(": ")[0]
    if not owner:
        return None
    name, version = _dpkg_query("--show", "--showformat", "${Package} ${Version}", owner).split()
    copyright_file = Path("/usr/share/doc", name, "copyright")
    if not copyright_file.is_file():
        return Component(f"{name} {version}", ())
    common = sorted(set(_DEBIAN_COMMON_LICENCE.findall(copyright_file.read_text("utf-8"))))
    return Component(f"{name} {version}", (copyright_file, *map(Path, common)))


def _dpkg_query(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True, check=False).stdout
