"""Real Amiga files, found through RETRO_MINEFIELD_CORPUS. They are other people's, so none is in the project."""

import csv
import os
from pathlib import Path

import pytest

_FOLDER = os.environ.get("RETRO_MINEFIELD_CORPUS")
CORPUS = Path(_FOLDER or "no corpus").resolve()

needs_corpus = pytest.mark.skipif(not _FOLDER, reason="RETRO_MINEFIELD_CORPUS is not set")


def each_row(folder, quick_step=1):
    """Run a test with `row` for each row of a folder's EXPECTED.tsv, and its file as `row["path"]`.

    One row in every `quick_step` is in the quick run, and the others are marked as slow.
    """
    if not _FOLDER:
        return pytest.mark.parametrize("row", [pytest.param(None, marks=needs_corpus)])
    with (CORPUS / folder / "EXPECTED.tsv").open() as table:
        rows = [{**row, "path": CORPUS / folder / row["file"]} for row in csv.DictReader(table, delimiter="\t")]
    cases = []
    for index, row in enumerate(rows):
        is_quick = index % quick_step == 0
        cases.append(pytest.param(row, id=row["file"], marks=() if is_quick else pytest.mark.slow))
    return pytest.mark.parametrize("row", cases)
