"""A virtual X display (Xvfb), on which the tests and the benchmark open real windows without a screen."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

_BITS_PER_PIXEL = 24


@contextmanager
def virtual_display(size: str) -> Iterator[str]:
    """Run an X server whose screen has a size such as "800x600", and yield the value for DISPLAY."""
    # Xvfb picks a free display number, and writes the number to this pipe when it is ready for clients.
    read_end, write_end = os.pipe()
    command = ["Xvfb", "-displayfd", str(write_end)]
    command += ["-screen", "0", f"{size}x{_BITS_PER_PIXEL}"]
    command += ["-nolisten", "tcp"]
    command += ["-noreset"]  # By default the server resets itself whenever its last client leaves.
    with subprocess.Popen(command, pass_fds=[write_end], stderr=subprocess.DEVNULL) as server:
        try:
            os.close(write_end)
            with os.fdopen(read_end) as pipe:
                display_number = pipe.readline().strip()
                yield f":{display_number}"
        finally:
            server.terminate()
