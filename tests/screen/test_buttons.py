from itertools import permutations, product
from random import Random

import ms_toollib
import pytest

from retro_minefield.field.field import Tile
from retro_minefield.field.setup import Setup
from retro_minefield.minerva.settings import SuperClick
from retro_minefield.screen.buttons import LEFT, MIDDLE, RIGHT
from retro_minefield.screen.events import Typed, WindowEvent
from tests.fields import WALL

THEIR_NAMES = {LEFT: "l", RIGHT: "r", MIDDLE: "m"}
THEIR_TILES = {10: Tile.COVERED, 11: Tile.FLAG}


class BothGames:
    """Ours and ms_toollib's, given the same mouse."""

    def __init__(self, play):
        self.play, self.down = play, set()
        play.key("f3")
        play.click((4, 4))
        field = play.game.field
        self.theirs = ms_toollib.MinesweeperBoard(
            [[-1 if (x, y) in field.mines else field.number((x, y)) for x in range(9)] for y in range(9)]
        )
        for name in ("lc", "lr"):
            self.theirs.step(name, (4, 4))

    def toggle(self, button, square):
        (self.play.release if button in self.down else self.play.press)(square, button)
        self.theirs.step(THEIR_NAMES[button] + "cr"[button in self.down], square[::-1])
        self.down ^= {button}

    def lose_focus(self):
        """They know no focus, so their buttons are let go off the field, where that opens nothing."""
        self.play.send(WindowEvent.FOCUS_LOST)
        before = self.clicks
        for button in self.down - {MIDDLE}:
            self.theirs.step(THEIR_NAMES[button] + "r", (9, 9))
        self.down, self.uncounted = set(), self.uncounted + self.clicks - before

    uncounted = 0

    @property
    def clicks(self):
        return self.theirs.left + self.theirs.right + self.theirs.double

    def agree(self, *, on_clicks):
        game = self.play.game
        assert (game.over, game.won) == (self.theirs.game_board_state > 2, self.theirs.game_board_state == 3)
        if not game.over:
            theirs = [THEIR_TILES.get(tile, tile) for row in self.theirs.game_board for tile in row]
            assert [
                tile for row in zip(*(game.tiles(x, range(9)) for x in range(9)), strict=True) for tile in row
            ] == theirs
        assert not on_clicks or game.clicks == self.clicks - self.uncounted


@pytest.fixture
def classic(minefield):
    return minefield(seed=1, chords=True, skips_doubts=True, classic=Setup(9, 9, 10), read_only=True)


def worth_clicking(game, rng):
    """Mostly where a click or a chord does something, and seldom where it loses."""
    field = game.field
    numbers = list(field.opened - ~(~field.opened).with_neighbours())
    mines = list(field.mines - ~field.opened.with_neighbours())
    return rng.choice(rng.choice([numbers, numbers, mines, list(~field.mines)]) or [(0, 0)])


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
                both.agree(on_clicks=False)


@pytest.mark.parametrize("seed", range(10))
def test_long_runs_of_sloppy_clicks_end_and_count_as_in_ms_toollib(classic, seed):
    rng = Random(seed)
    both = BothGames(classic)
    for _ in range(150):
        if classic.game.over:
            both = BothGames(classic)
        both.toggle(rng.choice((LEFT, RIGHT)), worth_clicking(classic.game, rng))
        both.agree(on_clicks=not both.down)


def test_without_chords_each_button_acts_by_itself(minefield, minerva):
    for play in (minefield(WALL), minerva(WALL, superclick=SuperClick.NONE)):
        play.press((2, 1), RIGHT)
        play.press((3, 0), LEFT)
        play.release((3, 0), RIGHT)
        play.press((2, 2), RIGHT)
        play.release((3, 0), LEFT)
        assert (set(play.game.field.flags), play.game.tile((3, 0))) == ({(2, 1), (2, 2)}, 1)


def test_a_flag_goes_where_the_button_went_down(either):
    play = either(WALL)
    play.press((2, 1), RIGHT)
    play.release((2, 2), RIGHT)
    assert list(play.game.field.flags) == [(2, 1)]


CHORDS = [
    [MIDDLE, MIDDLE],
    *(list(down + up) for down in permutations((LEFT, RIGHT)) for up in permutations((LEFT, RIGHT))),
]


@pytest.mark.parametrize("order", CHORDS)
@pytest.mark.parametrize("superclick", SuperClick)
def test_superclick_comes_from_both_buttons_in_any_order_and_from_the_middle_one(minerva, order, superclick):
    play = minerva(WALL, superclick=superclick)
    play.mark((2, 1))
    for square in [(1, 0), (1, 2)]:
        for index, button in enumerate(order):
            (play.press if 2 * index < len(order) else play.release)(square, button)
    assert ((2, 0) in play.game.field.opened) == (superclick is not SuperClick.NONE)
    assert len(play.game.field.flags) == (3 if superclick is SuperClick.MARK_AND_STEP else 1)


def test_the_click_and_a_half_flags_and_chords_with_the_neighbours_sinking(either):
    play = either(WALL, chords=True)
    play.click((0, 0))
    play.press((2, 1), RIGHT)
    play.press((1, 0), LEFT)
    assert play.field.sunk == [(2, 0)]
    play.release()
    assert (play.game.tile((2, 0)), play.game.clicks) == (1, 3)


def test_minerva_ignores_the_field_for_a_moment_after_the_end(minerva):
    lost, won = minerva(), minerva()
    lost.lose()
    won.win()
    for play in (lost, won):
        game, dialogs = play.game, list(play.desktop.dialogs)
        play.wait(120)
        play.click((0, 9))
        assert (play.game, play.desktop.dialogs) == (game, dialogs)
    lost.key("space")
    assert lost.game.over


@pytest.mark.parametrize("character", "-+p")
def test_a_held_key_acts_once(minerva, character):
    play = minerva(WALL)
    play.key("pageup")
    play.send(Typed(character), Typed(character, repeated=True))
    assert play.field.state.paused if character == "p" else play.game.field.flags
