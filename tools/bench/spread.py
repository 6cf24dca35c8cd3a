"""Merges the rows of several runs into one row, which shows each figure with its spread."""

import re
from collections.abc import Sequence

from tools.bench.report import Measurement, table_row

_NUMBER = re.compile(r"(\d+(?:,\d{3})*(?:\.\d+)?(?:e-?\d+)?)")


def merged_row(runs: Sequence[Measurement]) -> str:
    """Return one row of the table for the same measurement in several runs."""
    return table_row(
        _with_spread([run.work for run in runs]),
        _with_spread([run.ours for run in runs]),
        _with_spread([run.baseline for run in runs]),
        _with_spread([run.target for run in runs]),
        _verdict(runs),
    )


def _with_spread(texts: Sequence[str]) -> str:
    """Merge texts that differ only in their numbers. Texts that differ in their words are all given."""
    # Each text is cut into words, a number, words, a number and so on.
    pieces = [_NUMBER.split(text) for text in texts]
    wordings = {tuple(pieces_of_text[::2]) for pieces_of_text in pieces}
    if len(wordings) > 1:
        return " / ".join(dict.fromkeys(texts))
    return "".join(_merged_piece(versions) for versions in zip(*pieces, strict=True))


def _merged_piece(versions: Sequence[str]) -> str:
    """Return a piece that is the same in every run as it is, and a number that varies as `median (least to most)`."""
    if len(set(versions)) == 1:
        return versions[0]
    rising = sorted(versions, key=lambda number: float(number.replace(",", "")))
    median = rising[len(rising) // 2]
    return f"{median} ({rising[0]} to {rising[-1]})"


def _verdict(runs: Sequence[Measurement]) -> str:
    misses = sum(run.met is False for run in runs)
    if 0 < misses < len(runs):
        return f"**missed** in {misses} of {len(runs)} runs"
    return runs[0].verdict
