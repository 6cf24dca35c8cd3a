"""The dialogs of the DOS interface, which are centred, cannot be moved, and can be used from the keyboard alone."""

from collections.abc import Mapping

from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.controls import PushButton
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Margins
from retro_minefield.screen.widgets.base import Callback, Commands, Widget
from retro_minefield.screen.widgets.layout import Column, Padded, Row
from retro_minefield.screen.widgets.tree import WidgetTree

_TITLE_HEIGHT = 20
_TITLE_INSET = 5
_CONTENT_MARGINS = Margins(left=14, top=_TITLE_HEIGHT + 14, right=14, bottom=12)


class Dialog(Padded):
    """A grey box with a title bar, the parts in a column, and at the bottom a button for each answer.

    Return gives the answer whose index is `default`, and Escape gives the last answer. `keys` maps the names of further
    keys to commands, and can override those two. Events for the dialog go to its `tree`.
    """

    hides_note = False
    """True if the note (the box of help or results over the game) is to be hidden while this dialog is open."""

    def __init__(
        self,
        title: str,
        *parts: Widget,
        answers: Commands,
        default: int = 0,
        keys: Mapping[str, Callback] | None = None,
    ) -> None:
        self.title = title
        self.buttons = [PushButton(text, command) for text, command in answers.items()]
        default_button = self.buttons[default]
        default_button.is_default = default_button.enabled
        button_row = Row(*self.buttons, gap=12)
        super().__init__(Column(*parts, button_row, gap=10), _CONTENT_MARGINS)

        key_commands = {"return": default_button.command, "escape": self.buttons[-1].command}
        if keys:
            key_commands.update(keys)
        self.tree = WidgetTree(self, key_commands)
        # The focus starts on the first control that can take it. If that is an answer, it must be the default answer.
        if self.tree.focus in self.buttons and default_button.enabled:
            self.tree.set_focus(default_button)

    def paint(self, canvas: Canvas) -> None:
        style.paint_floating(canvas, self.box, depth=2)
        title_bar = self.box.inset(_TITLE_INSET, _TITLE_INSET)._replace(height=_TITLE_HEIGHT)
        style.paint_sunken(canvas, title_bar, style.BLUE)
        canvas.text_centred(style.font(), self.title, title_bar.moved(0, 1), style.WHITE)
        super().paint(canvas)
