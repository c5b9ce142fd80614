"""This package draws the art, text and terrain that the window and printing share."""
