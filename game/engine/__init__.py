"""The battle engine. It knows no particular game."""
