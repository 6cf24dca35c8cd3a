"""The Prefs requester (dialog), in which the player chooses the screen mode, the look, the fonts and two switches."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from retro_minefield.files.errors import FormatError
from retro_minefield.fonts.search import load_game_font
from retro_minefield.looks.amiga.filerequester import LONGEST_PATH, FileRequester, typed_path
from retro_minefield.looks.amiga.gadgets import Checkbox, CycleGadget, StringGadget, TextButton, button_row, form
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.requesters import dialog
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.minefield.prefs import Prefs
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.layout import Row

# The choices of each cycle gadget (the Amiga's drop-down list), with their labels.
_SCREEN_MODES = {mode: mode.title for mode in ScreenMode}
_SQUARE_SIZES: dict[ScreenMode | None, str] = {None: "As the screen mode"} | _SCREEN_MODES
_SCHEMES = {scheme: scheme.title for scheme in Scheme}
_GAME_FONTS = {False: "Recreated", True: "From 1993"}


class PrefsRequester:
    """A form that starts with the values of `prefs`. The caller opens its `window`.

    The buttons Use and Save close the window, and pass the new preferences to `use` or to `save`. The choice of game
    font is offered only if `owns_original` is true, which means that the player has imported the 1993 font.
    """

    def __init__(
        self,
        workbench: Workbench,
        prefs: Prefs,
        use: Callable[[Prefs], None],
        save: Callable[[Prefs], None],
        *,
        owns_original: bool,
    ) -> None:
        look = workbench.look
        self._workbench = workbench
        self._prefs = prefs
        self.mode = CycleGadget(look, _SCREEN_MODES, prefs.mode)
        self.squares = CycleGadget(look, _SQUARE_SIZES, prefs.squares)
        self.scheme = CycleGadget(look, _SCHEMES, prefs.scheme)
        self.font = StringGadget(look, prefs.system_font or "", LONGEST_PATH, str.isprintable, shown=12)
        self.font.stretches = True
        self.font.placeholder = "(built in)"
        self.original = CycleGadget(look, _GAME_FONTS, prefs.original)
        self.safe_start = Checkbox(look, "Safe start", prefs.safe_start)
        self.save_enable = Checkbox(look, "Save enable", prefs.save_enable)

        gadgets: dict[str, Widget] = {
            "Screen mode": self.mode,
            "Squares": self.squares,
            "Scheme": self.scheme,
            "System font": Row(self.font, TextButton(look, "Pick...", self._pick_font), gap=4),
        }
        if owns_original:
            gadgets["Game font"] = self.original
        buttons = {
            "Save": lambda: self._accept(save),
            "Use": lambda: self._accept(use),
            "Cancel": workbench.close,
        }
        self.window = dialog(
            workbench,
            "Minefield Prefs",
            form(look, gadgets),
            Row(self.safe_start, self.save_enable, gap=32),
            button_row(look, buttons),
            accept=buttons["Use"],
        )

    def _pick_font(self) -> None:
        """Open a file requester, whose result goes into the box for the system font."""
        start_folder = typed_path(self.font.text).parent
        picker = FileRequester(self._workbench, "Pick an Amiga font", start_folder, self._set_font)
        self._workbench.open(picker.window)

    def _set_font(self, path: Path) -> None:
        self.font.set_text(str(path))

    def _accept(self, apply: Callable[[Prefs], None]) -> None:
        """Close the window and pass the choices to `apply`. If the font cannot be read, say so and stay open."""
        font_text = self.font.text.strip()
        system_font = None
        try:
            if font_text:
                font_path = typed_path(font_text)
                load_game_font(font_path)  # This only checks that the font can be read.
                system_font = str(font_path.absolute())
        except FormatError as error:
            self._workbench.tell("System font", f"{error}.\nPick a font, or empty the box for the built-in one.")
            return
        self._workbench.close()
        chosen = replace(
            self._prefs,
            mode=self.mode.value,
            squares=self.squares.value,
            scheme=self.scheme.value,
            system_font=system_font,
            original=self.original.value,
            safe_start=self.safe_start.on,
            save_enable=self.save_enable.on,
        )
        apply(chosen)
