"""This reads the accents on dead keys from X11, where SDL does not report them as it does elsewhere."""

import ctypes

import pygame

ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'`", 51: "\\zxcvbnm,./"}
"""The X11 keycode that starts each row of a US keyboard."""
ACCENTS = dict(enumerate("`\N{ACUTE ACCENT}^~¯˘˙¨˚˝ˇ\N{CEDILLA}\N{OGONEK}", 0xFE50))
"""The accent for each keysym, from XK_dead_grave on."""
CORE_KEYBOARD = 0x100
STATE_BYTES = 32
"""This is room enough for an XkbStateRec, whose first byte is the layout in use."""


def dead_keys() -> dict[int, str]:
    """Return the accent on each dead key, by the key's US keycode."""
    if pygame.display.get_driver() != "x11":
        return {}
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    if not (display := ctypes.c_void_p(xlib.XOpenDisplay(None))):
        return {}
    state = (ctypes.c_ubyte * STATE_BYTES)()
    xlib.XkbGetState(display, CORE_KEYBOARD, state)
    keysyms = {
        ord(key): xlib.XkbKeycodeToKeysym(display, keycode, state[0], 0)
        for first, row in ROWS.items()
        for keycode, key in enumerate(row, first)
    }
    xlib.XCloseDisplay(display)
    return {key: ACCENTS[keysym] for key, keysym in keysyms.items() if keysym in ACCENTS}
