"""Input past each limit is refused by a process that is allowed little memory and little processor time."""

import math
import struct
import subprocess
import sys
import time
from functools import cache, partial

import pytest

from retro_minefield.records.sharing import position_text
from tests.desktop import ROOT
from tests.fonts.builders import lha, patched, size_file
from tests.pictures.builders import iff
from tools.bench.worst import SHAPES, record_of

resource = pytest.importorskip("resource")
HUGE = None
"""Stands for a sparse file of four gigabytes."""
HUGE_SIZE = 2**32
MEMORY_CAP = 400 * 2**20
LHA_ORIGINAL_SIZE_OFFSET = 11


def archive_that_claims_a_gigabyte():
    data = bytearray(lha({"a/8": size_file()}))
    struct.pack_into("<I", data, LHA_ORIGINAL_SIZE_OFFSET, 2**30)
    header_length = data[0]
    data[1] = sum(data[2 : 2 + header_length]) % 256  # The checksum of the header.
    return bytes(data)


@cache
def processor_seconds():
    """Return the time allowed: ten seconds, or more in proportion on a machine that is slow at a fixed sum."""
    start = time.process_time()
    sum(number * number for number in range(1_000_000))
    return max(10, math.ceil(80 * (time.process_time() - start)))


def cap(seconds):
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def run_capped(arguments, folder):
    """Run the program with little memory and time. FILE in the arguments stands for the folder's `file`."""
    command = [sys.executable, "-m", "retro_minefield", *arguments.replace("FILE", str(folder / "file")).split()]
    set_caps = partial(cap, processor_seconds())
    return subprocess.run(command, cwd=ROOT, preexec_fn=set_caps, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("arguments", "content", "cause"),
    [
        ("--custom 99999999999x100 --mines 5", b"", "from 1 to 100,000"),
        ("deal 100000x100 --mines 5 --no-guess", b"", "10,000 squares"),
        ("--board FILE", HUGE, "32 MB"),
        ("--board /dev/zero", b"", "32 MB"),
        ("--board FILE", b".*\n" * 10_000_000, "rows"),
        ("--board FILE", b"*" + b"." * 30_000_000, "10,000,000"),
        ("analyse FILE --mines 1", HUGE, "1 MB"),
        ("analyse FILE --mines 1", b"#\n" * 500_000, "rows"),
        ("convert-font FILE -o FILE.d", patched(size_file(), 78, ">H", 65535), "YSize"),
        pytest.param("convert-font FILE -o FILE.d", archive_that_claims_a_gigabyte(), "4 MB", marks=pytest.mark.lha),
        ("convert-font /dev/zero -o FILE.d", b"", "a pipe or a device"),
        ("convert-picture FILE -o FILE.png", HUGE, "256 MB"),
        ("convert-picture FILE -o FILE.png", iff(width=65535, height=65535, planes=8, BODY=b""), "50,000,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_input_past_a_limit_is_refused(arguments, content, cause, tmp_path):
    with (tmp_path / "file").open("wb") as file:
        if content is HUGE:
            file.truncate(HUGE_SIZE)
        else:
            file.write(content)
    result = run_capped(arguments, tmp_path)
    assert result.returncode in (1, 2)
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) <= 2


@pytest.mark.parametrize("field", ["100000x100 --mines 9999999", "10000000x1 --mines 100"])
def test_a_field_at_the_limit_opens_under_the_same_caps(field, tmp_path):
    assert run_capped(f"--custom {field} --screenshot FILE", tmp_path).returncode == 0


def test_a_huge_settings_file_is_kept_aside_unread(minefield, home):
    home.mkdir()
    with (home / "minefield.prefs").open("wb") as file:
        file.truncate(HUGE_SIZE)
    assert "larger than the limit of 1 MB" in minefield().words


@pytest.mark.parametrize("shape", ["a lattice of 64x64", "100x100, three squares in ten open"])
def test_the_hardest_positions_are_answered_under_the_same_caps_and_claim_nothing_exact(shape, tmp_path):
    (tmp_path / "file").write_text(position_text(record_of(*SHAPES[shape]).game))
    result = run_capped("analyse FILE", tmp_path)
    assert result.returncode == 0
    assert "The odds are estimates" in result.stdout
    assert "safer" not in result.stdout
