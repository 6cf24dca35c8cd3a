"""What the coach says. Nothing here draws."""
