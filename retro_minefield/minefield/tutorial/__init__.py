"""The four figures that teach the rules."""
