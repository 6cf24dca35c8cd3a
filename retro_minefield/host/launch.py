"""Opens the window, or says in a line why it cannot be opened."""

from retro_minefield.screen.program import Program


class DisplayError(Exception):
    pass


def play(program: Program, scale: int | None, fullscreen: bool) -> None:
    import pyglet

    pyglet.options["shadow_window"] = False
    pyglet.options["debug_gl"] = False
    try:
        from retro_minefield.host.window import Host

        host = Host(program, scale, fullscreen)
    except Exception as error:
        # Matched by name, because on a machine without OpenGL the classes themselves cannot be imported.
        kind = type(error).__name__
        if kind == "NoSuchDisplayException":
            raise DisplayError("there is no display to open a window on") from None
        if kind in ("ContextException", "NoSuchConfigException", "ConfigException", "MissingFunctionException"):
            raise DisplayError("this display does not offer OpenGL 3.3") from None
        if isinstance(error, ImportError):
            raise DisplayError(f"OpenGL 3.3 cannot be loaded ({str(error).rstrip('.')})") from None
        raise
    host.run()
