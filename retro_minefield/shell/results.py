"""The figures of a finished game, and its field as a file."""

from pathlib import Path

from retro_minefield.field.clock import SECOND, seconds_text
from retro_minefield.field.record import Record
from retro_minefield.field.threebv import MOST_SQUARES, three_bv
from retro_minefield.formats.board import MineMap, write_board
from retro_minefield.formats.files import write_file
from retro_minefield.storage.folder import unused_name, writing


def results(record: Record) -> str:
    game = record.game
    time = game.time + game.penalty
    first_line = f"Time: {seconds_text(time)} s   Clicks: {game.clicks:,}"
    if game.grid.area > MOST_SQUARES:
        return f"{first_line}\n3BV is counted up to {MOST_SQUARES:,} squares."
    done, total = three_bv(record.deal_to_play_again().mines, game.field.opened)
    if game.won:
        done = total
    rate = f"{done * SECOND / time:.2f}" if time else "-"
    return f"{first_line}\n3BV: {total if done == total else f'{done} of {total}'}   3BV/s: {rate}"


def save_board(record: Record, home: Path) -> Path:
    folder = home / "boards"
    with writing(folder / "board"):
        path = unused_name(folder, "board-{}.txt")
        write_file(path, write_board(MineMap(*record.game.grid, record.deal_to_play_again().mines.digits())).encode())
    return path
