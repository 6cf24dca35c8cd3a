"""pyglet's event loop, with its timers, the signals that end it, and the exceptions that must leave it."""

import signal
from collections.abc import Callable

import pyglet
from pyglet.event import EVENT_HANDLED, EventDispatcher

_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_SIGNAL_STATUS_BASE = 128
"""A shell reports a process that a signal ended as this number plus the signal's."""


class MainLoop:
    """Runs pyglet's event loop, and raises from `run` the first exception that any callback raised.

    On Windows and macOS the system calls pyglet through ctypes, which prints an exception and carries on. So every
    callback that pyglet is given must come through `guard`, as those of `listen` and `Timer` do.
    """

    def __init__(self) -> None:
        self._exit_status = 0
        self._is_stopping = False
        self._failure: BaseException | None = None

    @property
    def has_failed(self) -> bool:
        return self._failure is not None

    def guard(self, callback: Callable[..., object]) -> Callable[..., object]:
        """Wraps a callback so that its exception stops the loop. After a failure, no callback runs again."""

        def guarded(*arguments: object) -> object:
            if self.has_failed:
                return EVENT_HANDLED
            try:
                return callback(*arguments)
            except BaseException as error:
                if self._failure is None:  # Callbacks can nest, and an inner one may have failed first.
                    self._failure = error
                self.stop()
                return EVENT_HANDLED

        return guarded

    def listen(self, window: EventDispatcher, listener: object) -> None:
        """Sends each of the window's events to the listener's method of the same name, if it has one."""
        names = [name for name in window.event_types if hasattr(listener, name)]
        window.push_handlers(**{name: self.guard(getattr(listener, name)) for name in names})

    def run(self, interval: float | None) -> int:
        """Runs until `stop` or a signal, and returns the exit status. `interval` is that of `pyglet.app.run`."""
        self._catch_signals()
        pyglet.clock.schedule_once(self._repeat_early_stop, 0)
        try:
            pyglet.app.run(interval)
        except Exception:
            if not self.has_failed:  # Otherwise this exception is only a consequence of the first.
                raise
        if self._failure is not None:
            raise self._failure
        return self._exit_status

    def stop(self) -> None:
        self._is_stopping = True
        pyglet.app.exit()

    def _repeat_early_stop(self, elapsed: float) -> None:
        """Asks again to stop, because pyglet forgets a request that came before its loop began."""
        if self._is_stopping:
            pyglet.app.exit()

    def _catch_signals(self) -> None:
        for name in _ENDING_SIGNALS:
            number = getattr(signal, name, None)
            if number is not None and signal.getsignal(number) is not signal.SIG_IGN:
                signal.signal(number, self._on_signal)

    def _on_signal(self, number: int, frame: object) -> None:
        """Asks the loop to stop and does no more, because a signal may arrive in the middle of anything."""
        if not self._exit_status:
            self._exit_status = _SIGNAL_STATUS_BASE + number
            self.stop()


class Timer:
    """Calls an action once, after a delay. Starting the timer again replaces the earlier delay."""

    def __init__(self, loop: MainLoop, action: Callable[[], None]) -> None:
        self._callback = loop.guard(lambda elapsed: action())

    def start(self, seconds: float) -> None:
        self.cancel()
        pyglet.clock.schedule_once(self._callback, seconds)

    def cancel(self) -> None:
        pyglet.clock.unschedule(self._callback)
