"""Damages disks, archives, fonts and pictures. Each must be read or refused, and nothing else may happen."""

import gzip
import io
import struct
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from random import Random

from PIL import Image

from retro_minefield import fonts, pictures
from retro_minefield.files.sheet import Sheet
from retro_minefield.fonts.bitmapfont import font_from_sheet
from retro_minefield.fonts.diskfont import write_contents_file, write_size_file
from retro_minefield.pictures.ilbm import CAMG_HAM, write_ilbm

_BLOCK = 512


def mend_checksum(disk: bytearray, block: int) -> None:
    """Or damage would reach no further than the check of that."""
    at = _BLOCK * block
    disk[at + 20 : at + 24] = bytes(4)
    struct.pack_into(">I", disk, at + 20, -sum(struct.unpack_from(">128I", disk, at)) % 2**32)


def _sound_files() -> dict[str, bytes]:
    font = font_from_sheet(Sheet({"baseline": "0"}, {"41": ["#.", "##"], "42": ["###", "#.#"], "default": ["#", "#"]}))
    plain, pens = write_size_file(font, "Tiny"), Image.linear_gradient("L").resize((20, 6))
    colour = bytearray(plain + bytes(8))
    colour[32 + 80] |= 0x40
    struct.pack_into(">H6BII", colour, 32 + 110, 0, 1, 255, 0, 1, 255, 0, 0, 110)
    ham = write_ilbm(pens, [(1, 2, 3)] * 64, CAMG_HAM, (22, 44))
    sham = ham.replace(b"BODY", b"SHAM" + (66).to_bytes(4) + bytes(range(66)) + b"BODY")
    chunky = write_ilbm(pens, [(1, 2, 3)] * 256, 0, (1, 1)).replace(b"ILBM", b"PBM ")
    deep = ham[:28] + bytes([24, 3, 0]) + ham[31 : ham.index(b"BODY")] + b"BODY" + (600).to_bytes(4) + bytes(600)
    return {
        "Tiny.font": write_contents_file({"Tiny/2": font}),
        "Tiny/2": plain,
        "Tiny/3": bytes(colour),
        "ham": ham,
        "sham": sham,
        "pbm": chunky,
        "deep": deep,
    }


def _containers(folder: Path, files: dict[str, bytes]) -> list[bytes]:
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
            (folder / "sound" / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / "sound" / name).write_bytes(data)
    found = [stream.getvalue(), gzip.compress(stream.getvalue())]
    for system in ("ofs", "ffs"):
        steps = f"create + format Test {system} + write sound".split()
        subprocess.run(
            [sys.executable, "-m", "amitools.tools.xdftool", f"{system}.adf", *steps], cwd=folder, check=True
        )
        found.append((folder / f"{system}.adf").read_bytes())
    return found


def _damaged(data: bytes, used_blocks: list[int], rng: Random) -> bytes:
    changed = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        if data.startswith(b"DOS"):
            block, value = (
                rng.choice(used_blocks),
                rng.choice([rng.choice(used_blocks), rng.getrandbits(rng.choice([2, 12, 32]))]),
            )
            offset = rng.choice([0, 8, 12, 304, 308, 324, 432, 496, 504, 508, 4 * rng.randrange(128)])
            struct.pack_into(">I", changed, _BLOCK * block + offset, value)
            mend_checksum(changed, block)
        else:
            changed[rng.randrange(rng.choice([min(190, len(data)), len(data)]))] = rng.choice(
                [0, 255, rng.randrange(256)]
            )
    return bytes(changed[: rng.randrange(len(data))] if rng.random() < 0.05 else changed)


def fuzz_converters(folder: Path, count: int, seed: int) -> int:
    """Returns how many had something that could not be read."""
    rng, files, refused = Random(seed), _sound_files(), 0
    sound = [*files.values(), *_containers(folder, files) * 2]
    used = {data: [at // _BLOCK for at in range(0, len(data), _BLOCK) if any(data[at : at + 8])] for data in set(sound)}
    for _ in range(count):
        data, problems = rng.choice(sound), list[fonts.Problem]()
        (path := folder / "damaged").write_bytes(_damaged(data, used[data], rng))
        if not data.startswith(b"FORM"):
            for font in fonts.find(path, report=problems.append):
                with suppress(fonts.FormatError):
                    font.render("AB ?")
                    font.files("font", rng.choice(list(fonts.FORMATS)))
        if data not in files.values() or data.startswith(b"FORM"):
            assert all(
                one.image.width for one in pictures.find(path, transparent=True, aspect=True, report=problems.append)
            )
        refused += any(problem.severity is fonts.Severity.FAILURE for problem in problems)
    return refused
