"""Every command, with standard streams that are not as they should be."""

import os
import subprocess
import sys

import pytest

from tests.desktop import ROOT
from tests.fonts.builders import size_file

PROGRAM = [sys.executable, "-m", "retro_minefield"]
SAMPLES = ROOT / "tests" / "storage" / "samples"
PRINTING = [
    ["--help"],
    ["deal", "9x9", "--mines", "10"],
    ["history", "--json"],
    ["review", SAMPLES / "2" / "exports" / "minerva-1.replay"],
]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="closes or limits a stream before the start")


def finish(command, before=None, environment=None, **streams):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run(
        command, cwd=ROOT, env=os.environ | (environment or {}), preexec_fn=before, text=True, check=False, **streams
    )


def fill_the_disk():
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


@posix_only
@pytest.mark.parametrize("arguments", PRINTING, ids=lambda arguments: arguments[0])
@pytest.mark.parametrize(
    ("before", "cause"), [(fill_the_disk, "file too large"), (lambda: os.close(1), "it is closed")]
)
def test_output_that_cannot_be_written_is_told_in_a_line(tmp_path, arguments, before, cause):
    with (tmp_path / "out").open("w") as out:
        result = finish([*PROGRAM, *arguments], before, {"PYTHONDONTWRITEBYTECODE": "1"}, stdout=out)
    assert (result.returncode, result.stderr) == (1, f"retro-minefield: cannot write to standard output: {cause}\n")


@posix_only
def test_closed_input_is_told_in_a_line():
    result = finish([*PROGRAM, "analyse", "-"], lambda: os.close(0))
    assert (result.returncode, result.stderr) == (1, "retro-minefield analyse: -: standard input is closed\n")


@posix_only
def test_with_standard_error_closed_a_complaint_stays_out_of_the_output():
    result = finish([*PROGRAM, "analyse", "missing"], lambda: os.close(2))
    assert (result.returncode, result.stdout) == (1, "")


def test_a_reader_that_stops_early_is_no_news():
    command = [*PROGRAM, "deal", "30x16", "--mines", "99", "--count", "5000"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as dealing:
        dealing.stdout.readline()
        dealing.stdout.close()
        assert (dealing.stderr.read(), dealing.wait()) == (b"", 1)


@pytest.mark.parametrize("program", [[*PROGRAM, "convert-font"], [sys.executable, "tools/convert_font.py"]])
def test_a_name_that_the_output_cannot_encode_is_spelled_out_and_patterns_are_expanded(tmp_path, program):
    (folder := tmp_path / "Michał [old]").mkdir()
    for name in ("One.8", "Two.8", "Other.9"):
        (folder / name).write_bytes(size_file())
    result = finish([*program, folder / "*.8", "-o", tmp_path / "out"], environment={"PYTHONIOENCODING": "cp1252"})
    assert (result.returncode, result.stdout.count("Micha\\u0142")) == (0, 2)
    assert len(list((tmp_path / "out").glob("*.fnt"))) == 2


@pytest.mark.parametrize("module", ["argparse", "PIL.Image", "retro_minefield.app.app", "pyglet", "pyglet.window"])
def test_ctrl_c_during_the_start_ends_it_quietly(module):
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
    result = finish([sys.executable, "-c", script])
    assert (result.returncode, result.stderr) == (130, "")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows guesses a folder for any user")
@pytest.mark.parametrize("arguments", [["history"], ["--screenshot", "out.png"]])
def test_a_folder_of_a_user_who_does_not_exist_is_refused(run, monkeypatch, arguments):
    monkeypatch.setenv("RETRO_MINEFIELD_HOME", "~nosuchuser/games")
    status, _, errors = run(*arguments)
    assert (status, "~nosuchuser/games, but that user has no home folder\n" in errors) == (1, True)
