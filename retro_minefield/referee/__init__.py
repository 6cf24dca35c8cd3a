"""The life of one game: dealing it, timing it, and looking back at it. Nothing here reads or writes a file."""
