"""The panels of the Extras, each in a file of its own. `extras/panel.py` says what a panel is."""
