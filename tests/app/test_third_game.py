"""A game from outside the package gets all the Extras, only by being registered."""

import pytest

from retro_minefield import registry
from retro_minefield.app.extras.commands import ExtrasCommand
from retro_minefield.app.profile import Profile
from retro_minefield.app.settings import GameMemory, WindowSize
from retro_minefield.app.switcher import GameSwitcher
from retro_minefield.field.setup import CLASSIC
from retro_minefield.records.history import History
from retro_minefield.records.replayfile import write_replay
from retro_minefield.referee.dealer import Dealer
from retro_minefield.registry import MINERVA
from retro_minefield.screen.events import Dropped, WindowEvent, WindowShape
from retro_minefield.screen.geometry import Size
from tests.app.tiny_game import TINY, Tiny
from tests.driver import Driver, mines_in
from tests.fields import WALL


class TinyDriver(Driver):
    def __init__(self, home):
        super().__init__(Tiny(Profile(home), Dealer(board=mines_in(WALL))))
        self.frame()

    @property
    def field(self):
        return self.app.field

    @property
    def top(self):
        return self.app.ui.trees[0].root

    def run(self, command_id):
        self.app.run(command_id)
        self.frame()


@pytest.fixture(autouse=True)
def registered():
    registry.register(TINY)
    yield
    del registry.GAMES[TINY.id]


@pytest.fixture
def play(home):
    """The game, with its corner opened."""
    driver = TinyDriver(home)
    driver.click((0, 0))
    driver.wait(2000)
    return driver


def test_it_has_the_coach(play):
    play.key("f4")
    assert play.app.panels.note.title.startswith("Coach")
    assert "Look at this number" in play.words
    assert play.field.state.highlights


def test_it_has_undo_and_redo(play):
    play.mark((2, 1))
    play.key("f12")
    assert not play.game.field.flags
    play.key("shift+f12")
    assert list(play.game.field.flags) == [(2, 1)]


def test_its_unfinished_game_is_resumed_by_itself_and_by_no_other_game(play, home, minerva):
    play.mark((2, 1))
    play.send(WindowEvent.CLOSED)
    assert not minerva().app.games.can_resume
    again = TinyDriver(home)
    again.run(ExtrasCommand.RESUME)
    assert list(again.game.field.flags) == [(2, 1)]


def test_its_games_enter_the_history_and_can_be_watched_from_there(play, home):
    play.click((2, 2))
    (kind,) = History(home).kinds()
    assert kind.game == TINY.id
    play.key("f3")
    play.run(ExtrasCommand.HISTORY)
    play.click("Watch")
    play.wait(5000)
    assert play.referee.shown_game.fatal == (2, 2)


def test_its_replay_dropped_on_another_game_is_watched_in_it(play, minefield, tmp_path):
    play.click((2, 2))
    (tmp_path / "tiny.replay").write_bytes(write_replay(play.record))
    window = GameSwitcher(minefield().app)
    window.handle(Dropped(tmp_path / "tiny.replay"), 1)
    assert window.title == TINY.title
    assert window.front.referee.replay.record == play.record


def test_its_classic_field_and_its_window_are_remembered_apart_from_the_other_games(play, home):
    play.app.play_field(CLASSIC["Expert"])
    play.send(WindowShape(Size(800, 600), fullscreen=False))
    settings = Profile(home).settings.value
    assert settings.of_game(TINY.id) == GameMemory(classic=CLASSIC["Expert"], window=WindowSize(800, 600))
    assert settings.of_game(MINERVA.id) == GameMemory()


def test_the_other_games_offer_it_in_their_menus(minerva):
    play = minerva()
    play.menu("Extras", "Play Tiny Sweeper")
    assert play.app.switch_request.game_id == TINY.id


def test_an_id_can_be_registered_only_once():
    with pytest.raises(ValueError, match="already a game"):
        registry.register(TINY)
