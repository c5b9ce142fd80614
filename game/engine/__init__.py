"""This package is the battle engine. It knows no particular game."""
