"""Tests of the commands when a standard stream is closed, full or narrow, or their start is disturbed."""

import os
import subprocess
import sys

import pytest

from tests.desktop import ROOT
from tests.fonts.builders import size_file

PROGRAM = [sys.executable, "-m", "retro_minefield"]
SAMPLES = ROOT / "tests" / "storage" / "samples"
COMMANDS_THAT_PRINT = [
    ["--help"],
    ["deal", "9x9", "--mines", "10"],
    ["history", "--json"],
    ["review", SAMPLES / "2" / "exports" / "minerva-1.replay"],
]
INTERRUPTED_STATUS = 130

# The file descriptors of the standard streams.
STDIN = 0
STDOUT = 1
STDERR = 2

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="closes or limits a stream before the start")


def run_process(command, before=None, environment=None, stdout=subprocess.PIPE):
    """Run a command to its end. `before` is called in the new process, just before the command starts."""
    return subprocess.run(
        command,
        cwd=ROOT,
        env=os.environ | (environment or {}),
        preexec_fn=before,
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        check=False,
    )


def forbid_files_to_grow():
    """Make every write to a file fail in this process, as if the disk were full."""
    import resource  # Windows has no such module.

    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


@posix_only
@pytest.mark.parametrize("arguments", COMMANDS_THAT_PRINT, ids=lambda arguments: arguments[0])
@pytest.mark.parametrize(
    ("before", "cause"), [(forbid_files_to_grow, "file too large"), (lambda: os.close(STDOUT), "it is closed")]
)
def test_output_that_cannot_be_written_is_told_in_a_line(tmp_path, arguments, before, cause):
    with (tmp_path / "out").open("w") as out:
        result = run_process([*PROGRAM, *arguments], before, {"PYTHONDONTWRITEBYTECODE": "1"}, stdout=out)
    assert result.returncode == 1
    assert result.stderr == f"retro-minefield: cannot write to standard output: {cause}\n"


@posix_only
def test_closed_input_is_told_in_a_line():
    result = run_process([*PROGRAM, "analyse", "-"], lambda: os.close(STDIN))
    assert result.returncode == 1
    assert result.stderr == "retro-minefield analyse: -: standard input is closed\n"


@posix_only
def test_with_standard_error_closed_a_complaint_stays_out_of_the_output():
    result = run_process([*PROGRAM, "analyse", "missing"], lambda: os.close(STDERR))
    assert result.returncode == 1
    assert result.stdout == ""


def test_a_reader_that_stops_early_causes_no_error_message():
    command = [*PROGRAM, "deal", "30x16", "--mines", "99", "--count", "5000"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as dealing:
        dealing.stdout.readline()
        dealing.stdout.close()
        assert dealing.stderr.read() == b""
        assert dealing.wait() == 1


@pytest.mark.parametrize("program", [[*PROGRAM, "convert-font"], [sys.executable, "tools/convert_font.py"]])
def test_a_name_that_the_output_cannot_encode_is_spelled_out_and_patterns_are_expanded(tmp_path, program):
    folder = tmp_path / "Michał [old]"
    folder.mkdir()
    for name in ("One.8", "Two.8", "Other.9"):
        (folder / name).write_bytes(size_file())
    result = run_process([*program, folder / "*.8", "-o", tmp_path / "out"], environment={"PYTHONIOENCODING": "cp1252"})
    assert result.returncode == 0
    assert result.stdout.count("Micha\\u0142") == 2
    assert len(list((tmp_path / "out").glob("*.fnt"))) == 2


@pytest.mark.parametrize("module", ["argparse", "PIL.Image", "retro_minefield.app.app", "pyglet", "pyglet.window"])
def test_ctrl_c_during_the_start_ends_it_quietly(module):
    """The script sends itself the signal of Ctrl+C at the moment when `module` is first imported."""
    script = f"""
import signal, sys
class Interrupter:
    def find_spec(name, *_):
        if name == {module!r}:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                if not name.startswith("pyglet"):  # Which has places that swallow every exception.
                    raise
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Interrupter)
from retro_minefield.commands.main import main
sys.exit(main([]))
"""
    result = run_process([sys.executable, "-c", script])
    assert result.returncode == INTERRUPTED_STATUS
    assert result.stderr == ""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows guesses a folder for any user")
@pytest.mark.parametrize("arguments", [["history"], ["--screenshot", "out.png"]])
def test_a_folder_of_a_user_who_does_not_exist_is_refused(run, monkeypatch, arguments):
    monkeypatch.setenv("RETRO_MINEFIELD_HOME", "~nosuchuser/games")
    status, _, errors = run(*arguments)
    assert status == 1
    assert "~nosuchuser/games, but that user has no home folder\n" in errors
