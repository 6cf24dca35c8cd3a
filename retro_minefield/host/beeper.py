"""A PC speaker, run as a script: each line of input is a run of pitches, each sounded for 18 ms."""

import sys
from collections import deque
from functools import cache
from types import SimpleNamespace

BEEP_SECONDS = 0.018
_TIMER_HERTZ = 1_193_182
_RATE, _LOUDNESS = 44_100, 0.12


def square_wave(pitches: list[int]) -> list[float]:
    """The speaker's timer could only divide its own rate by a whole number."""
    samples, phase = [], 0.0
    for pitch in pitches:
        hertz = _TIMER_HERTZ / round(_TIMER_HERTZ / pitch)
        for _ in range(round(BEEP_SECONDS * _RATE)):
            samples.append(_LOUDNESS if phase < 0.5 else -_LOUDNESS)
            phase = (phase + hertz / _RATE) % 1
    return samples


def main() -> None:
    import pyglet

    pyglet.options["shadow_window"] = False
    from pyglet.media import Player, StaticSource, get_audio_driver
    from pyglet.media.synthesis import SynthesisSource

    # Sound posts its events to `pyglet.app`, and importing that puts a second icon in the Dock. None is needed here.
    pyglet.app = SimpleNamespace(platform_event_loop=SimpleNamespace(post_event=lambda *event: None))  # type: ignore[assignment]
    if "Silent" in type(get_audio_driver()).__name__:  # type: ignore[no-untyped-call]
        return

    @cache
    def source(line: str) -> StaticSource:
        samples = square_wave([int(pitch) for pitch in line.split()])
        return StaticSource(SynthesisSource((sample for sample in samples), len(samples) / _RATE, _RATE))

    voices: deque[Player] = deque()
    for line in filter(str.strip, sys.stdin):
        voices.append(Player())
        voices[-1].queue(source(line))
        voices[-1].play()
        if len(voices) > 4:
            voices.popleft().delete()


if __name__ == "__main__":
    main()
