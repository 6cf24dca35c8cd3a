"""Plays the school's window with the mouse, as a learner who makes no mistake."""

from retro_minefield.app.fieldview import FieldView
from retro_minefield.solver.fifties import fifty_fifties
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_of
from tests.driver import LEFT, RIGHT

A_LOOK = 1000
"""The milliseconds for which a learner looks at a new exercise. A click before that would be part of a double click."""


def in_school(start_game, **options):
    """Start a game, open the school, and return the driver."""
    play = start_game(seed=1, **options)
    play.menu("Extras", "School...")
    return play


def on_page(play):
    """Return the window's title, and then all its text."""
    return f"{play.top.title} {play.words}"


def run_of(play):
    return play.app.school.visits.window.run


def progress_of(play):
    return play.app.school.visits.planner.learner.progress


def click_square(play, square, button=LEFT):
    (view,) = play.widgets(FieldView)
    view.aim(square)
    play.click(view.box_of(square), button)


def odds_of(exercise):
    """Work out what can be proved from what the window shows."""
    field = exercise.game.field
    total = None if exercise.mine_counter is None else len(field.mines)
    return work_out_odds(position_of(field.grid, field.tiles, total))


def certain_moves(exercise):
    odds = odds_of(exercise)
    marks = [(mine, RIGHT) for mine in sorted(odds.mines) if mine not in exercise.game.field.flags]
    return marks + [(square, LEFT) for square in sorted(odds.safe)]


def solve(play):
    """Finish the exercise on the screen: by certain moves, or by saying that there are none, or by the best guess."""
    exercise = run_of(play).exercise
    play.wait(A_LOOK)
    made = set()
    while not exercise.is_over:
        moves = [move for move in certain_moves(exercise) if move not in made]
        if moves:
            made.add(moves[0])
            click_square(play, *moves[0])
        elif exercise.offers_nothing and not made and exercise.mine_counter is None:
            play.click("Nothing is certain")
        else:
            odds = odds_of(exercise)
            click_square(play, min(fifty_fifties(exercise.game.grid, odds) or odds.chances, key=odds.chances.get))
            break
    assert exercise.is_over
    assert exercise.is_clean


def blunder(play):
    """Make the opposite of a certain move."""
    play.wait(A_LOOK)
    square, button = certain_moves(run_of(play).exercise)[0]
    click_square(play, square, RIGHT if button is LEFT else LEFT)


def go_on(play):
    """Solve the exercise on the screen, if there is one, and press Next."""
    exercise = run_of(play).exercise
    if exercise and not exercise.is_over:
        solve(play)
    click_next(play)


def click_next(play):
    """Click Next after a moment, so that the click is no part of a double click."""
    play.wait(400)
    play.click("Next")
