"""`retro-minefield launcher`: both games in the desktop's menu of applications."""

import io
import os
import plistlib
import shlex
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PIL import Image

import retro_minefield
from retro_minefield.app.switcher import app_class_of
from retro_minefield.commands.arguments import CommandError, Parser, write_output
from retro_minefield.files import onefile
from retro_minefield.files.errors import describe_os_error
from retro_minefield.registry import DEFAULT_GAME, GAMES, GameInfo

_ICON_SIDE = 256
_MAC_ICON_SIDE = 1024
_EXECUTABLE_MODE = 0o755

_SPECIAL_IN_EXEC = '"`$\\'
_DESKTOP_ENTRY_ESCAPES = str.maketrans({"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"})

_FILL_IN_SHORTCUT = """$ErrorActionPreference = 'Stop'
try {
    $folder = (New-Object -ComObject Shell.Application).NameSpace([IO.Path]::GetDirectoryName($env:LINK_PATH))
    $link = $folder.ParseName([IO.Path]::GetFileName($env:LINK_PATH)).GetLink
    $link.Path = $env:LINK_TARGET
    $link.Arguments = $env:LINK_ARGUMENTS
    $link.WorkingDirectory = $env:LINK_FOLDER
    $link.SetIconLocation($env:LINK_ICON, 0)
    $link.Save($env:LINK_PATH)
} catch {
    $cause = [Text.Encoding]::UTF8.GetBytes($_.Exception.Message)
    [Console]::OpenStandardError().Write($cause, 0, $cause.Length)
    exit 1
}"""
"""The PowerShell script that fills in a `.lnk` file, which must already exist but may be empty.

The usual `WScript.Shell` converts paths to the ANSI code page, and so fails for many user names. `Shell.Application`
keeps them in Unicode. The paths come through the environment, where nothing needs quoting.
"""


class _WindowsShortcut(NamedTuple):
    """The contents of a `.lnk` file, which Windows itself must write."""

    arguments: str
    icon: Path


_Files = dict[Path, bytes | _WindowsShortcut]


def main(arguments: Sequence[str]) -> int:
    parser = Parser("retro-minefield launcher", "Add Minefield and Minerva to your menu of applications.")
    parser.add_argument("--remove", action="store_true", help="take them out again")
    options = parser.parse_args(arguments)
    return parser.run(lambda: _run(remove=options.remove))


def _run(*, remove: bool) -> int:
    files: _Files = {}
    for game in GAMES.values():
        if game.main_module:
            files |= _files_for(game)
    try:
        report = _remove(files) if remove else _add(files)
    except OSError as error:
        raise CommandError(f"cannot change {error.filename}: {describe_os_error(error)}") from None
    print("\n".join(report) or "There is no launcher to remove.")
    return 0


def _files_for(game: GameInfo) -> _Files:
    if sys.platform == "win32":
        return _start_menu_files(game)
    if sys.platform == "darwin":
        return _app_bundle_files(game)
    return _desktop_entry_files(game)


def _file_stem(game: GameInfo) -> str:
    return f"retro-minefield-{game.id}"


def _command_for(game: GameInfo) -> list[str]:
    return [sys.executable, *_arguments_for(game)]


def _arguments_for(game: GameInfo) -> list[str]:
    if onefile.is_running():
        return [] if game is DEFAULT_GAME else [game.id]
    assert game.main_module
    return ["-m", game.main_module]


def _working_folder() -> Path:
    """Returns the folder that the games start in."""
    if onefile.is_running():
        return Path(sys.executable).parent  # The package lies in a temporary folder, which will be gone.
    return Path(retro_minefield.__file__).parents[1]  # From here Python finds even a checkout that is not installed.


def icon_file(game: GameInfo, image_format: str, side: int = _ICON_SIDE) -> bytes:
    """Returns the game's icon as the contents of a picture file."""
    icon = app_class_of(game).icon().resize((side, side), Image.Resampling.NEAREST)
    file = io.BytesIO()
    icon.save(file, image_format)
    return file.getvalue()


def _add(files: _Files) -> list[str]:
    """Writes the files, and returns a line of report for each."""
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, _WindowsShortcut):
            _write_shortcut(path, content)
        else:
            write_output(path, content)
            if content.startswith(b"#!"):
                path.chmod(_EXECUTABLE_MODE)
    return [f"Added {path}" for path in files]


def _remove(files: _Files) -> list[str]:
    """Deletes those of the files that exist, and returns a line of report for each."""
    existing = [path for path in files if os.path.lexists(path)]
    for path in existing:
        path.unlink()
    for path in files:
        _remove_empty_bundle_folders(path)
    return [f"Removed {path}" for path in existing]


def _remove_empty_bundle_folders(file: Path) -> None:
    """Removes the empty folders between a file and the macOS `.app` that holds it, and the `.app` if it is empty."""
    folders = file.parents[:3]  # No file of a bundle lies deeper than `Name.app/Contents/MacOS`.
    with suppress(OSError):  # The folder still holds something, or is already gone.
        for index, folder in enumerate(folders):
            if any(outer.suffix == ".app" for outer in folders[index:]):
                folder.rmdir()


# Linux


def _desktop_entry_files(game: GameInfo) -> _Files:
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share").absolute()
    icon = data / "icons" / "hicolor" / f"{_ICON_SIDE}x{_ICON_SIDE}" / "apps" / f"{_file_stem(game)}.png"
    # GNOME looks for the program before it undoes the quoting of a % in its path, so a shell starts it.
    command = ["/bin/sh", "-c", 'exec "$0" "$@"', *_command_for(game)]
    entry = {
        "Type": "Application",
        "Name": game.title,
        "GenericName": "Minesweeper",
        "Comment": game.description,
        "Exec": " ".join(_quote_for_exec(word) for word in command),
        "Path": str(_working_folder()),
        "Icon": str(icon),
        "Terminal": "false",
        "Categories": "Game;LogicGame;",
        "StartupWMClass": game.title,
    }
    lines = [f"{key}={value.translate(_DESKTOP_ENTRY_ESCAPES)}\n" for key, value in entry.items()]
    text = "[Desktop Entry]\n" + "".join(lines)
    return {
        icon: icon_file(game, "PNG"),
        data / "applications" / f"{_file_stem(game)}.desktop": os.fsencode(text),
    }


def _quote_for_exec(word: str) -> str:
    """Quotes one word of a desktop entry's command, where the rules differ from a shell's."""
    escaped = "".join(f"\\{character}" if character in _SPECIAL_IN_EXEC else character for character in word)
    return '"' + escaped.replace("%", "%%") + '"'


# macOS


def _app_bundle_files(game: GameInfo) -> _Files:
    title = game.title
    contents = Path.home() / "Applications" / f"{title}.app" / "Contents"
    command = shlex.join(_command_for(game))
    script = f"#!/bin/sh\ncd {shlex.quote(str(_working_folder()))}\nexec {command}\n"
    information = {
        "CFBundleName": title,
        "CFBundleIdentifier": f"org.retro-minefield.{title.lower()}",
        "CFBundleExecutable": _file_stem(game),
        "CFBundleIconFile": _file_stem(game),
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": retro_minefield.__version__,
        # A script names no processor, so without this macOS assumes Intel and asks to install Rosetta.
        "LSArchitecturePriority": ["arm64", "x86_64"],
        "NSHighResolutionCapable": True,
    }
    return {
        contents / "Info.plist": plistlib.dumps(information),
        contents / "MacOS" / _file_stem(game): os.fsencode(script),
        contents / "Resources" / f"{_file_stem(game)}.icns": icon_file(game, "ICNS", _MAC_ICON_SIDE),
    }


# Windows


def _start_menu_files(game: GameInfo) -> _Files:
    roaming = Path(os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming")
    icon = roaming / "retro-minefield" / f"{_file_stem(game)}.ico"
    link = roaming / "Microsoft" / "Windows" / "Start Menu" / "Programs" / f"{game.title}.lnk"
    arguments = subprocess.list2cmdline(_arguments_for(game))
    return {icon: icon_file(game, "ICO"), link: _WindowsShortcut(arguments, icon)}


def _write_shortcut(path: Path, shortcut: _WindowsShortcut) -> None:
    name_without_console = onefile.WINDOWED_EXE if onefile.is_running() else "pythonw.exe"
    without_console = Path(sys.executable).with_name(name_without_console)
    target = without_console if without_console.exists() else sys.executable
    variables = {
        "LINK_PATH": str(path),
        "LINK_TARGET": str(target),
        "LINK_ARGUMENTS": shortcut.arguments,
        "LINK_FOLDER": str(_working_folder()),
        "LINK_ICON": str(shortcut.icon),
    }
    path.touch()
    failure = _run_powershell(_FILL_IN_SHORTCUT, variables)
    if failure is not None:
        if path.stat().st_size == 0:
            path.unlink()
        raise CommandError(f"PowerShell could not write {path}: {failure}")


def _run_powershell(script: str, variables: dict[str, str]) -> str | None:
    """Runs a script with those environment variables. Returns the cause of a failure in one line, or None."""
    command = ["powershell", "-NoProfile", "-NonInteractive", "-Command", script]
    try:
        with onefile.system_libraries_only():
            result = subprocess.run(command, env=os.environ | variables, capture_output=True, check=False)
    except OSError as error:
        return f"it cannot be started ({describe_os_error(error)})"
    if result.returncode == 0:
        return None
    cause = " ".join(result.stderr.decode(errors="replace").split())
    return cause or f"it ended with status {result.returncode}"
