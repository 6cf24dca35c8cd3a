"""Games on disk: the history, unfinished games, replay files, and boards as text."""
