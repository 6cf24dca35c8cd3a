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
from retro_minefield.minefield.gamefont import load_fitted_font
from retro_minefield.minefield.prefs import Prefs
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.layout import Row

# The choices of each cycle gadget (the Amiga's drop-down list), with their labels.
_SCREEN_MODES = {mode: mode.title for mode in ScreenMode}
_SQUARE_SIZES: dict[ScreenMode | None, str] = {None: "As the screen mode"} | _SCREEN_MODES
_SCHEMES = {scheme: scheme.title for scheme in Scheme}
_USUAL_FONTS = {False: "Recreated", True: "From 1993"}


class _FontChooser(Row):
    """A box for the path of a font, with a button that opens a file requester to fill it.

    `load` must raise `FormatError` for a font that cannot be used.
    """

    def __init__(
        self, workbench: Workbench, path: str | None, placeholder: str, load: Callable[[Path], object]
    ) -> None:
        self._workbench = workbench
        self._load = load
        self._path_box = StringGadget(workbench.look, path or "", LONGEST_PATH, str.isprintable, shown=12)
        self._path_box.stretches = True
        self._path_box.placeholder = placeholder
        super().__init__(self._path_box, TextButton(workbench.look, "Pick...", self._pick), gap=4)

    def checked_path(self) -> str | None:
        """Return the absolute path in the box, or None for an empty box. Raise `FormatError` for an unusable font."""
        text = self._path_box.text.strip()
        if not text:
            return None
        path = typed_path(text)
        self._load(path)
        return str(path.absolute())

    def _pick(self) -> None:
        start_folder = typed_path(self._path_box.text).parent
        picker = FileRequester(self._workbench, "Pick an Amiga font", start_folder, self._set_path)
        self._workbench.open(picker.window)

    def _set_path(self, path: Path) -> None:
        self._path_box.set_text(str(path))


class PrefsRequester:
    """A form that starts with the values of `prefs`. The caller opens its `window`.

    The buttons Use and Save close the window, and pass the new preferences to `use` or to `save`. The "usual font" is
    the game font while no other is named. That choice is offered only if `owns_original` is true, which means that the
    player has imported the 1993 font.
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
        self.system_font = _FontChooser(workbench, prefs.system_font, "(built in)", load_game_font)
        no_game_font = "(usual font)" if owns_original else "(built in)"
        self.game_font = _FontChooser(workbench, prefs.game_font, no_game_font, load_fitted_font)
        self.original = CycleGadget(look, _USUAL_FONTS, prefs.original)
        self.safe_start = Checkbox(look, "Safe start", prefs.safe_start)
        self.save_enable = Checkbox(look, "Save enable", prefs.save_enable)

        gadgets: dict[str, Widget] = {
            "Screen mode": self.mode,
            "Squares": self.squares,
            "Scheme": self.scheme,
            "System font": self.system_font,
            "Game font": self.game_font,
        }
        if owns_original:
            gadgets["Usual font"] = self.original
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

    def _accept(self, apply: Callable[[Prefs], None]) -> None:
        """Close the window and pass the choices to `apply`. If a font cannot be used, say so and stay open."""
        try:
            system_font = self.system_font.checked_path()
        except FormatError as error:
            self._workbench.tell("System font", f"{error}.\nPick a font, or empty the box for the built-in one.")
            return
        try:
            game_font = self.game_font.checked_path()
        except FormatError as error:
            self._workbench.tell("Game font", f"{error}.\nPick another font, or empty the box for the usual one.")
            return
        self._workbench.close()
        chosen = replace(
            self._prefs,
            mode=self.mode.value,
            squares=self.squares.value,
            scheme=self.scheme.value,
            system_font=system_font,
            game_font=game_font,
            original=self.original.value,
            safe_start=self.safe_start.on,
            save_enable=self.save_enable.on,
        )
        apply(chosen)
