"""Tests of what the mouse buttons do on the field, partly by comparison with the independent game of ms_toollib.

A chord is a click with both buttons, or with the middle button, that opens the squares around a number. Minerva calls
its form of the chord SuperClick.
"""

from itertools import permutations, product
from random import Random

import ms_toollib
import pytest

from retro_minefield.app.mousestyle import MouseStyle
from retro_minefield.field.field import Tile
from retro_minefield.field.setup import Setup
from retro_minefield.minerva.settings import SuperClick
from retro_minefield.screen.buttons import LEFT, MIDDLE, RIGHT
from retro_minefield.screen.events import Typed, WindowEvent
from tests.fields import WALL

THEIR_NAMES = {LEFT: "l", RIGHT: "r", MIDDLE: "m"}
THEIR_TILES = {10: Tile.COVERED, 11: Tile.FLAG}
THEIR_MINE = -1
THEIR_WON = 3
"""The state of a game that ms_toollib calls won. Every higher state is also the end of a game."""

SIDE = 9
CENTRE = (4, 4)
OFF_THE_FIELD = (SIDE, SIDE)


def their_board(field):
    """Return a field as ms_toollib takes it: rows of numbers and mines."""
    return [[THEIR_MINE if (x, y) in field.mines else field.number((x, y)) for x in range(SIDE)] for y in range(SIDE)]


class BothGames:
    """A new game of ours and the same game in ms_toollib, which are given the same mouse."""

    def __init__(self, play):
        self.play = play
        self.down = set()
        self.uncounted_clicks = 0
        """The clicks that ms_toollib counted only because a loss of focus had to be imitated."""
        play.key("f3")
        play.click(CENTRE)
        self.theirs = ms_toollib.MinesweeperBoard(their_board(play.game.field))
        self._press_theirs(LEFT, CENTRE)
        self._release_theirs(LEFT, CENTRE)

    def toggle(self, button, square):
        """Press a button over a square in both games, or release the button if it is down."""
        if button in self.down:
            self.play.release(square, button)
            self._release_theirs(button, square)
            self.down.remove(button)
        else:
            self.play.press(square, button)
            self._press_theirs(button, square)
            self.down.add(button)

    def lose_focus(self):
        """Take the focus from our game. ms_toollib knows no focus, so its buttons are let go off the field."""
        self.play.send(WindowEvent.FOCUS_LOST)
        before = self._their_clicks()
        for button in self.down - {MIDDLE}:
            self._release_theirs(button, OFF_THE_FIELD)
        self.down = set()
        self.uncounted_clicks += self._their_clicks() - before

    def assert_same_field(self):
        """Assert that the games have ended alike, or else show the same tiles."""
        game = self.play.game
        their_state = self.theirs.game_board_state
        assert game.over == (their_state >= THEIR_WON)
        assert game.won == (their_state == THEIR_WON)
        if not game.over:
            our_columns = [game.tiles(x, range(SIDE)) for x in range(SIDE)]
            our_tiles = [tile for row in zip(*our_columns, strict=True) for tile in row]
            their_tiles = [THEIR_TILES.get(tile, tile) for row in self.theirs.game_board for tile in row]
            assert our_tiles == their_tiles

    def assert_same_clicks(self):
        assert self.play.game.clicks == self._their_clicks() - self.uncounted_clicks

    def _their_clicks(self):
        return self.theirs.left + self.theirs.right + self.theirs.double

    def _press_theirs(self, button, square):
        x, y = square
        self.theirs.step(THEIR_NAMES[button] + "c", (y, x))

    def _release_theirs(self, button, square):
        x, y = square
        self.theirs.step(THEIR_NAMES[button] + "r", (y, x))


@pytest.fixture
def classic(minefield):
    """A game of Minefield under the rules that ms_toollib plays by."""
    return minefield(seed=1, mouse=MouseStyle.CHORDS_AND_NO_DOUBTS, classic=Setup(SIDE, SIDE, 10), read_only=True)


def worth_clicking(game, rng):
    """Return a random square: mostly where a click or a chord does something, and seldom where it loses."""
    field = game.field
    covered = ~field.opened
    numbers_beside_covered = list(field.opened - ~covered.with_neighbours())
    mines_beside_opened = list(field.mines - ~field.opened.with_neighbours())
    safe = list(~field.mines)
    candidates = rng.choice([numbers_beside_covered, numbers_beside_covered, mines_beside_opened, safe])
    return rng.choice(candidates or [(0, 0)])


@pytest.mark.parametrize("length", [4, pytest.param(6, marks=pytest.mark.slow)])
def test_every_order_of_three_buttons_does_what_it_does_in_ms_toollib(classic, length):
    rng = Random(1)
    for order in product((LEFT, RIGHT, MIDDLE), repeat=length):
        both = BothGames(classic)
        loses_focus_at = rng.randrange(2 * length)
        for index, button in enumerate(order):
            if index == loses_focus_at:
                both.lose_focus()
            if not classic.game.over:
                both.toggle(button, worth_clicking(classic.game, rng))
                both.assert_same_field()


@pytest.mark.parametrize("seed", range(10))
def test_long_runs_of_sloppy_clicks_end_and_count_as_in_ms_toollib(classic, seed):
    rng = Random(seed)
    both = BothGames(classic)
    for _ in range(150):
        if classic.game.over:
            both = BothGames(classic)
        both.toggle(rng.choice((LEFT, RIGHT)), worth_clicking(classic.game, rng))
        both.assert_same_field()
        if not both.down:
            both.assert_same_clicks()


def test_without_chords_each_button_acts_by_itself(minefield, minerva):
    for play in (minefield(WALL), minerva(WALL, superclick=SuperClick.NONE)):
        play.press((2, 1), RIGHT)
        play.press((3, 0), LEFT)
        play.release((3, 0), RIGHT)
        play.press((2, 2), RIGHT)
        play.release((3, 0), LEFT)
        assert set(play.game.field.flags) == {(2, 1), (2, 2)}
        assert play.game.tile((3, 0)) == 1


def test_a_flag_goes_where_the_button_went_down(either):
    play = either(WALL)
    play.press((2, 1), RIGHT)
    play.release((2, 2), RIGHT)
    assert list(play.game.field.flags) == [(2, 1)]


CHORDS = [
    ([MIDDLE], [MIDDLE]),
    *product(permutations((LEFT, RIGHT)), repeat=2),
]
"""Each way to make a chord: the buttons in the order of pressing, and in the order of releasing."""


@pytest.mark.parametrize(("presses", "releases"), CHORDS)
@pytest.mark.parametrize("superclick", SuperClick)
def test_superclick_comes_from_both_buttons_in_any_order_and_from_the_middle_one(
    minerva, presses, releases, superclick
):
    play = minerva(WALL, superclick=superclick)
    play.mark((2, 1))
    for square in [(1, 0), (1, 2)]:
        for button in presses:
            play.press(square, button)
        for button in releases:
            play.release(square, button)
    assert ((2, 0) in play.game.field.opened) == (superclick is not SuperClick.NONE)
    assert len(play.game.field.flags) == (3 if superclick is SuperClick.MARK_AND_STEP else 1)


def test_the_click_and_a_half_flags_and_chords_with_the_neighbours_sinking(either):
    play = either(WALL, mouse=MouseStyle.CHORDS)
    play.click((0, 0))
    play.press((2, 1), RIGHT)
    play.press((1, 0), LEFT)
    assert play.field.sunk == [(2, 0)]
    play.release()
    assert play.game.tile((2, 0)) == 1
    assert play.game.clicks == 3


def test_minerva_ignores_the_field_for_a_moment_after_the_end(minerva):
    lost = minerva()
    won = minerva()
    lost.lose()
    won.win()
    for play in (lost, won):
        game = play.game
        dialogs = list(play.desktop.dialogs)
        play.wait(120)
        play.click((0, 9))
        assert play.game == game
        assert play.desktop.dialogs == dialogs
    lost.key("space")
    assert lost.game.over


@pytest.mark.parametrize("character", "-+p")
def test_a_held_key_acts_once(minerva, character):
    play = minerva(WALL)
    play.key("pageup")
    play.send(Typed(character), Typed(character, repeated=True))
    if character == "p":
        assert play.field.state.paused
    else:
        assert play.game.field.flags
