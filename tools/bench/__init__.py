"""`make bench`: each figure beside its baseline, from one run."""
