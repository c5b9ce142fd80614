"""The bots of Ash & Aegis: the Chimera's scripts, and tacticians for the rest."""
