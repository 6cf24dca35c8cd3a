"""The odds (F5), which give each covered square its chance of holding a mine."""

from tests.app.coaching import opened


def test_odds_leave_far_squares_quiet_and_give_the_figure_under_the_pointer(either):
    play = opened(either, "...*.. .....*")
    plain = play.frame().pens
    play.key("f5")
    for square, figure in [((3, 0), "50.0%"), ((5, 1), "25.0%"), ((0, 0), "point at")]:
        play.move(square)
        assert figure in play.caption
    with_odds = play.frame().pens

    def changed_pixels(square):
        box = play.field.box_of(square).edges
        pairs = zip(plain.crop(box).tobytes(), with_odds.crop(box).tobytes(), strict=True)
        return sum(1 for before, after in pairs if before != after)

    assert changed_pixels((3, 1)) > 0
    assert changed_pixels((5, 0)) == 0


def test_the_odds_of_the_first_square_follow_safe_start(minefield):
    play = minefield()
    play.key("f5")
    play.move((3, 3))
    assert "always safe" in play.caption
    assert play.field.state.odds is None
    play.shortcut("p")
    play.click("Safe start")
    play.click("Use")
    play.move((3, 3))
    assert "10.0%" in play.caption


def test_the_odds_come_with_a_legend_and_are_written_out_beside_the_numbers(either):
    play = opened(either, "...*.. .....*")
    play.key("f5")
    assert "chance of a mine, in percent" in play.app.panels.note.text
    assert play.field.odds_sign((3, 0)).percent == 50
    assert play.field.odds_sign((5, 1)) is None
    assert play.app.panels.note.text.endswith("with no sign has a chance of 25.0%.")
