"""The benchmark that `make bench` runs. It measures the project's work and a baseline for that work in the same run.

The benchmark is made of parts, which `parts` lists. docs/benchmarks.md has the method and the results.
"""
