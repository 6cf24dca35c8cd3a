"""How controls behave and are laid out. Each game's look subclasses them with a size and a `paint`."""
