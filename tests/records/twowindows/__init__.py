"""Two windows on one folder, played at random against a model of the history and the score tables."""
