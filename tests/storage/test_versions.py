"""A saved document of an older version is migrated step by step, and no file is written that could not be read."""

import json
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from retro_minefield.minerva.scores import Scores
from retro_minefield.storage.document import MAX_BYTES, Document
from retro_minefield.storage.folder import SaveError


@dataclass(frozen=True)
class Fastest:
    """An imaginary version 3 of `minerva.hof`, Minerva's score file."""

    names: tuple[str, ...] = ()
    milliseconds: tuple[int, ...] = ()


def into_columns(stored):
    """Migrate version 1 to version 2, which has a list of names and a list of times."""
    entries = stored["entries"]
    return {"names": [entry["name"] for entry in entries], "times": [entry["seconds"] for entry in entries]}


def into_milliseconds(stored):
    """Migrate version 2 to version 3, which counts in milliseconds."""
    return {"names": stored["names"], "milliseconds": [1000 * time for time in stored["times"]]}


MIGRATIONS = (into_columns, into_milliseconds)


@pytest.fixture
def released(tmp_path):
    """Return the path of a copy of the score file that the first release saved."""
    return Path(shutil.copy(Path(__file__).with_name("samples") / "1" / "minerva.hof", tmp_path))


def test_a_released_file_goes_through_every_migration_and_is_saved_as_the_last_version(released):
    document = Document(released, Fastest(), pytest.fail, MIGRATIONS)
    assert document.value == Fastest(("Väinö",), (321_000,))
    document.save()
    assert json.loads(released.read_text())["version"] == 3
    assert Document(released, Fastest(), pytest.fail, MIGRATIONS).value == document.value


def test_a_file_takes_only_the_migrations_after_its_version(released):
    released.write_text('{"version": 2, "names": ["Aino"], "times": [7]}')
    assert Document(released, Fastest(), pytest.fail, MIGRATIONS).value == Fastest(("Aino",), (7000,))


@pytest.mark.parametrize(("text", "cause"), [('{"version": 2}', "not as format 2"), ('{"version": 4}', "reads 3")])
def test_a_file_that_cannot_be_migrated_is_kept_aside(released, text, cause):
    released.write_text(text)
    told = []
    assert Document(released, Fastest(), told.append, MIGRATIONS).value == Fastest()
    assert cause in told[0]
    assert released.with_name("minerva.hof.kept-1").read_text() == text


def test_a_file_near_the_limit_is_saved_so_that_it_can_be_read_again(released):
    name = "ä" * (MAX_BYTES // 3)
    released.write_bytes(json.dumps({"version": 1, "last_name": name}, ensure_ascii=False).encode())
    Document(released, Scores(), pytest.fail).save()
    assert Document(released, Scores(), pytest.fail).value.last_name == name


def test_what_the_next_start_would_refuse_is_not_written(released):
    before = released.read_bytes()
    document = Document(released, Scores(), pytest.fail)
    document.edit(lambda scores: replace(scores, last_name="a" * MAX_BYTES))
    with pytest.raises(SaveError, match="larger than the limit of 1 MB"):
        document.save()
    assert released.read_bytes() == before
