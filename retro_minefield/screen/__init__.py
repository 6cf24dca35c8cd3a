"""The emulated screen that the games draw on, its input events, and how menus and controls behave.

A pixel of this screen is a "pen": an index into a palette. Nothing here opens a real window, so all of it runs without
a display. Nothing here decides how a control is drawn either. That is up to each "look", such as the Amiga's or DOS's.
"""
