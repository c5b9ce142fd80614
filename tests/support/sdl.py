"""The copy of SDL that pygame has loaded, for the calls that pygame doesn't offer."""

import ctypes
import sys

import pygame

SDL = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
