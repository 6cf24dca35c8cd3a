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

_SQUARE_SIZES: dict[ScreenMode | None, str] = {None: "As the screen mode"}
_SQUARE_SIZES.update({mode: mode.title for mode in ScreenMode})


class PrefsRequester:
    def __init__(
        self,
        bench: Workbench,
        prefs: Prefs,
        use: Callable[[Prefs], None],
        save: Callable[[Prefs], None],
        *,
        owns_original: bool,
    ) -> None:
        look = bench.look
        self._bench, self._prefs = bench, prefs
        self.mode = CycleGadget(look, {mode: mode.title for mode in ScreenMode}, prefs.mode)
        self.squares = CycleGadget(look, _SQUARE_SIZES, prefs.squares)
        self.scheme = CycleGadget(look, {scheme: scheme.title for scheme in Scheme}, prefs.scheme)
        self.font = StringGadget(look, prefs.system_font or "", LONGEST_PATH, str.isprintable, shown=12)
        self.font.stretches, self.font.placeholder = True, "(built in)"
        self.original = CycleGadget(look, {False: "Recreated", True: "From 1993"}, prefs.original)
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
        answers = {"Save": lambda: self._finish(save), "Use": lambda: self._finish(use), "Cancel": bench.close}
        self.window = dialog(
            bench,
            "Minefield Prefs",
            form(look, gadgets),
            Row(self.safe_start, self.save_enable, gap=32),
            button_row(look, answers),
            accept=answers["Use"],
        )

    def _pick_font(self) -> None:
        start = typed_path(self.font.text).parent
        picker = FileRequester(self._bench, "Pick an Amiga font", start, self._set_font)
        self._bench.open(picker.window)

    def _set_font(self, path: Path) -> None:
        self.font.set_text(str(path))

    def _finish(self, command: Callable[[Prefs], None]) -> None:
        font = self.font.text.strip()
        try:
            if font:
                load_game_font(typed_path(font))
        except FormatError as error:
            self._bench.tell("System font", f"{error}.\nPick a font, or empty the box for the built-in one.")
            return
        self._bench.close()
        chosen = replace(
            self._prefs,
            mode=self.mode.value,
            squares=self.squares.value,
            scheme=self.scheme.value,
            system_font=str(typed_path(font).absolute()) if font else None,
            original=self.original.value,
            safe_start=self.safe_start.on,
            save_enable=self.save_enable.on,
        )
        command(chosen)
