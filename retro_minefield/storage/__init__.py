"""The player's folder: versioned JSON files, locks, and saves that are tried again when they fail."""
