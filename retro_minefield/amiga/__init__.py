"""How Workbench 1.3 and 2.0 look."""
