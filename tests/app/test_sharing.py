"""Copying, pasting and dropping boards, positions and replays.

A board tells where the mines are. A position holds only what the player can see.
"""

from pathlib import Path

import pytest

from retro_minefield.app.extras.job import ProgressBar
from retro_minefield.app.switcher import GameSwitcher
from retro_minefield.field.highlights import Highlight
from retro_minefield.field.setup import Setup
from retro_minefield.minefield.levels import Level
from retro_minefield.records.replayfile import write_replay
from retro_minefield.screen.events import Dropped, Pasted
from retro_minefield.screen.program import AskForPaste, Copy
from tests.app.coaching import opened, read_advice
from tests.driver import mines_in
from tests.fields import WALL

CASES = Path(__file__).parents[1] / "boards" / "cases"


def copy_with_button(play, button):
    """Click a button of the Share dialog, and return the text that it puts on the clipboard."""
    play.menu("Extras", "Share...")
    play.click(button)
    copies = [request for request in play.app.requests if isinstance(request, Copy)]
    return copies[-1].text


def test_ctrl_v_asks_for_the_clipboard_wherever_the_pointer_is(either):
    play = either()
    play.move((3, 3))
    play.key("ctrl+v")
    assert any(isinstance(request, AskForPaste) for request in play.app.requests)


def test_ctrl_v_also_pastes_from_the_dialog_that_mentions_it(either):
    play = either()
    play.menu("Extras", "Share...")
    play.key("ctrl+v")
    assert play.app.ui.dialogs == []
    assert AskForPaste in map(type, play.app.requests)


def test_a_copied_board_can_be_pasted_and_played_but_costs_the_score(either, minerva):
    play = either(seed=1, scored=True)
    text = copy_with_button(play, "Copy Board")
    assert not play.record.scorable
    receiver = minerva()
    receiver.send(Pasted(text))
    assert receiver.game.field.mines == play.game.field.mines


def test_a_copied_position_shows_no_mine_and_is_help_once_it_is_opened_for_the_coach(either):
    play = opened(lambda board: either(board, scored=True), WALL)
    play.mark((2, 1))
    text = copy_with_button(play, "Copy Position")
    assert play.record.scorable
    assert text == "4x5x3\n01HH\n02FH\n03HH\n02HH\n01HH\n"
    play.key("return")
    play.send(Pasted(text))
    assert play.field.state.odds.mines == {(2, 1), (2, 2), (2, 3)}
    assert not play.referee.clock.running
    play.click((2, 0))
    assert (2, 0) not in play.field.state.game.field.opened
    assert "B2" in read_advice(play)
    play.mark((2, 2))
    assert play.field.state.highlights == {}
    play.key("f5", "escape")
    assert play.field.state.game is play.game
    assert not play.record.scorable
    assert len(play.game.field.flags) == 1
    assert play.referee.clock.running


def test_a_position_without_a_count_asks_for_one_until_the_count_is_possible(either):
    play = either()
    play.send(Dropped(CASES / "wall-emoji.txt"))
    play.key("ctrl+x", "2", "return")
    assert "With that many: the position holds from 3 to 8" in play.words
    play.key("return", "ctrl+x", "4", "return")
    assert play.field.state.odds.chances[0, 0] == 0.2
    read_advice(play)
    highlights = play.field.state.highlights.values()
    assert Highlight.MINE in highlights or Highlight.SAFE in highlights


@pytest.mark.parametrize(("caption", "keys"), [("2 mines", ()), ("", ("ctrl+x", "2", "return"))])
def test_how_a_position_was_read_is_told(either, caption, keys):
    play = either()
    play.send(Pasted(f"{caption}\n#1  1#\n#1  1#"))
    assert "Spaces are read as blanks." in play.words
    play.key("return", *keys)
    assert play.field.state.odds.chances[5, 0] == 0.5


def test_a_dropped_board_is_dealt_and_the_game_before_can_be_resumed(either):
    play = either(seed=1)
    play.click(play.safe_squares()[0])
    play.send(Dropped(CASES / "board-spoilers.txt"))
    assert play.game.field.mines == mines_in("*... ..*. ....")
    assert play.app.games.can_resume


def test_a_dropped_replay_is_watched_in_its_own_game(minefield, minerva, tmp_path, home):
    played = minerva(seed=1)
    played.lose()
    (tmp_path / "game.replay").write_bytes(write_replay(played.record))
    switcher = GameSwitcher(minefield().app)
    switcher.handle(Dropped(tmp_path / "game.replay"), 1)
    assert switcher.title == "Minerva"
    assert switcher.front.referee.replay.record == played.record


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (Pasted(""), "The clipboard: it holds no text."),
        (Pasted("hello"), "The clipboard: line 1:"),
        (Pasted("2x1x1\nH3"), "cannot be met"),
        (Pasted("**"), "mine"),
        (Dropped(Path("gone.evf")), "no such file"),
    ],
)
def test_what_cannot_be_opened_names_the_cause_and_leaves_the_game_alone(either, event, cause):
    play = either()
    record = play.record
    play.send(event)
    assert cause in play.words
    assert play.record == record


def test_a_long_analysis_shows_its_progress_and_can_be_cancelled(either):
    play = either()
    play.send(Pasted("11x2x2\n" + "HHHHHHHHHHH\n" * 2))
    play.key("f4")
    assert any(isinstance(widget, ProgressBar) for widget in play.note.walk())
    play.key("escape")
    assert play.app.panels.note is None
    assert play.app.panels.wake_at() is None
    assert "in 231 ways" in read_advice(play)


def test_a_huge_deal_shows_its_progress_and_gives_the_same_field_or_can_be_cancelled(minefield):
    play = minefield(seed=1, level=Level.CUSTOM, custom=Setup(3000, 100, 100_000))
    twin = minefield(seed=1, level=Level.CUSTOM, custom=Setup(3000, 100, 100_000))
    twin.referee.deal()
    twin.referee.finish_dealing()
    play.key("f3")
    assert any(isinstance(widget, ProgressBar) for widget in play.app.ui.note.walk())
    play.key("f3")
    play.wait(100)
    assert play.game.field.mines == twin.game.field.mines
    play.key("f3", "escape")
    assert play.note is None
    assert play.game.grid == (10, 10)
