"""The life of a game: dealing it, timing it, and looking back at it."""
