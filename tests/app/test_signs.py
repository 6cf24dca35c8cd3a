"""Tests that each sign on the field has its own picture and its own explanation, in every look of both games."""

from itertools import product

import pytest

from retro_minefield.app.counttags import Tag, tags_of
from retro_minefield.app.fieldview import FieldViewState
from retro_minefield.field.counts import Bound, Count
from retro_minefield.field.field import Tile
from retro_minefield.field.highlights import Counted, Highlight, Reduced, counted_group, highlighted
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.minefield import tiles as minefield_tiles
from retro_minefield.minerva import tiles as minerva_tiles
from retro_minefield.minerva.settings import Exterior
from retro_minefield.school.pagefile import parse_page
from retro_minefield.school.signs import explanations
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Size
from tests.app.coaching import opened
from tests.solver.positions import position_in

ON_COVERED = [(Tile.COVERED, sign) for sign in Highlight if sign not in (Highlight.EVIDENCE, Highlight.WRONG_MARK)]
ON_MARKS = [(Tile.FLAG, sign) for sign in (Highlight.MINE, Highlight.WRONG_MARK, Highlight.POINTED, Highlight.PART)]
ON_NUMBERS = [(3, Highlight.EVIDENCE), (3, Reduced(2)), (3, Reduced(1)), (4, Reduced(2))]
SIGNS = ON_COVERED + ON_MARKS + ON_NUMBERS
PLAIN_TILES = [Tile.COVERED, Tile.FLAG, Tile.DOUBT, 2]
"""The plain 3 is left out. A highlighted 3 is its negative, which differs in brightness and not in shape."""
LONGEST_EXPLANATION = 34


def shape_of(pixels):
    """Return a picture with its pens numbered in order of appearance, so that colour alone makes no difference."""
    pens = list(dict.fromkeys(pixels))
    return bytes(pens.index(pen) for pen in pixels)


def picture_with(play, highlights):
    play.field.show(FieldViewState(play.game, highlights))
    canvas = Canvas(Size(play.field.box.right, play.field.box.bottom))
    play.field.paint(canvas)
    return canvas.image


@pytest.mark.parametrize("scheme", Scheme)
def test_minefields_signs_differ_in_more_than_colour(minefield, scheme):
    usual = minefield(scheme=scheme).field.tiles
    for mode, coloured in product(ScreenMode, (False, True)):
        tiles = minefield_tiles.tileset(usual.look, usual.font, mode, narrow=True, coloured=coloured)
        pictures = [tiles.highlighted(tile, sign) for tile, sign in SIGNS] + [tiles.pixels[t] for t in PLAIN_TILES]
        assert len(set(map(shape_of, pictures))) == len(pictures)


@pytest.mark.parametrize("side", [minerva_tiles.SMALL_SIDE, minerva_tiles.LARGE_SIDE])
@pytest.mark.parametrize("exterior", Exterior)
def test_minervas_signs_differ_in_more_than_colour(exterior, side):
    tiles = minerva_tiles.tileset(exterior, side, True)
    pictures = [tiles.pixels_with_sign(tile, "a", sign) for tile, sign in SIGNS]
    pictures.append(tiles.pixels(Tile.DOUBT, "a", False))
    assert len(set(map(shape_of, pictures))) == len(pictures)


def test_each_count_is_written_in_its_own_way_and_only_on_its_group(either):
    play = either("..... ..... ..... ....*")
    pair = [(1, 1), (2, 1)]
    place = play.field.box_of(pair[0]).union(play.field.box_of(pair[1]))
    bare = picture_with(play, highlighted(pair, Highlight.PART))
    tags = {bare.crop(place.edges).tobytes()}
    for mines, bound in product((1, 2), Bound):
        picture = picture_with(play, counted_group(pair, Highlight.PART, Count(mines, bound)))
        tags.add(picture.crop(place.edges).tobytes())
        picture.paste(bare.crop(place.edges), place.origin)
        assert picture.tobytes() == bare.tobytes()
    assert len(tags) == 7


def test_a_safe_square_with_a_mark_is_drawn_as_a_wrong_mark(either):
    play = opened(either, ".... ..*. ..*. ..*. ....")
    play.mark((3, 2))
    ticked, crossed_out = (picture_with(play, {(3, 2): sign}) for sign in (Highlight.SAFE, Highlight.WRONG_MARK))
    assert ticked.tobytes() == crossed_out.tobytes() != picture_with(play, {(3, 2): Highlight.MINE}).tobytes()


@pytest.mark.parametrize(
    ("squares", "place"),
    [
        ([(0, 0), (0, 1), (1, 1)], ((0, 1), (1, 1))),
        ([(0, 0), (0, 1)], ((0, 0), (0, 1))),
        ([(0, 0), (2, 0)], ((0, 0), (0, 0))),
        ([(4, 0), (4, 1), (5, 1)], ((4, 0), (4, 1))),
    ],
)
def test_a_count_stands_between_two_squares_of_its_group_that_are_in_view(squares, place):
    highlights = counted_group(squares, Highlight.PART, Count(1))
    assert tags_of(highlights, is_in_view=lambda square: square[0] < 5) == [Tag(Count(1), *place)]


def test_every_sign_has_a_short_explanation_of_its_own():
    signs = [*Highlight, Reduced(1), *(Counted(Highlight.PART, Count(1, bound)) for bound in Bound)]
    sentences = explanations({(x, 0): sign for x, sign in enumerate(signs)})
    assert len(sentences) == len(signs)
    assert max(map(len, sentences)) <= LONGEST_EXPLANATION


def test_a_written_page_can_have_a_count_and_a_reduced_number():
    table = {"text": "Look.", "reduced": "r2c2", "dotted": "r1c2 r1c3", "dotted_count": "at most 1"}
    at_most_one = Counted(Highlight.PART, Count(1, Bound.AT_MOST))
    page = parse_page(table, position_in("X## 121", 2))
    assert page.highlights == {(1, 1): Reduced(1), (1, 0): at_most_one, (2, 0): at_most_one}


def test_a_lessons_counter_shows_its_count(either):
    app = either().app
    pictures = set()
    for count in (2, 3):
        counter = app.mine_counter(count)
        canvas = Canvas(counter.size)
        counter.place(canvas.box)
        counter.paint(canvas)
        pictures.add(canvas.image.tobytes())
    assert len(pictures) == 2
