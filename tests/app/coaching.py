"""Helpers for the tests that ask the coach, which explains moves in a note beside the field."""


def opened(start, board):
    """Start a game on the board, and click its upper left corner unless the game has opened squares already."""
    play = start(board)
    if not play.game.field.opened:
        play.click((0, 0))
    return play


def read_advice(play, key="f4"):
    """Press the key, wait for the coach, and return the text of every page. The note is left on its last page."""
    play.key(key)
    while play.app.panels.wake_at():
        play.wait(1)
    texts = [play.app.panels.note.text]
    for _ in play.app.panels.note.pages[1:]:
        play.key(key)
        texts.append(play.app.panels.note.text)
    play.frame()
    return " ".join(texts)
