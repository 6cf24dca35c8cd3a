"""Damages codes at random, and forges codes whose checksum is right but whose content is random.

A damaged code must be refused with one line, or give the challenge that it gave before. A forged code must be refused
with one line, or be a game that starts and is saved in either game.
"""

from pathlib import Path
from random import Random

from retro_minefield.field.rules import standard_rules
from retro_minefield.files.errors import FormatError
from retro_minefield.records.challenge import Challenge, start_of
from retro_minefield.records.codes import VERSION, find_code, write_code
from retro_minefield.records.codetext import Content, find_word, write_word
from retro_minefield.records.replayfile import read_replay, write_replay
from retro_minefield.registry import GAMES
from tools.monkey.fuzz import damaged

SAMPLE_FILE = Path(__file__).parents[2] / "tests" / "storage" / "samples" / "code-1" / "codes.txt"


def fuzz_codes(rounds: int, seed: int) -> int:
    """Read that many damaged or forged codes, and return how many gave no challenge."""
    rng = Random(seed)
    samples = {code: find_code(code) for code in SAMPLE_FILE.read_text().split()}
    refused = 0
    for _ in range(rounds):
        code = rng.choice(list(samples))
        is_forged = rng.random() < 0.5
        text = _forged(code, rng) if is_forged else damaged(code.encode(), rng).decode("latin-1")
        challenge = _read(text)
        if challenge is None:
            refused += 1
        elif is_forged:
            _start_and_save(challenge)
        else:
            assert challenge == samples[code], text
    return refused


def _forged(code: str, rng: Random) -> str:
    """Return the code with a few bits of its number changed, and with the checksum that fits them."""
    content = find_word(code)
    assert content is not None
    number = content.number
    for _ in range(rng.randint(1, 3)):
        number ^= 1 << rng.randrange(content.number.bit_length() + 2)
    return write_word(Content(VERSION, number), limit=number + 1)


def _read(text: str) -> Challenge | None:
    try:
        return find_code(text)
    except FormatError as error:
        if "\n" in str(error):
            raise
        return None


def _start_and_save(challenge: Challenge) -> None:
    assert find_code(write_code(challenge)) == challenge
    for game_id in GAMES:
        record = start_of(challenge, standard_rules(game_id)).record
        assert read_replay(write_replay(record)) == record
