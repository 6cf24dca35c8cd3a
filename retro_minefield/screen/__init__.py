"""An indexed screen, its input events, and how menus and controls behave."""
