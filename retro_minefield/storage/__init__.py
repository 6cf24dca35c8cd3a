"""Settings and scores on disk."""
