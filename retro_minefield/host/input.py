"""pyglet's keys and buttons, in the project's terms."""

from pyglet.window import key, mouse

from retro_minefield.screen.events import KeyDown, MouseButton

BUTTONS = {mouse.LEFT: MouseButton.LEFT, mouse.RIGHT: MouseButton.RIGHT}
CTRL = key.MOD_CTRL | key.MOD_COMMAND | key.MOD_WINDOWS
ALT = key.MOD_ALT | key.MOD_OPTION
REPEATING = {"left", "right", "up", "down", "backspace", "tab"}

_ALIASES = {
    "enter": "return",
    "page_up": "pageup",
    "page_down": "pagedown",
    "prior": "pageup",
    "next": "pagedown",
    "help": "f1",
}


def key_down(symbol: int | None, modifiers: int) -> KeyDown:
    """The keypad's keys get the names of their twins."""
    name = key.symbol_string(symbol or 0).lower().removeprefix("num_").removeprefix("motion_").removeprefix("_")
    return KeyDown(
        _ALIASES.get(name, name), bool(modifiers & key.MOD_SHIFT), bool(modifiers & CTRL), bool(modifiers & ALT)
    )
