"""This package implements the Aetherfall RPG, as its Quick Reference (QR) gives it."""
