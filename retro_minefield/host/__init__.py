"""The real window. Nothing else imports pyglet."""
