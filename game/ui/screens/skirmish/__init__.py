"""The panels of the skirmish set-up screen."""
