"""How controls behave and are laid out.

The controls here do not draw themselves. Each "look", such as the Amiga's or DOS's, subclasses them with a size and a
`paint` method, and the layout follows from those sizes.
"""
