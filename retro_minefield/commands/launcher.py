"""`retro-minefield launcher`: both games in the desktop's menu of applications."""

import io
import os
import plistlib
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PIL import Image

import retro_minefield
from retro_minefield.commands.arguments import CommandError, Parser, write_output
from retro_minefield.formats.files import reason
from retro_minefield.minefield.app import Minefield
from retro_minefield.minerva.app import Minerva

_ICON_SIDE = 256
_PACKAGES = Path(retro_minefield.__file__).parents[1]
"""The games start here, which finds them even in a checkout that is not installed."""
_MAKE_SHORTCUT = """$ErrorActionPreference = 'Stop'
$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:LINK_PATH)
$link.TargetPath = $env:LINK_TARGET; $link.Arguments = $env:LINK_ARGUMENTS
$link.WorkingDirectory = $env:LINK_FOLDER; $link.IconLocation = $env:LINK_ICON; $link.Save()"""


class Game(NamedTuple):
    app: type[Minefield | Minerva]
    module: str
    comment: str

    @property
    def name(self) -> str:
        return f"retro-minefield-{self.app.title.lower()}"

    def icon(self, kind: str) -> bytes:
        side = 1024 if kind == "ICNS" else _ICON_SIDE
        self.app.icon().resize((side, side), Image.Resampling.NEAREST).save(data := io.BytesIO(), kind)
        return data.getvalue()


class Shortcut(NamedTuple):
    """A Windows `.lnk`, which Windows itself must write."""

    arguments: str
    icon: Path


Files = dict[Path, bytes | Shortcut]
_GAMES = (
    Game(Minefield, "retro_minefield", "The Amiga minesweeper of 1993"),
    Game(Minerva, "retro_minefield.commands.minerva", "The DOS minesweeper of 1993"),
)


def main(arguments: Sequence[str]) -> int:
    parser = Parser("retro-minefield launcher", "Add Minefield and Minerva to your menu of applications.")
    parser.add_argument("--remove", action="store_true", help="take them out again")
    options = parser.parse_args(arguments)
    return parser.run(lambda: _run(remove=options.remove))


def _run(*, remove: bool) -> int:
    files_of = {"win32": _start_menu, "darwin": _app_bundle}.get(sys.platform, _desktop_entry)
    files = {path: content for game in _GAMES for path, content in files_of(game).items()}
    try:
        done = list(_remove(files) if remove else _add(files))
    except OSError as error:
        raise CommandError(f"cannot change {error.filename}: {reason(error)}") from None
    print("\n".join(done) or "There is no launcher to remove.")
    return 0


def _add(files: Files) -> Iterator[str]:
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Shortcut):
            _make_shortcut(path, content)
        else:
            write_output(path, content)
            if content.startswith(b"#!"):
                path.chmod(0o755)
        yield f"Added {path}"


def _remove(files: Files) -> Iterator[str]:
    for path in filter(os.path.lexists, files):
        path.unlink()
        yield f"Removed {path}"
    with suppress(OSError):
        for folder in sorted({folder for path in files for folder in path.parents[:3]}, reverse=True):
            if any(part.endswith(".app") for part in folder.parts[-3:]):
                folder.rmdir()


def _desktop_entry(game: Game) -> Files:
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share").absolute()
    icon = data / "icons" / "hicolor" / f"{_ICON_SIDE}x{_ICON_SIDE}" / "apps" / f"{game.name}.png"
    # GNOME looks for the program before it undoes the quoting of a % in its path, so a shell starts it.
    command = ["/bin/sh", "-c", 'exec "$0" "$@"', sys.executable, "-m", game.module]
    quoted = ('"' + "".join("\\" * (c in '"`$\\') + c for c in word).replace("%", "%%") + '"' for word in command)
    entry = {
        "Type": "Application",
        "Name": game.app.title,
        "GenericName": "Minesweeper",
        "Comment": game.comment,
        "Exec": " ".join(quoted),
        "Path": _PACKAGES,
        "Icon": icon,
        "Terminal": "false",
        "Categories": "Game;LogicGame;",
        "StartupWMClass": game.app.title,
    }
    escapes = str.maketrans({"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"})
    text = "[Desktop Entry]\n" + "".join(f"{key}={str(value).translate(escapes)}\n" for key, value in entry.items())
    return {icon: game.icon("PNG"), data / "applications" / f"{game.name}.desktop": os.fsencode(text)}


def _app_bundle(game: Game) -> Files:
    title = game.app.title
    contents = Path.home() / "Applications" / f"{title}.app" / "Contents"
    script = f"#!/bin/sh\ncd {shlex.quote(str(_PACKAGES))}\nexec {shlex.join([sys.executable, '-m', game.module])}\n"
    information = {
        "CFBundleName": title,
        "CFBundleIdentifier": f"org.retro-minefield.{title.lower()}",
        "CFBundleExecutable": game.name,
        "CFBundleIconFile": game.name,
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": retro_minefield.__version__,
        "NSHighResolutionCapable": True,
    }
    return {
        contents / "Info.plist": plistlib.dumps(information),
        contents / "MacOS" / game.name: os.fsencode(script),
        contents / "Resources" / f"{game.name}.icns": game.icon("ICNS"),
    }


def _start_menu(game: Game) -> Files:
    roaming = Path(os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming")
    icon = roaming / "retro-minefield" / f"{game.name}.ico"
    link = roaming / "Microsoft" / "Windows" / "Start Menu" / "Programs" / f"{game.app.title}.lnk"
    return {icon: game.icon("ICO"), link: Shortcut(f"-m {game.module}", icon)}


def _make_shortcut(path: Path, shortcut: Shortcut) -> None:
    """Paths go by the environment, where nothing needs quoting."""
    without_console = Path(sys.executable).with_name("pythonw.exe")
    target = without_console if without_console.exists() else sys.executable
    parts = {
        "PATH": path,
        "TARGET": target,
        "ARGUMENTS": shortcut.arguments,
        "FOLDER": _PACKAGES,
        "ICON": shortcut.icon,
    }
    environment = {**os.environ, **{f"LINK_{name}": str(value) for name, value in parts.items()}}
    command = ["powershell", "-NoProfile", "-NonInteractive", "-Command", _MAKE_SHORTCUT]
    if subprocess.run(command, env=environment, capture_output=True, check=False).returncode:
        raise CommandError(f"PowerShell could not write {path}")
