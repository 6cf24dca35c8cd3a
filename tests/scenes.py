"""The scenes of the golden pictures, which are also the pictures in the docs.

A golden picture is a stored screenshot that a test compares with what the game draws. A scene is a function that
plays a game up to the moment of the screenshot, and returns the game's driver.
"""

import time
from datetime import date, timedelta
from random import Random
from unittest import mock

from retro_minefield.app.extras.commands import ExtrasCommand
from retro_minefield.app.fieldview import FieldView
from retro_minefield.app.mousestyle import MouseStyle
from retro_minefield.field.game import Outcome
from retro_minefield.field.highlights import Highlight
from retro_minefield.field.setup import CLASSIC, Setup
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.minefield.levels import Level
from retro_minefield.minerva.scores import TopTenEntry
from retro_minefield.minerva.settings import Exterior, FieldSize, Hazard, MinervaLevel
from retro_minefield.records.days import Days, FirstTry
from retro_minefield.screen.events import Pasted
from retro_minefield.screen.geometry import Point
from tests.driver import LEFT, RIGHT, mines_in, set_date
from tests.minefield.driver import ON_BAR, MinefieldDriver
from tests.minerva.driver import MinervaDriver

SCENES = {}
"""The scenes by the name of their picture. Each is a function that takes the player's folder."""

SECONDS_IN_A_DAY = 86_400
FIRST_DAY_OF_HISTORY = 1_793_000_000


def scene(name, **options):
    """Register the decorated function as the scene of that name, to be called with these options."""

    def register(function):
        SCENES[name] = lambda home: function(home, **options)
        return function

    return register


def half_play(play):
    """Open the left half of the field, and mark most of the mines that this uncovers."""
    field = play.game.field
    grid = play.game.grid
    for square in play.safe_squares():
        x, y = square
        is_on_the_left = x + y // 3 < grid.columns * 0.6  # The edge slants, so that it looks like real play.
        if is_on_the_left and play.field.shows(square) and square not in field.opened:
            play.click(square)
    for mine in list(field.mines):
        open_neighbours = [square for square in grid.neighbours(mine) if square in field.opened]
        if play.field.shows(mine) and len(open_neighbours) > 3:
            play.mark(mine)
    play.wait(42_000)
    return play


@scene("minefield")
def in_play(home):
    return half_play(MinefieldDriver(home, seed=4, level=Level.EXPERT))


@scene("minefield-coloured", scheme=Scheme.WB2)
@scene("minefield-wb13-coloured", scheme=Scheme.WB13)
def coloured(home, scheme):
    return half_play(MinefieldDriver(home, seed=4, level=Level.EXPERT, scheme=scheme, coloured_numbers=True))


@scene("minefield-wb13-lost", scheme=Scheme.WB13)
@scene("minefield-hrl-lost", mode=ScreenMode.HRL)
@scene("minefield-shr-lost", mode=ScreenMode.SHR, scheme=Scheme.WB13)
@scene("minefield-shrl-lost", mode=ScreenMode.SHRL)
def lost(home, **prefs):
    play = half_play(MinefieldDriver(home, seed=2, level=Level.INTERMEDIATE, **prefs))
    wrong, *_, doubtful = play.safe_squares()
    for square in (wrong, doubtful, doubtful):
        play.mark(square)
    play.lose()
    play.wait(1000)
    play.press(ON_BAR, RIGHT)
    play.point_at_item("Project", "Hall of Fame...")
    return play


@scene("minefield-custom", scheme=Scheme.WB2)
@scene("minefield-wb13-custom", scheme=Scheme.WB13)
def bad_custom_value(home, scheme):
    play = MinefieldDriver(home, seed=1, scheme=scheme, level=Level.CUSTOM, custom=Setup(90, 40, 400))
    play.click((5, 5))
    play.shortcut("c")
    play.key("tab")
    play.type("400")
    play.key("return")
    return play


@scene("minefield-prefs", letter="p")
@scene("minefield-about", letter="a")
def requester(home, letter):
    play = MinefieldDriver(home)
    play.shortcut(letter)
    play.move(Point(500, 200))
    return play


@scene("minefield-record", keys=[])
@scene("minefield-hall", keys=["return"])
def record(home, keys):
    play = MinefieldDriver(home, level=Level.INTERMEDIATE, scored=True)
    play.set_record("Denise", 83_120)
    rows = ["..*...*....*..*", "..............."] * 7 + ["*******........"]
    play.referee.dealer.board = mines_in(" ".join(rows))
    play.shortcut("n")
    play.win(61_045)
    play.type("Paula")
    play.key(*keys)
    play.wait(2000)
    return play


@scene("tutorial-sheet", keys=[])
@scene("tutorial-rules", keys=["r"])
@scene("tutorial-step", keys=["3", "right", "right"])
def tutorial(home, keys):
    play = MinefieldDriver(home)
    play.key("f1", *keys)
    return play


@scene("tutorial-try-it")
def wrong_click(home):
    play = MinefieldDriver(home, scheme=Scheme.WB13)
    play.key("f1", "4", "t")
    play.wait(1000)
    play.click(play.widgets(FieldView)[0].box_of((3, 1)))
    play.move(Point(480, 120))
    return play


@scene("minerva", exterior=Exterior.GRASS, size=FieldSize.MEDIUM)
@scene("minerva-metal", exterior=Exterior.METAL, size=FieldSize.LARGE, values_3d=False)
@scene("minerva-sea", exterior=Exterior.SEA, size=FieldSize.MEDIUM, hazards=(Hazard.ROCKS, Hazard.DETECTOR))
def minerva_in_play(home, **settings):
    play = half_play(MinervaDriver(home, seed=3, **settings))
    play.key("right", "right")
    return play


@scene("minerva-lost")
def minerva_lost(home):
    play = half_play(MinervaDriver(home, seed=5, size=FieldSize.LARGE, level=MinervaLevel.HARD, exterior=Exterior.SEA))
    play.mark(play.safe_squares()[0])
    play.lose()
    play.point_at_item("Settings", "Level", "Impossible")
    return play


@scene("minerva-paused", keys=["p", "alt+g"])
@scene("minerva-hazards", keys=["alt+z", "r", "alt+z"])
@scene("minerva-info-menu", keys=["alt+i"])
@scene("minerva-help-menu", keys=["alt+h"])
@scene("minerva-exterior-menu", keys=["alt+s", "e"])
@scene("minerva-reset", keys=["alt+g", "r"])
@scene("minerva-options", keys=["alt+s", "o"])
@scene("minerva-colours", keys=["alt+s", "c"])
@scene("minerva-grey", keys=["alt+s", "c", "g"])
@scene("minerva-icons", keys=["alt+h", "i"])
@scene("minerva-keys", keys=["f1"])
@scene("minerva-story", keys=["alt+i", "s"])
@scene("minerva-credits", keys=["alt+i", "c"])
def minerva_dialog(home, keys):
    play = MinervaDriver(home, seed=1)
    play.key(*keys)
    return play


@scene("minerva-name", keys=[])
@scene("minerva-high-score", keys=["return"])
def minerva_record(home, keys):
    play = MinervaDriver(home, seed=2, exterior=Exterior.METAL, scored=True)
    for name, seconds, hazards in [("Väinö Åkerman", 19, ()), ("Aino", 47, (Hazard.ROCKS, Hazard.TELEPORT))]:
        entry = TopTenEntry(FieldSize.SMALL, MinervaLevel.EASY, seconds, name, hazards)
        play.app.files.change_scores(lambda scores, entry=entry: scores.with_entry(entry))
    play.win(24_500)
    play.key(*keys)
    return play


def follow_the_coach(play, until):
    """Make the moves that the coach suggests until, well into the game, the topic of a hint begins with `until`."""
    for turn in range(500):
        play.key("f4")
        if turn > 12 and play.app.panels.note.topic.startswith(until):
            play.key(*["f4"] * 4)
            return
        _, highlights = play.app.panels.note.pages[-1]
        play.key("escape")
        for square, highlight in highlights.items():
            if highlight in (Highlight.SAFE, Highlight.MINE) and play.game.can_open(square):
                play.click(square, RIGHT if highlight is Highlight.MINE else LEFT)
        play.wait(900)


def minefield_for_extras(home):
    return MinefieldDriver(home, seed=5, level=Level.EXPERT, no_guess=True)


def minerva_for_extras(home):
    return MinervaDriver(home, seed=8, size=FieldSize.MEDIUM, no_guess=True)


@scene("extras-coach", start=minefield_for_extras, keys=[])
@scene("extras-odds", start=minefield_for_extras, keys=["escape", "f5"])
@scene("extras-minerva-coach", start=minerva_for_extras, keys=[])
@scene("extras-minerva-odds", start=minerva_for_extras, keys=["escape", "f5", "left", "left"])
def coached(home, start, keys):
    play = start(home)
    follow_the_coach(play, until="1-")
    play.move(play.safe_squares()[-1])
    play.key(*keys)
    return play


@scene("extras-went-wrong", start=minefield_for_extras, keys=["f6"])
@scene("school-review", start=minefield_for_extras, keys=["shift+f6", *["home"] * 20])
@scene("school-minerva-review", start=minerva_for_extras, keys=["shift+f6", *["home"] * 20, "right", "down"])
@scene("extras-results", start=minefield_for_extras, keys=["f8"])
@scene("extras-minerva-menu", start=minerva_for_extras, keys=["alt+e"])
@scene("extras-minerva-went-wrong", start=minerva_for_extras, keys=["f6"])
@scene("extras-minerva-replay", start=minerva_for_extras, keys=["f9", *["right"] * 25])
def after_a_loss(home, start, keys):
    play = start(home)
    follow_the_coach(play, until="1-")
    play.key("escape")
    field = play.game.field
    unmarked_mines = [mine for mine in field.mines if not field.is_marked(mine)]
    play.click(unmarked_mines[-1])
    play.wait(1000)
    play.key(*keys)
    return play


@scene("daily-calendar", driver_class=MinefieldDriver)
@scene("daily-minerva-calendar", driver_class=MinervaDriver)
def calendar(home, driver_class):
    """Show a month of daily fields, with a result of every kind."""
    play = driver_class(home, seed=1)
    today = date(2027, 1, 14)
    rng = Random(1)
    tries = []
    for days_ago in (days for days in range(28) if days not in (9, 20)):
        day = today - timedelta(days_ago)
        outcome = {12: Outcome.LOST, 16: None}.get(days_ago, Outcome.WON)
        milliseconds = rng.randrange(60_000, 90_000) + 25_000 * day.weekday()
        late = days_ago in (6, 22)
        tries.append(FirstTry(day, "game", "minerva", late, days_ago in (4, 11), outcome, milliseconds))
    play.app.profile.days = mock.Mock(value=Days(tuple(tries)))
    set_date(play, today)
    play.app.run(ExtrasCommand.CALENDAR)
    play.move(Point(620, 30))
    return play


@scene("extras-history", driver_class=MinefieldDriver)
@scene("extras-minerva-history", driver_class=MinervaDriver, keys=["right"])
def history(home, driver_class, keys=()):
    """Show the history of forty days, with a game on each day, of a player who is getting faster."""
    play = driver_class(home, seed=1, scored=True)
    rng = Random(1)
    for day in range(40):
        time_of_day = 1500 * (day % 7)
        now = FIRST_DAY_OF_HISTORY + SECONDS_IN_A_DAY * day + time_of_day
        with mock.patch("time.time", lambda now=now: now):
            play.key("f3")
            if day % 9 == 1:
                play.key("f4", "escape")  # A hint makes this a helped game.
            if rng.random() < 0.75:
                usual_milliseconds = 70_000 - 1100 * day
                play.win(int(usual_milliseconds * rng.uniform(0.75, 1.3)))
            else:
                play.mark(play.game.field.mines.nth(0))
                play.wait(rng.randrange(30_000))
                play.lose()
        play.app.ui.dismiss_dialogs()
        play.wait(2000)
    with mock.patch("time.localtime", time.gmtime):
        play.menu("Extras", "History...")
        play.key(*keys)
        play.move(Point(620, 30))
        frame = play.frame()
    # A frame that was drawn later would show the dates in the machine's time zone.
    play.frame = lambda: frame
    return play


@scene("extras-ways-to-play", driver_class=MinefieldDriver)
@scene("extras-wb13-ways-to-play", driver_class=MinefieldDriver, scheme=Scheme.WB13)
@scene("extras-minerva-ways-to-play", driver_class=MinervaDriver)
def ways_to_play(home, driver_class, **options):
    play = driver_class(home, seed=2, **options)
    play.menu("Extras", "Ways to Play...")
    play.pick("30x16", "No guessing")
    play.move(Point(620, 30))
    return play


@scene("extras-display", driver_class=MinefieldDriver)
@scene("extras-minerva-display", driver_class=MinervaDriver)
def display_dialog_over_classic_expert(home, driver_class):
    play = half_play(driver_class(home, seed=2, classic=CLASSIC["Expert"]))
    play.menu("Extras", "Display...")
    play.move(Point(620, 30))
    return play


@scene("extras-replay")
def replay_of_expert(home):
    play = after_a_loss(home, minefield_for_extras, ["f9", *["right"] * 30])
    play.move(Point(20, 200))
    return play


@scene("minefield-drawer", scheme=Scheme.WB2, clicks=1)
@scene("minefield-wb13-drawer", scheme=Scheme.WB13, clicks=1)
@scene("minefield-manual", scheme=Scheme.WB2, clicks=2)
def drawer(home, scheme, clicks):
    play = MinefieldDriver(home, scheme=scheme)
    drawer_icon = 0
    manual_icon = 4
    for _ in range(2):
        play.click(play.workbench.icons[drawer_icon])
    for _ in range(clicks):
        play.click(play.workbench.icons[manual_icon])
    return play


@scene("minefield-self-destruction", scheme=Scheme.WB2, milliseconds=400)
@scene("minefield-wb13-self-destruction", scheme=Scheme.WB13, milliseconds=600)
@scene("minefield-craters", scheme=Scheme.WB2, milliseconds=2000)
def self_destruction(home, scheme, milliseconds):
    play = MinefieldDriver(home, seed=3, scheme=scheme, level=Level.CUSTOM, custom=Setup(20, 12, 30, 5))
    play.click((10, 6))
    play.mark(next(iter(play.game.field.mines)))
    play.wait(5000 + milliseconds)
    return play


@scene("minefield-countdown", scheme=Scheme.WB2, seconds=80)
@scene("minefield-wb13-last-seconds", scheme=Scheme.WB13, seconds=50)
def countdown(home, scheme, seconds):
    setup = Setup(18, 12, 35, seconds)
    return half_play(MinefieldDriver(home, seed=1, scheme=scheme, level=Level.CUSTOM, custom=setup))


@scene("minerva-won")
def minerva_won(home):
    play = MinervaDriver(home, seed=3, hazards=(Hazard.TELEPORT,))
    play.win()
    return play


@scene("school-lessons", driver_class=MinefieldDriver, keys=[])
@scene("school-patterns", driver_class=MinefieldDriver, keys=["p"])
@scene("school-minerva-patterns", driver_class=MinervaDriver, keys=["p", "right"])
@scene("school-step", driver_class=MinefieldDriver, keys=[*["down"] * 10, "return", "right"])
@scene("school-minerva-step", driver_class=MinervaDriver, keys=[*["down"] * 20, "return", "right"])
def school(home, driver_class, keys):
    play = driver_class(home, seed=1)
    play.menu("Extras", "School...")
    play.key(*keys)
    play.move(Point(620, 30))
    return play


@scene("school-drill")
def drill_with_a_hint(home):
    play = MinefieldDriver(home, seed=3, scheme=Scheme.WB13)
    play.app.school.drill(["1-2C"])
    play.wait(1000)
    play.key("f4")
    play.move(Point(620, 30))
    return play


@scene("extras-position")
def pasted_position(home):
    play = MinefieldDriver(home)
    play.send(Pasted("Which one? 3 mines\n?11?\n????\n1???"))
    play.key("f4")
    play.move(Point(620, 200))
    return play


@scene("extras-last-game", driver_class=MinefieldDriver, classic=CLASSIC["Beginner"])
@scene("extras-minerva-last-game", driver_class=MinervaDriver, classic=CLASSIC["Expert"])
def classic_game_lost(home, driver_class, classic):
    play = half_play(driver_class(home, seed=2, classic=classic, mouse=MouseStyle.MODERN))
    play.lose()
    play.wait(1000)
    play.move(Point(620, 30))
    return play


@scene("extras-minerva-share")
def share(home):
    play = MinervaDriver(home, seed=1)
    play.menu("Extras", "Share...")
    return play
