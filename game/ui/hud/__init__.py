"""The HUD is the panels that lie over the battlefield in every game."""
