"""Imitates a full disk. A test that uses it is skipped where there are no resource limits."""

import signal
from contextlib import contextmanager

import pytest


@contextmanager
def no_room_beyond(size):
    """Make every write fail once its file has reached `size` bytes, as on a full disk."""
    resource = pytest.importorskip("resource")
    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    old_handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, hard_limit))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (soft_limit, hard_limit))
        signal.signal(signal.SIGXFSZ, old_handler)
