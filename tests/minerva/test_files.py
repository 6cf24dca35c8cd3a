"""Checks how Minerva reads and writes its settings, its scores and its palette."""

import json

import pytest

from retro_minefield.files.errors import FormatError
from retro_minefield.minerva.palette import DEFAULT, read_palette
from retro_minefield.minerva.settings import Exterior, FieldSize, MinervaLevel

TWO_COLOURS = ((1, 2, 3), (63, 0, 42), *DEFAULT[2:])
FOREIGN_BYTES = b"\x01\x00Jouni\x00\xff"


def test_settings_are_saved_when_they_change_and_command_line_flags_are_not(minerva, home):
    play = minerva(exterior=Exterior.SEA)
    assert not home.exists()
    play.type("li")
    assert json.loads((home / "minerva.def").read_text())["version"] == 1
    again = minerva().app.settings
    assert again.size == FieldSize.LARGE
    assert again.level == MinervaLevel.IMPOSSIBLE
    assert again.exterior == Exterior.GRASS


@pytest.mark.parametrize("name", ["minerva.def", "minerva.hof"])
def test_a_file_in_another_format_is_kept_aside(minerva, home, name):
    home.mkdir()
    (home / name).write_bytes(FOREIGN_BYTES)
    play = minerva()
    assert "kept as" in play.words
    play.key("return", "m")
    play.set_record("Aino", 5)
    assert (home / f"{name}.kept-1").read_bytes() == FOREIGN_BYTES


@pytest.mark.parametrize("files", [{}, {"minerva.hof": b"junk", "minerva.pal": b"junk"}])
def test_when_told_to_write_nothing_not_even_a_folder_or_lock_appears(minerva, home, files):
    for name, content in files.items():
        home.mkdir(exist_ok=True)
        (home / name).write_bytes(content)
    play = minerva(read_only=True)
    play.key("escape", "escape", "d", "alt+s", "c", "g", "return")
    play.set_record("Aino", 5)
    assert play.app.files.scores.value.entries
    assert home.exists() == bool(files)
    assert {path.name: path.read_bytes() for path in home.glob("*")} == files


def test_a_folder_that_cannot_be_written_is_mentioned_once_for_settings(minerva, home):
    home.write_text("a file in the way")
    play = minerva()
    play.key("m")
    assert "Cannot write" in play.words
    play.key("return", "l")
    assert play.desktop.idle
    assert play.game.grid == (34, 23)


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize(
    "text",
    [
        "1 2 3\n63 0 42",
        "1 2 3\r\n63 0 42\r\n\x1a",
        "\n\n 1\t2\t3 \n\n063,0, 42,\n",
        "; mine\n1 2 3 ; 1st colour\n63 0 42 # blue\n// end",
        "1 2 3 black\r63 0 42 (colour 2)",
        '1;2;3\n"63";"0";"42"',
    ],
)
def test_a_palette_reads_the_same_however_it_was_written(text, encoding):
    assert read_palette(text.encode(encoding)) == TWO_COLOURS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 0 0\n\n0 64 0", "line 3: '64' is not a whole number from 0 to 63"),
        ("0 -1 0", "line 1: '-1'"),
        ("0 0 4.5", "line 1: '4.5'"),
        ("0 0", "line 1: a colour needs exactly three"),
        ("0 0 0 0", "line 1: a colour needs exactly three"),
        ("#000000\n#0000A\n#00AA00", "line 2: '#0000A' is not six hexadecimal digits"),
        ("#colours\n#000000\n#OO00AA", "line 3: '#OO00AA'"),
        ("0 0 0\n" * 17, "line 17: more than 16 colours"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        read_palette(text.encode())


def test_the_palette_is_found_and_written_in_any_letter_case(minerva, home):
    home.mkdir()
    (home / "MINERVA.PAL").write_text("1 2 3\n63 0 42")
    play = minerva()
    assert play.app.files.palette == TWO_COLOURS
    play.key("alt+s", "c", "return")
    assert [path.name for path in home.glob("[mM]*")] == ["MINERVA.PAL"]


def test_a_bad_palette_is_shown_in_the_window_and_kept_aside_before_ok_replaces_it(minerva, home):
    home.mkdir()
    (home / "minerva.pal").write_text("1 2 3\nblue")
    play = minerva()
    assert "line 2: 'blue'" in play.words
    assert play.app.files.palette == DEFAULT
    play.key("return", "alt+s", "c", "return")
    assert (home / "minerva.pal.kept-1").read_text() == "1 2 3\nblue"


@pytest.mark.parametrize("text", ["#000000\n#0000AA\n#00aa00 green\n", "0; 0; 0\n0; 0; 42 ; 2nd\n0 ;42 ;0\n"])
def test_a_palette_in_hex_or_with_spaced_semicolons_is_read(text):
    # The lines are reversed because the text has the standard colours, which a reader that skips them would also give.
    reversed_text = "\n".join(reversed(text.split("\n")))
    assert read_palette(reversed_text.encode())[:3] == ((0, 42, 0), (0, 0, 42), (0, 0, 0))


def test_hex_among_numbers_is_a_comment():
    assert read_palette(b"#FFFFFF\n1 2 3 #123456\n63 0 42") == TWO_COLOURS


@pytest.mark.parametrize("text", ["#000\n#00a\n", "#000000FF\n#0000AAFF\n"])
def test_hex_of_another_length_is_refused_with_its_line(text):
    with pytest.raises(FormatError, match=r"line 1: .* not six"):
        read_palette(text.encode())
