"""Reads Minerva's score table, the file that most tests of saving use."""


def top_ten_names(play):
    """Return the names in the score table of a running Minerva, best first."""
    return [entry.name for entry in play.app.files.scores.value.entries]
