"""The Aetherfall RPG, as its Quick Reference (QR) gives it."""
