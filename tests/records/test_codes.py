"""The format of challenge codes. `test_challenge.py` tests what a challenge takes from a game, and how it is played."""

import itertools
import math
import re
import string
import zlib
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro_minefield.field.chance import pick_square, scatter
from retro_minefield.field.grid import Grid
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Win
from retro_minefield.field.rules import Hazard
from retro_minefield.field.squareset import SquareSet
from retro_minefield.files.errors import FormatError
from retro_minefield.records.challenge import Challenge, RuleSet
from retro_minefield.records.codenumber import Packer, Unpacker
from retro_minefield.records.codes import TIME_LIMIT, find_code, write_code
from retro_minefield.records.codetext import Content, find_word, write_word
from tests.driver import mines_in
from tools.monkey.codes import SAMPLE_FILE, fuzz_codes

EXPERT = Grid(30, 16)
TINY = mines_in("...*. ..... ..... *.*.*")
STRIPES = SquareSet(EXPERT, [(x, y) for x, y in EXPERT.squares() if (7 * x + 3 * y) % 5 == 1])
CHARACTERS = "0123456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""Every character that a code is written with."""
SENTENCES = st.text(string.printable + "éßЖ扫💣")


def challenge_on(mines, **changes):
    """Return a plain classic game on these mines, with some changes."""
    nothing = SquareSet(mines.grid)
    plain = Challenge(
        rule_set=RuleSet.CLASSIC,
        hazards=frozenset(),
        countdown=None,
        luck=Luck.AS_DEALT,
        mines=mines,
        rocks=nothing,
        unreadable=nothing,
        start=None,
        win=None,
    )
    return replace(plain, **changes)


PINNED = [
    challenge_on(TINY),
    challenge_on(TINY, rule_set=RuleSet.MARKING, countdown=60, luck=Luck.FAIR, start=(1, 1), win=Win(12_345, True)),
    challenge_on(
        TINY,
        rule_set=RuleSet.OPENING,
        hazards=frozenset(Hazard),
        rocks=SquareSet(TINY.grid, [(4, 0)]),
        unreadable=SquareSet(TINY.grid, [(2, 2), (3, 0)]),
        start=(0, 0),
    ),
    challenge_on(STRIPES, luck=Luck.HARD, start=(20, 9), win=Win(87_650, False)),
]
"""The games of the first codes in the sample of version 1. Players keep codes, so these must never change."""
*PINNED_CODES, CODE_WITH_DETECTOR = SAMPLE_FILE.read_text().split()
GAME = PINNED[-1]
CODE = PINNED_CODES[-1]


@st.composite
def challenges(draw, most_columns=34, most_rows=23):
    grid = draw(st.just(EXPERT) | st.builds(Grid, st.integers(2, most_columns), st.integers(1, most_rows)))
    rng = Random(draw(st.integers()))
    mines = scatter(grid, draw(st.integers(1, grid.area - 1)), rng)
    luck = draw(st.sampled_from(Luck))
    hazards = draw(st.frozensets(st.sampled_from(Hazard)))
    if luck is not Luck.AS_DEALT:
        hazards -= {Hazard.DETECTOR, Hazard.JUMPING_MINES}
    if grid == EXPERT:
        hazards -= {Hazard.DETECTOR}
    rock_count = min(grid.area // 20, len(~mines)) if Hazard.ROCKS in hazards else 0
    failure_count = draw(st.integers(0, grid.area)) if Hazard.DETECTOR in hazards else 0
    return Challenge(
        rule_set=draw(st.sampled_from(RuleSet)),
        hazards=hazards,
        countdown=draw(st.none() | st.integers(1, 9999)),
        luck=luck,
        mines=mines,
        rocks=scatter(grid, rock_count, rng, avoiding=mines),
        unreadable=scatter(grid, failure_count, rng),
        start=draw(st.sampled_from([None, pick_square(~mines, rng)])),
        win=draw(st.none() | st.builds(Win, st.integers(0, TIME_LIMIT - 1), st.booleans())),
    )


def is_refused(text):
    """Tell whether a text gives no challenge, with a message or without."""
    try:
        return find_code(text) is None
    except FormatError:
        return True


def slips_of(code):
    """Yield the code with each character changed, dropped, added or swapped with another, and cut at each end."""
    for place, character in enumerate(code):
        before = code[:place]
        after = code[place + 1 :]
        yield from (before + other + after for other in CHARACTERS)
        yield from (before + other + character + after for other in CHARACTERS)
        yield from (before + after, before, after)
    for first, second in itertools.combinations(range(len(code)), 2):
        swapped = list(code)
        swapped[first], swapped[second] = code[second], code[first]
        yield "".join(swapped)


# What a code holds


@pytest.mark.parametrize(("code", "challenge"), list(zip(PINNED_CODES, PINNED, strict=True)))
def test_a_code_of_version_1_stays_the_same_game(code, challenge):
    assert find_code(code) == challenge
    assert write_code(challenge) == code


def test_on_30x16_the_detector_fails_on_the_same_squares_for_everyone_and_not_at_the_start():
    challenge = find_code(CODE_WITH_DETECTOR)
    assert challenge.mines == STRIPES
    assert len(challenge.unreadable) == 95
    assert zlib.crc32(bytes(challenge.unreadable)) == 22534646
    assert not any(square in challenge.unreadable for square in [(20, 9), *EXPERT.neighbours((20, 9))])
    assert write_code(challenge) == CODE_WITH_DETECTOR


@given(challenges())
def test_a_code_gives_its_challenge_back(challenge):
    code = write_code(challenge)
    assert re.fullmatch("RMF1[0-9A-Z]+U", code)
    assert find_code(code) == challenge


@pytest.mark.parametrize("member_count", range(7))
def test_the_subsets_of_one_size_are_numbered_without_a_gap(member_count):
    numbers = []
    for members in itertools.combinations(range(6), member_count):
        packer = Packer()
        packer.put_subset([thing in members for thing in range(6)])
        assert Unpacker(packer.number).take_subset(range(6), member_count) == list(members)
        numbers.append(packer.number)
    assert sorted(numbers) == list(range(math.comb(6, member_count)))


def test_every_game_of_30x16_has_at_most_140_characters():
    """A code's length depends only on which parts it has, and on the counts. No game has hazards and a countdown."""
    for mine_count in range(1, EXPERT.area):
        mines = SquareSet.first(EXPERT, mine_count)
        rocks = SquareSet(EXPERT, list(~mines)[:24])
        won = challenge_on(mines, win=Win(TIME_LIMIT - 1, True))
        assert len(write_code(replace(won, hazards=frozenset(Hazard), rocks=rocks))) <= 140
        assert len(write_code(replace(won, countdown=9999))) <= 140


def test_a_time_past_the_limit_is_left_out():
    assert find_code(write_code(replace(GAME, win=Win(TIME_LIMIT, False)))) == replace(GAME, win=None)


@pytest.mark.parametrize("mines", [STRIPES, SquareSet.first(EXPERT, 240), ~SquareSet.first(EXPERT, 240)])
def test_a_regular_field_gives_no_pattern_in_its_code(mines):
    code = write_code(challenge_on(mines))
    triples = [code[place : place + 3] for place in range(len(code) - 2)]
    assert len(set(triples)) >= len(triples) - 2


def test_moving_the_only_mine_changes_the_whole_code():
    first, second = (write_code(challenge_on(SquareSet(EXPERT, [(0, y)]))) for y in (0, 1))
    unchanged = [a for a, b in zip(first, second, strict=True) if a == b]
    assert len(unchanged) <= len("RMF1U") + 3


@pytest.mark.parametrize("grid", [Grid(50, 100), Grid(256, 19), Grid(1, 2)])
def test_fields_at_the_limits_have_a_code(grid):
    rng = Random(1)
    mines = scatter(grid, grid.area // 2, rng)
    rocks = scatter(grid, grid.area // 20, rng, avoiding=mines)
    challenge = challenge_on(mines, hazards=frozenset(Hazard), rocks=rocks, unreadable=scatter(grid, len(mines), rng))
    assert find_code(write_code(challenge)) == challenge


@pytest.mark.parametrize("grid", [Grid(51, 100), Grid(257, 1), Grid(1, 101), Grid(100_000, 100)])
def test_a_field_past_the_limits_has_no_code(grid):
    with pytest.raises(FormatError, match=f"{grid} has no code; the limit is 5,000 squares"):
        write_code(challenge_on(SquareSet.first(grid, 1)))


@pytest.mark.parametrize("changes", [{"countdown": 10_000}, {"hazards": {Hazard.ROCKS}, "rocks": ~TINY}])
def test_a_game_that_is_never_dealt_has_no_code(changes):
    with pytest.raises(FormatError, match="neither game deals"):
        write_code(challenge_on(TINY, **changes))


# Chat and mail


@pytest.mark.parametrize(
    "text",
    [
        CODE.lower(),
        f"Beat this: {CODE}.",
        f"Beat this{CODE}if you can",
        f"A farm field, then RMF1 and rmf {CODE} uuu",
        f"`{CODE}`",
        f"```\n{CODE}\n```",
        f"**||{CODE}||**",
        f"Попробуй: «{CODE}» 💣",
        f"{CODE}\n\n> {CODE.lower()}",
        CODE.replace("0", "O").replace("1", "l"),
        CODE.replace("0", "o").replace("1", "I"),
        " ".join(CODE),
        "".join(chr(ord(character) + 0xFEE0) for character in CODE),  # These are the wide letters of East Asian text.
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_a_code_is_found_however_it_was_passed_on(text):
    assert find_code(text) == GAME


@pytest.mark.parametrize("gap", ["\n", " \r\n> > ", "-\n", "=\r\n", "\N{SOFT HYPHEN}", "\u200b", "\u2060", "\ufeff"])
def test_a_code_may_be_broken_anywhere(gap):
    for place in range(len(CODE)):
        assert find_code(CODE[:place] + gap + CODE[place:]) == GAME


@given(challenges(), SENTENCES, SENTENCES)
def test_a_code_is_found_between_any_two_texts(challenge, before, after):
    assert find_code(before + write_code(challenge) + after) == challenge


@pytest.mark.parametrize(
    "text", ["", "*..\n..*\n", "30x16, 99 mines", "Confirm F1 on the farm field until it turns blue", "RMF", "\ud800"]
)
def test_a_text_without_a_code_gives_none(text):
    assert find_code(text) is None


# Damage


@pytest.mark.parametrize("examples", [2, pytest.param(25, marks=pytest.mark.slow)])
def test_every_slip_is_refused(examples):
    @settings(max_examples=examples)
    @given(challenges(most_columns=15, most_rows=15))
    def check(challenge):
        code = write_code(challenge)
        for slip in slips_of(code):
            assert code in slip or is_refused(slip), slip

    check()


def test_a_code_that_is_cut_short_says_so():
    for length in range(len("RMF1"), len(CODE)):
        with pytest.raises(FormatError, match="cut short"):
            find_code(CODE[:length])


def forged(change):
    """Return the code with its content changed, and with the right checksum."""
    content = change(find_word(CODE))
    return write_word(content, limit=content.number + 1)


def code_of_size(columns, rows):
    """Return a code that states this size, and has 0 for every later choice."""
    return forged(lambda _: Content(1, 2 * (columns - 1 + 256 * (rows - 1))))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CODE[:20] + CODE[21:], "a wrong or a missing character"),
        (CODE.replace("RMF1", "RMF2"), "a wrong or a missing character"),
        ("RMF1" * 250_000 + "U", "cut short"),
        (f"{PINNED_CODES[0]} or {CODE}", "2 different codes"),
        (forged(lambda content: content._replace(version=2)), r"newer release .*format 2; this one reads 1"),
        (forged(lambda content: content._replace(number=content.number + 2**700)), "not possible"),
        (code_of_size(1, 1), "not possible"),
        (code_of_size(256, 100), "not possible"),
        (write_code(challenge_on(TINY, luck=Luck.FAIR, hazards={Hazard.JUMPING_MINES})), "not possible"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_code_is_refused_with_its_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        find_code(text)


@pytest.mark.parametrize("rounds", [300, pytest.param(5000, marks=pytest.mark.slow)])
def test_a_damaged_or_forged_code_is_refused_or_can_be_played(rounds):
    assert 0 < fuzz_codes(rounds, seed=1) < rounds
