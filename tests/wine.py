"""A virtual display for a Windows program under the Wine that `tools/with_wine.sh` has set up."""

import os
import subprocess
from contextlib import closing, contextmanager, suppress

from PIL import Image
from Xlib import X
from Xlib.display import Display
from Xlib.error import XError

from tests.desktop import Desktop
from tools.display import virtual_display

_ALL_PLANES = 0xFFFFFFFF


class WineDesktop(Desktop):
    button_pause = 0.1  # Under Wine, clicks that are a millisecond apart are sometimes lost.

    def grab(self):
        """Return the picture in the window, or a black pixel if there is none yet.

        Wine draws OpenGL into a hidden X window of the same size, and under Xvfb it never shows that window.
        """
        box = self.geometry
        with closing(Display(self.display)) as display, suppress(XError):
            for hidden in _windows_off_the_screen(display):
                size = hidden.get_geometry()
                if (size.width, size.height) == (box.width, box.height):
                    pixels = hidden.get_image(0, 0, box.width, box.height, X.ZPixmap, _ALL_PLANES).data
                    return Image.frombytes("RGB", (box.width, box.height), pixels, "raw", "BGRX")
        return Image.new("RGB", (1, 1))

    def close(self):
        subprocess.run([os.environ["WINESERVER"], "-k"], check=False)  # Wine serves one display at a time.
        super().close()


def _windows_off_the_screen(display):
    """Yield the windows that Wine has hidden inside a parent of one pixel."""
    for parent in display.screen().root.query_tree().children:
        if parent.get_geometry().width == 1:
            yield from parent.query_tree().children


def record_wine_sound(home):
    """Give the user whose home this is a sound card that writes to a file, and return that file."""
    recording = home / "sound.raw"
    (home / ".asoundrc").write_text(f'pcm.!default {{ type file; slave.pcm null; file "{recording}"; format raw }}\n')
    return recording


@contextmanager
def wine_desktop(folder):
    """Yield a `WineDesktop` with a window manager, which Wine needs for the keyboard's focus."""
    with (
        virtual_display("1280x1024") as display,
        closing(WineDesktop(folder, display)) as screen,
        screen.running("openbox"),
    ):
        yield screen
