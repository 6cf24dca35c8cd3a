"""`make monkey`: hard use, at random but from a seed."""
