"""Tells the replay formats that have a signature by their first bytes. EVF and AVF have none."""

import re
from enum import Enum

from retro_minefield.files.text import decode_text

_RMV_SIGNATURE = b"*rmv"
_MVF_SIGNATURE = b"\x11\x4d"
_RAWVF_SIGNATURE = re.compile(r"[^a-z]*rawvf_version", re.IGNORECASE)
"""RAWVF is text, so an editor may have put blank lines or a byte-order mark in front."""
HEAD_BYTES = 1024
"""This much of the start of a file is enough to find its signature."""


class SignedFormat(Enum):
    """A replay format that has a signature. The value says what it is, in words for the player."""

    RMV = "an RMV replay of Viennasweeper"
    MVF = "an MVF replay of Minesweeper Clone"
    RAWVF = "a RAWVF replay"


def signed_format_of(data: bytes) -> SignedFormat | None:
    """Return the format whose signature the data starts with, if any."""
    if data.startswith(_RMV_SIGNATURE):
        return SignedFormat.RMV
    if data.startswith(_MVF_SIGNATURE):
        return SignedFormat.MVF
    if _RAWVF_SIGNATURE.match(decode_text(data[:HEAD_BYTES])):
        return SignedFormat.RAWVF
    return None
