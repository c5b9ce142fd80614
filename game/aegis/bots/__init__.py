"""This package holds the bots of Ash & Aegis: the Chimera's scripts, `greedy` and `veteran`."""
