"""A PC speaker, run as a script: each line of input is a run of pitches, each sounded for 18 ms.

The script imports nothing from the package, so it also runs from a checkout that is not installed.
"""

import sys
from collections import deque
from functools import cache
from types import SimpleNamespace

import pyglet

BEEP_SECONDS = 0.018
_TIMER_HERTZ = 1_193_182
_SAMPLE_RATE = 44_100
_LOUDNESS = 0.12
_MOST_BEEPS_AT_ONCE = 4


def square_wave(pitches: list[int]) -> list[float]:
    """Returns the samples of a beep. Each pitch is rounded to one that the PC's timer could make by dividing."""
    samples = []
    phase = 0.0
    for pitch in pitches:
        hertz = _TIMER_HERTZ / round(_TIMER_HERTZ / pitch)
        for _ in range(round(BEEP_SECONDS * _SAMPLE_RATE)):
            samples.append(_LOUDNESS if phase < 0.5 else -_LOUDNESS)
            phase = (phase + hertz / _SAMPLE_RATE) % 1
    return samples


def _stay_out_of_the_dock() -> None:
    """Bug: pyglet's sound posts events to `pyglet.app`, and importing that puts a second icon in the macOS Dock.

    This fix is not with the others in `pyglet_fixes_macos`, because importing that module would show the icon.
    """
    deaf_loop = SimpleNamespace(post_event=lambda *event: None)
    pyglet.app = SimpleNamespace(platform_event_loop=deaf_loop)  # type: ignore[assignment]


def main() -> None:
    pyglet.options["shadow_window"] = False
    # This import is late because it reads the option above, and opens the sound device.
    from pyglet.media import Player, StaticSource, get_audio_driver, synthesis

    _stay_out_of_the_dock()
    driver = get_audio_driver()  # type: ignore[no-untyped-call]
    if "Silent" in type(driver).__name__:
        return

    @cache
    def sound_of(line: str) -> StaticSource:
        samples = square_wave([int(pitch) for pitch in line.split()])
        seconds = len(samples) / _SAMPLE_RATE
        return StaticSource(synthesis.SynthesisSource((sample for sample in samples), seconds, _SAMPLE_RATE))

    players: deque[Player] = deque()
    for line in sys.stdin:
        if not line.strip():
            continue
        player = Player()
        player.queue(sound_of(line))
        player.play()
        players.append(player)
        if len(players) > _MOST_BEEPS_AT_ONCE:
            players.popleft().delete()


if __name__ == "__main__":
    main()
