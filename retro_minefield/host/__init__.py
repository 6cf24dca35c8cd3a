"""The real window. Nothing else imports pyglet.

`launch.play` is the way in. The modules use pyglet's public interface, except for those named `pyglet_fixes`, which
mend pyglet's bugs.
"""
