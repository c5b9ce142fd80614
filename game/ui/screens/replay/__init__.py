"""This package shows a recorded battle, on screen or as text."""
