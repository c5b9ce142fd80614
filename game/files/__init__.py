"""This package reads and writes whole files, finds them by name, and knows the player's folder."""
