"""A battle is played on this screen, which `screen.py` puts together from the other modules."""
