"""Real keyboards in several layouts. Numbers are X11 key codes, which name a position."""

import subprocess
from contextlib import closing

import pytest

from retro_minefield.screen.events import KeyDown, Typed
from tests.desktop import Desktop, need_programs, until
from tests.host.helpers import python
from tests.host.spying import catch_up, forget_events, seen, start_spy, toggle_fullscreen
from tools.display import virtual_display

pytestmark = pytest.mark.window

B, E, J, N, O, Q, S = 56, 26, 44, 57, 32, 24, 39  # noqa: E741
ALTGR, CTRL, MENU = 108, 37, 135
GERMAN_ACUTE, GERMAN_O_UMLAUT, US_APOSTROPHE = 21, 47, 48


@pytest.fixture(scope="module")
def shared_spy(tmp_path_factory):
    """One window for all the tests that only type, because a start costs far more than their keys."""
    need_programs("Xvfb", "xdotool", "setxkbmap")
    with virtual_display("800x600") as display, closing(Desktop(tmp_path_factory.mktemp("spy"), display)) as screen:
        yield screen


@pytest.fixture
def screen(shared_spy):
    if shared_spy.program is None or shared_spy.program.poll() is not None:
        shared_spy.close()
        start_spy(shared_spy)
    forget_events(shared_spy)
    return shared_spy


def set_layout(screen, layout):
    need_programs("setxkbmap")
    subprocess.run(["setxkbmap", "-option", "", *layout.split()], env=screen.environment, check=True)


def press(screen, layout, *commands):
    """Gives xdotool those commands under that layout, and waits until the spy has had the keys."""
    set_layout(screen, layout)
    screen.xdotool(*commands)
    catch_up(screen)


def typed_text(screen):
    return "".join(event.character for event in seen(screen, Typed))


@pytest.mark.parametrize("locale", ["C", "xx_YY.UTF-8"])
def test_a_letter_outside_ascii_arrives_in_a_locale_that_is_not_utf8(desktop, locale):
    screen = desktop()
    screen.environment["LC_ALL"] = locale
    start_spy(screen)
    press(screen, "de", "key", GERMAN_O_UMLAUT)
    assert seen(screen, Typed) == [Typed("ö")]


def test_a_letter_outside_ascii_arrives_in_a_utf8_locale(screen):
    press(screen, "de", "key", GERMAN_O_UMLAUT)
    assert seen(screen, Typed) == [Typed("ö")]


def test_on_a_system_with_no_utf8_locale_ascii_still_arrives(desktop):
    screen = desktop()
    screen.environment["LC_ALL"] = "C"
    no_locales = "from retro_minefield.host import launch; launch._UTF8_LOCALES = ()"
    start_spy(screen, python(no_locales, "from tests.host import spy; spy.main()"))
    press(screen, "de", "key", GERMAN_O_UMLAUT, GERMAN_ACUTE, E, N)
    assert typed_text(screen) == "en"


@pytest.mark.parametrize(("layout", "on_n", "on_q"), [("ru", "т", "й"), ("gr", "ν", ";")])  # noqa: RUF001
def test_without_latin_letters_a_shortcut_goes_by_the_keys_place(screen, layout, on_n, on_q):
    press(screen, layout, "key", N, Q, "keydown", CTRL, "key", Q, "keyup", CTRL)
    assert seen(screen, Typed) == [Typed(on_n, latin="n"), Typed(on_q, latin="q")]
    assert KeyDown("q", ctrl=True) in seen(screen, KeyDown)


def test_the_arabic_b_types_two_letters_and_is_one_shortcut(screen):
    press(screen, "ara", "key", B)
    assert seen(screen, Typed) == [Typed("\N{ARABIC LETTER LAM}", latin="b"), Typed("\N{ARABIC LETTER ALEF}")]


@pytest.mark.parametrize(("layout", "dead_key"), [("de", GERMAN_ACUTE), ("us(intl)", US_APOSTROPHE)])
def test_a_dead_key_with_j_types_the_letter_and_a_combining_accent(screen, layout, dead_key):
    press(screen, layout, "key", dead_key, J)
    assert typed_text(screen) == "j\N{COMBINING ACUTE ACCENT}"


def test_dead_keys_and_compose_keep_their_accents(screen):
    press(screen, "de -option compose:menu", "key", GERMAN_ACUTE, E, MENU, S, S, O)
    assert typed_text(screen) == "éßo"


def test_dead_keys_still_compose_on_the_full_screen(desktop):
    screen = desktop()
    start_spy(screen)
    toggle_fullscreen(screen, (800, 600))
    press(screen, "de", "key", GERMAN_ACUTE, E)
    assert typed_text(screen) == "é"


def test_shift_tab_arrives_and_altgr_types(screen):
    press(screen, "de", "key", "shift+Tab", "keydown", ALTGR, "key", Q, "keyup", ALTGR)
    assert KeyDown("tab", shift=True) in seen(screen, KeyDown)
    assert seen(screen, Typed) == [Typed("@")]


def test_a_capital_letter_is_its_key_with_shift(screen):
    press(screen, "us", "key", "shift+n")
    assert KeyDown("n", shift=True) in seen(screen, KeyDown)
    assert seen(screen, Typed) == [Typed("N")]


def test_ctrl_with_alt_as_windows_reports_altgr_is_no_shortcut(screen):
    press(screen, "us", "key", "ctrl+alt+q")
    assert KeyDown("q") in seen(screen, KeyDown)


def test_only_the_first_character_of_a_held_key_is_new(screen):
    set_layout(screen, "us")
    screen.xdotool("keydown", "p")
    until(lambda: len(seen(screen, Typed)) > 2, "the key to repeat")
    screen.xdotool("keyup", "p", "key", "p")
    catch_up(screen)
    first, *held, pressed_again = seen(screen, Typed)
    assert not first.repeated
    assert all(event.repeated for event in held)
    assert not pressed_again.repeated


def test_a_held_arrow_repeats(screen):
    screen.xdotool("keydown", "Left")
    until(lambda: len(seen(screen, KeyDown)) > 2, "the key to repeat")
    screen.xdotool("keyup", "Left")
    repeats = seen(screen, KeyDown)
    catch_up(screen)
    assert set(repeats) == {KeyDown("left")}
