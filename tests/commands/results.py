"""What a command leaves behind when the `run` fixture runs it."""

from typing import NamedTuple


class Result(NamedTuple):
    """A command's exit status, and what it wrote to standard output and to standard error."""

    status: int
    out: str
    err: str


SILENT_SUCCESS = Result(status=0, out="", err="")
