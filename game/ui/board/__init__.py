"""The battlefield as it is drawn."""
