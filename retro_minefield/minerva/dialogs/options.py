from collections.abc import Callable
from dataclasses import replace
from typing import Any

from retro_minefield.looks.dos.controls import RadioGroup
from retro_minefield.looks.dos.desktop import Desktop
from retro_minefield.looks.dos.dialog import Dialog
from retro_minefield.minerva.settings import Settings, SuperClick
from retro_minefield.screen.widgets.layout import Align, Row

_OPTIONS: dict[str, tuple[str, dict[Any, str]]] = {
    "two_flags": ("Flags", {False: "One", True: "Two"}),
    "left_handed": ("Cursor", {False: "Right-handed", True: "Left-handed"}),
    "autodrop": ("Menus", {False: "Normal", True: "Autodrop"}),
    "values_3d": ("Values", {True: "3D", False: "2D"}),
    "superclick": ("SuperClick", {choice: choice.value for choice in SuperClick}),
    "sound": ("Sound", {True: "On", False: "Off"}),
}


def options(desktop: Desktop, settings: Settings, use: Callable[[Settings], None]) -> Dialog:
    groups = {name: RadioGroup(title, choices, getattr(settings, name)) for name, (title, choices) in _OPTIONS.items()}

    def accept() -> None:
        use(replace(settings, **{name: group.value for name, group in groups.items()}))

    listed = list(groups.values())
    rows = (Row(left, right, gap=16, align=Align.START) for left, right in zip(listed[::2], listed[1::2], strict=True))
    return Dialog("Options", *rows, answers={"OK": desktop.closing(accept), "Cancel": desktop.close})
