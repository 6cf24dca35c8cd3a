"""The Options dialog, which has a group of radio buttons for each of six settings."""

from collections.abc import Callable
from dataclasses import replace

from retro_minefield.looks.dos.desktop import Desktop
from retro_minefield.looks.dos.dialog import Dialog
from retro_minefield.looks.dos.radio import RadioGroup
from retro_minefield.minerva.settings import Settings, SuperClick
from retro_minefield.screen.widgets.layout import Align, Row


def options(desktop: Desktop, settings: Settings, use: Callable[[Settings], None]) -> Dialog:
    """Return the dialog, which starts from `settings`. OK closes it, and calls `use` with the changed settings."""
    flags = RadioGroup("Flags", {False: "One", True: "Two"}, settings.two_flags)
    cursor = RadioGroup("Cursor", {False: "Right-handed", True: "Left-handed"}, settings.left_handed)
    menus = RadioGroup("Menus", {False: "Normal", True: "Autodrop"}, settings.autodrop)
    values = RadioGroup("Values", {True: "3D", False: "2D"}, settings.values_3d)
    superclick = RadioGroup("SuperClick", {choice: choice.value for choice in SuperClick}, settings.superclick)
    sound = RadioGroup("Sound", {True: "On", False: "Off"}, settings.sound)

    def accept() -> None:
        chosen = replace(
            settings,
            two_flags=flags.value,
            left_handed=cursor.value,
            autodrop=menus.value,
            values_3d=values.value,
            superclick=superclick.value,
            sound=sound.value,
        )
        use(chosen)

    return Dialog(
        "Options",
        Row(flags, cursor, gap=16, align=Align.START),
        Row(menus, values, gap=16, align=Align.START),
        Row(superclick, sound, gap=16, align=Align.START),
        answers={"OK": desktop.closing(accept), "Cancel": desktop.close},
    )
