"""A widget toolkit that looks and behaves like the Amiga's desktop, in its releases 1.3 and 2.0.

The modules use the Amiga's own terms:

- *Workbench* is the desktop, and *Intuition* is the window system under it.
- A *screen* is a full display with its own resolution and palette. Screens lie in front of each other.
- A *gadget* is a widget, a *requester* is a dialog, and a *drawer* is a folder or the window that shows it.
- A *pen* is an index into the screen's palette. Workbench has four pens.

Start at `workbench.py`, which puts the other modules together.
"""
