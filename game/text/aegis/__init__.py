"""The rules reference of Ash & Aegis."""
