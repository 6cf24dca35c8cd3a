"""The stress tests behind `make monkey`: random input, sudden kills and damaged files, all decided by a seed."""
